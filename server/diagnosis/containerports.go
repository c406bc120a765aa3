package diagnosis

import (
	"cmp"
	"strconv"
	"strings"
)

// A containerPort is one that a container declares. It may listen on others too.
type containerPort struct{ name, number, protocol string }

func portsOf(containers ...container) (ports []containerPort) {
	for _, c := range containers {
		for _, port := range c.spec.Get("ports").ForEach {
			ports = append(ports, containerPort{port.Get("name").Str, port.Get("containerPort").String(), cmp.Or(port.Get("protocol").Str, "TCP")})
		}
	}
	return ports
}

// String is as in "8080 (http)" or "53/UDP".
func (p containerPort) String() string {
	words := strings.TrimSuffix(p.number+"/"+p.protocol, "/TCP")
	if p.name != "" {
		words += " (" + p.name + ")"
	}
	return words
}

// declaredPorts is as in "containerPort 8080 (http), 9090".
func declaredPorts(containers ...container) string {
	var words []string
	for _, port := range portsOf(containers...) {
		words = append(words, port.String())
	}
	if len(words) == 0 {
		return "no port"
	}
	return "containerPort " + strings.Join(words, ", ")
}

func isPortNumber(port string) bool {
	_, err := strconv.ParseUint(port, 10, 16)
	return err == nil
}
