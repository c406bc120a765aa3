package incident

import (
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/store"
)

const (
	// maxHosts is how many hosts an incident has, and maxNamedHosts how many of them its message names.
	maxHosts      = 10
	maxNamedHosts = 3
)

// hosts are those of the first members that have any. Muted ones count only if all are muted.
func (m *members) hosts() (hosts []string) {
	m.withHosts.Scan(func(e *store.Entry) bool {
		r := e.Record()
		if r.Muted && m.unmuted > 0 {
			return false
		}
		hosts = addHosts(hosts, strings.Fields(r.Hosts))
		return len(hosts) < maxHosts
	})
	return hosts
}

func addHosts(hosts, more []string) []string {
	for _, host := range more {
		if len(hosts) < maxHosts && !slices.Contains(hosts, host) {
			hosts = append(hosts, host)
		}
	}
	return hosts
}

// withHosts ends a message with the hosts, unless it names them already.
func withHosts(message string, hosts []string) string {
	if len(hosts) == 0 {
		return message
	}
	named := hosts[:min(len(hosts), maxNamedHosts)]
	words := strings.Fields(message)
	isLacking := func(host string) bool {
		return !slices.ContainsFunc(words, func(word string) bool { return strings.Trim(word, `.,;:()"`) == host })
	}
	if !slices.ContainsFunc(named, isLacking) {
		return message
	}
	sentence := "It affects " + strings.Join(named, ", ")
	if len(hosts) > len(named) {
		sentence += " and other hosts"
	}
	return assess.Sentences(message, sentence)
}
