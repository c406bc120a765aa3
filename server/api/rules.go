package api

import (
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"

	"github.com/vitals/vitals/assess/lua"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/server/cluster/watch"
	"github.com/vitals/vitals/server/store"
)

// seesRule shows the cluster-wide rules to anyone who sees some namespace, since they decide its
// verdicts, and a namespace's own rules to those who see it.
func seesRule(namespaces []string, rule *customizations.Rule) bool {
	return includes(namespaces, rule.Scope) || rule.Scope == "" && len(namespaces) > 0
}

func (s *server) listRules(c *gin.Context) error {
	cluster, namespaces, err := s.oneVisibleCluster(c)
	if err != nil {
		return err
	}
	set, watches, filter := s.Store.Rules(cluster), s.Store.Watches.In(cluster), store.Filter{Clusters: []string{cluster}, Namespaces: namespaces}
	reach, failures := newReach(watches, s.Installed(cluster), filter), s.Store.Failures(filter)
	objects := map[*customizations.Rule]int{}
	for _, tally := range s.Store.Tallies(cluster) {
		if includes(namespaces, tally.Namespace) {
			objects[set.Resolve(tally.Group, tally.Kind, tally.Namespace)] += tally.Counts.Total()
		}
	}

	list := client.RuleList{Items: []client.Rule{}, Incomplete: slices.ContainsFunc(watches, func(w watch.Watch) bool {
		return w.Purpose == watch.Rules && w.State != watch.OK && (filter.Covers(w) || slices.Contains(s.Trust, w.Namespace))
	})}
	if cluster != s.own() && len(watches) == 0 { // it has never been reached
		list.Incomplete = true
	}
	for _, report := range set.Report(reach.kinds) {
		if !seesRule(namespaces, report.Rule) {
			continue
		}
		rule := ruleOf(report)
		rule.Matches, rule.OutOfReach = reach.split(report)
		rule.Unmatched, rule.Objects = !rule.Shadowed && len(rule.Matches) == 0, objects[report.Rule]
		if rule.Shadowed {
			rule.Fits = reach.fits(report.Rule)
		}
		if rule.Unmatched && rule.OutOfReach == nil && rule.Key != "" {
			s.explainUnmatched(&rule, report.Rule, reach)
		}
		if rule.Shadowed && seesRule(namespaces, report.ShadowedBy) {
			rule.ShadowedBy = (*client.Origin)(&report.ShadowedBy.Origin)
		}
		if failed := failures[report.Rule]; failed != nil {
			rule.Failing, rule.Example = failed.Count, new(failed.First.Verdict())
		}
		list.Items = append(list.Items, rule)
	}
	c.JSON(http.StatusOK, list)
	return nil
}

// ruleOf gives the fields of a rule that do not depend on the caller.
func ruleOf(report customizations.Report) client.Rule {
	rule := client.Rule{
		Origin: client.Origin(report.Origin), DataKey: report.DataKey, Scope: report.Scope, Script: report.Script,
		LastGood: report.LastGood, Shadowed: report.ShadowedBy != nil,
	}
	if report.Err != nil {
		rule.Error, rule.ErrorLine, rule.Written = report.Err.Error(), lua.LineOf(report.Err), report.Written()
	}
	if report.NeverMatches != nil {
		rule.NeverMatches = report.NeverMatches.Error()
	}
	return rule
}

// explainUnmatched says why a rule's key fits no watched kind.
func (s *server) explainUnmatched(rule *client.Rule, of *customizations.Rule, reach *reach) {
	var exists bool
	rule.OutOfReach, exists = reach.unwatched(of)
	if exists || reach.installed == nil {
		return
	}
	rule.Absent = client.NotInstalled
	if s.FromFiles && reach.visible.Clusters[0] == s.own() {
		rule.Absent = client.NotInFiles
	}
	if of.Source != customizations.SourceBuiltin && of.Err == nil {
		rule.Meant = reach.meant(of)
	}
}
