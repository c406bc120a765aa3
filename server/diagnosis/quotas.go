package diagnosis

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

func (q *inquiry) quotaNamed(name string) assess.Ref {
	ref := assess.Ref{Kind: "ResourceQuota", Namespace: q.refused().Namespace, Name: name}
	q.kubectl("See what the quota allows, and how much is used", "describe", ref)
	return ref
}

// amountIn reads one resource of a list such as "pods=1,requests.cpu=2".
func amountIn(list, name string) string {
	_, rest, _ := strings.Cut(","+list, ","+name+"=")
	amount, _, _ := strings.Cut(rest, ",")
	return amount
}

// boundOf splits a quota's resource, such as limits.cpu, into a container's field and resource.
func boundOf(quotaResource string) (bound, name string) {
	if name, found := strings.CutPrefix(quotaResource, "limits."); found {
		return "limits", name
	}
	return "requests", strings.TrimPrefix(quotaResource, "requests.")
}

// explainExceededQuota prefers the quota's own figures, since the message may be many minutes old.
func (q *inquiry) explainExceededQuota(ctx context.Context, named []string) {
	ref := q.quotaNamed(named[1])
	var hard, used gjson.Result
	if quota, _ := q.Reader.Get(ctx, ref); quota != nil {
		hard, used = quota.Status.Get("hard"), quota.Status.Get("used")
	}
	for item := range strings.SplitSeq(named[2], ",") {
		name, asked, found := strings.Cut(item, "=")
		if !found {
			continue
		}
		limit, taken := cmp.Or(amountOfResource(hard, name), amountIn(named[4], name)), cmp.Or(amountOfResource(used, name), amountIn(named[3], name))
		left := quantityIn(limit)
		left.Sub(quantityIn(taken))
		if left.Cmp(quantityIn(asked)) >= 0 {
			q.report(ref, "spec.hard."+name, "ResourceQuota %s refused %s=%s at a limit of %s. It has room now, for the controller's next try", ref.Name, name, asked, amountIn(named[4], name))
			continue
		}
		words := fmt.Sprintf("ResourceQuota %s limits %s to %s, of which %s is used: %s is left, and %s more is asked for", ref.Name, name, limit, taken, roundedDown(left), asked)
		bound, resource := boundOf(name)
		_, shares := largestShare(q.refused(), bound, resource)
		q.report(ref, "spec.hard."+name, "%s%s", words, listShares(shares, asked))
	}
}

// explainDemandingQuota reads "limits.cpu for: app,proxy; requests.cpu for: app" or, from older versions, "limits.cpu,requests.cpu".
func (q *inquiry) explainDemandingQuota(_ context.Context, named []string) {
	quota := q.quotaNamed(named[1])
	var demanded []string
	for demand := range strings.SplitSeq(named[2], "; ") {
		resources, _, _ := strings.Cut(demand, " ")
		demanded = append(demanded, strings.Split(resources, ",")...)
	}
	before := len(q.Findings)
	for _, c := range containersOf(q.refused()) {
		var lacked []string
		for _, demand := range demanded {
			// A limit is also the default for the request.
			if bound, name := boundOf(demand); resourceOf(c, bound, name) == "" && resourceOf(c, "limits", name) == "" {
				lacked = append(lacked, bound+"."+name)
			}
		}
		if len(lacked) > 0 {
			q.reportRefused(c.field("resources"), "ResourceQuota %s needs each container to set %s, which %s does not", quota.Name, strings.Join(lacked, ", "), c)
		}
	}
	if len(q.Findings) == before { // as for a container that a webhook adds
		q.reportRefused("", "ResourceQuota %s needs the pod to set %s", quota.Name, named[2])
	}
}

// limitRangeWith names the LimitRange that sets a bound, such as "max", to a value.
func (q *inquiry) limitRangeWith(ctx context.Context, kind, bound, name, value string) string {
	namespace := q.refused().Namespace
	q.suggest("See the namespace's bounds and defaults", "kubectl", "describe", "limitrange", "-n", namespace)
	ranges, _ := q.Reader.List(ctx, "", "LimitRange", namespace)
	for limitRange := range ranges {
		if slices.ContainsFunc(limitRange.Spec.Get("limits").Array(), func(item gjson.Result) bool {
			return item.Get("type").Str == kind && quantityIn(amountOfResource(item.Get(bound), name)).Equal(quantityIn(value))
		}) {
			return "LimitRange " + limitRange.Name
		}
	}
	return "a LimitRange"
}

func (q *inquiry) explainLimitRange(ctx context.Context, named []string) {
	extreme, name, kind, allowed, setting, value := named[1], named[2], named[3], named[4], cmp.Or(named[5], named[7]), named[6]
	subject, field := "the "+kind, ""
	for _, c := range slices.Backward(containersOf(q.refused())) {
		if kind == "Container" && quantityIn(resourceOf(c, setting+"s", name)).Equal(quantityIn(value)) {
			subject, field = c.String(), c.field("resources."+setting+"s."+name)
		}
	}
	q.reportRefused(field, "The %s %s of %s is %s, and %s sets a %s of %s for each %s",
		name, setting, subject, cmp.Or(value, "not set"), q.limitRangeWith(ctx, kind, extreme[:3], name, allowed), extreme, allowed, kind)
}

func (q *inquiry) explainLimitRatio(ctx context.Context, named []string) {
	name, kind, allowed := named[1], named[2], named[3]
	field, _ := largestShare(q.refused(), "limits", name)
	q.reportRefused(field, "The %s limit of a %s may be at most %s times its request, by the maxLimitRequestRatio of %s, but %s",
		name, kind, allowed, q.limitRangeWith(ctx, kind, "maxLimitRequestRatio", name, allowed), named[4])
}

// explainDefaultLimit is for a template that is valid until a LimitRange gives it a limit.
func (q *inquiry) explainDefaultLimit(ctx context.Context, named []string) {
	asked, name, limit := named[3], named[4], named[5]
	containers := slices.DeleteFunc(containersOf(q.refused()), func(c container) bool { return c.init != (named[1] == "initContainers") })
	if i, err := strconv.Atoi(named[2]); err == nil && i < len(containers) && resourceOf(containers[i], "limits", name) == "" {
		q.reportRefused(containers[i].field("resources.limits."+name), "The %s request of %s is %s, above the default limit of %s that it gets from %s",
			name, containers[i], asked, limit, q.limitRangeWith(ctx, "Container", "default", name, limit))
	}
}
