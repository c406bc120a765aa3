package diagnosis

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	resourcehelper "k8s.io/component-helpers/resource"

	"github.com/vitals/vitals/assess"
)

func quantityIn(value string) resource.Quantity {
	quantity, _ := resource.ParseQuantity(value)
	return quantity
}

// roundedDown writes what is left or available in a unit that people use.
func roundedDown(quantity resource.Quantity) string {
	const mebibyte = 1 << 20
	switch bytes := quantity.Value(); {
	case quantity.Sign() <= 0:
		return "0"
	case bytes > mebibyte && (quantity.Format == resource.BinarySI || bytes%1000 != 0):
		return resource.NewQuantity(bytes/mebibyte*mebibyte, resource.BinarySI).String()
	}
	return quantity.String()
}

// requestsOf counts as the scheduler does, with init containers, sidecars, the pod's own requests and its overhead.
func requestsOf(pod *assess.Object) corev1.ResourceList {
	list := func(values gjson.Result) corev1.ResourceList {
		all := corev1.ResourceList{}
		for name, value := range values.ForEach {
			all[corev1.ResourceName(name.Str)] = quantityIn(value.String())
		}
		return all
	}
	var spec corev1.PodSpec // of only what counts, since to decode it all takes ten times as long
	for key, value := range pod.Spec.ForEach {
		switch key.Str {
		case "overhead":
			spec.Overhead = list(value)
		case "resources":
			spec.Resources = &corev1.ResourceRequirements{Requests: list(value.Get("requests"))}
		case "containers", "initContainers":
			for _, item := range value.ForEach {
				c := corev1.Container{Resources: corev1.ResourceRequirements{Requests: list(item.Get("resources.requests"))}}
				if key.Str == "containers" {
					spec.Containers = append(spec.Containers, c)
				} else {
					c.RestartPolicy = new(corev1.ContainerRestartPolicy(item.Get("restartPolicy").Str))
					spec.InitContainers = append(spec.InitContainers, c)
				}
			}
		}
	}
	return resourcehelper.PodRequests(&corev1.Pod{Spec: spec}, resourcehelper.PodResourcesOptions{})
}

// amountOfResource reads one from a map such as a container's requests, or gives "". Its name may have dots.
func amountOfResource(resources gjson.Result, name string) string {
	return resources.Get(gjson.Escape(name)).String()
}

// resourceOf gives one of a container's "requests" or "limits", or "".
func resourceOf(c container, bound, name string) string {
	return amountOfResource(c.spec.Get("resources."+bound), name)
}

// largestShare finds the container that asks most of a resource, in "requests" or "limits". It
// gives its field, and what each asks.
func largestShare(source *assess.Object, bound, name string) (field string, shares []string) {
	var largest resource.Quantity
	for _, c := range containersOf(source) {
		if value := resourceOf(c, bound, name); value != "" {
			shares = append(shares, fmt.Sprintf("%s in %s", value, c))
			if share := quantityIn(value); field == "" || share.Cmp(largest) > 0 {
				largest, field = share, c.field("resources."+bound+"."+name)
			}
		}
	}
	return field, shares
}

// listShares is as in " (1Gi in container app, 1Gi in container proxy)", or "" for none. It does not repeat a total that one share makes up.
func listShares(shares []string, total string) string {
	if len(shares) == 0 {
		return ""
	}
	return " (" + strings.TrimPrefix(strings.Join(shares, ", "), total+" ") + ")"
}

// A request is how much of one resource the pod needs.
type request struct {
	constraint
	name   string
	amount resource.Quantity
}

func (p *placement) requests() (all []request) {
	amounts := requestsOf(p.pod)
	for _, key := range slices.Sorted(maps.Keys(amounts)) {
		r := request{name: string(key), amount: amounts[key]}
		field, shares := largestShare(p.pod, "requests", r.name)
		if overhead, found := p.spec.Overhead[key]; found {
			shares = append(shares, overhead.String()+" of overhead")
		}
		if p.spec.Resources != nil && p.spec.Resources.Requests.Name(key, "").Sign() > 0 {
			field, shares = "resources.requests."+r.name, nil
		}
		r.field, r.blame = cmp.Or(field, "overhead"), "Insufficient "+r.name+"$"
		r.ask = fmt.Sprintf("%s request of %s%s", r.name, &r.amount, listShares(shares, r.amount.String()))
		if r.amount.Sign() > 0 {
			all = append(all, r)
		}
	}
	return all
}

// against completes a request's constraint, given how much each Node has and whether that is known.
func (p *placement) against(r request, failure, most string, has func(*candidate) (resource.Quantity, bool)) constraint {
	c := r.constraint
	c.failure = failure
	c.rejects = func(node *candidate) bool {
		amount, known := has(node)
		return known && amount.Cmp(r.amount) < 0
	}
	c.detail = func(nodes []*candidate) string {
		best, largest := nodes[0], resource.Quantity{}
		for _, node := range nodes {
			if amount, _ := has(node); amount.Cmp(largest) > 0 {
				best, largest = node, amount
			}
		}
		switch {
		case !p.access.Nodes:
			return ""
		case !slices.ContainsFunc(nodes, func(node *candidate) bool { return node.Allocatable.Has(r.name) }):
			return "none has any " + r.name
		}
		return fmt.Sprintf(most, best.Name, roundedDown(largest), roundedDown(quantityIn(best.Allocatable.Get(r.name))))
	}
	return c
}

// sizes hold each request against Nodes as though they were empty.
func (p *placement) sizes() (all []constraint) {
	for _, r := range p.requests() {
		all = append(all, p.against(r, "exceeds the size of", "the largest, %[1]s, has %[3]s allocatable", func(node *candidate) (resource.Quantity, bool) {
			value, listed := node.Allocatable.Lookup(r.name)
			// A resource that Nodes do not list may be one that an extender or a device class provides.
			return quantityIn(value), listed || node.Allocatable.Size() > 0 && p.blamed(r.blame) > 0
		}))
	}
	return all
}

// room holds each request, and the pod itself, against what other pods have left.
func (p *placement) room() (all []constraint) {
	used := map[*candidate]corev1.ResourceList{}
	for node, pods := range p.podsOn {
		used[node] = corev1.ResourceList{}
		for _, pod := range pods {
			for name, amount := range requestsOf(pod) {
				amount.Add(used[node][name])
				used[node][name] = amount
			}
		}
	}
	for _, r := range p.requests() {
		// Pods of namespaces that Vitals does not read may have taken more.
		all = append(all, p.against(r, "exceeds what is free on", "the emptiest, %s, has at most %s free of %s", func(node *candidate) (resource.Quantity, bool) {
			value, listed := node.Allocatable.Lookup(r.name)
			free := quantityIn(value)
			free.Sub(used[node][corev1.ResourceName(r.name)])
			return free, listed && used[node] != nil
		}))
	}
	return append(all, constraint{
		ask: "need for a slot", blame: "Too many pods", failure: "exceeds the limit on pods of",
		rejects: func(node *candidate) bool {
			limit := quantityIn(node.Allocatable.Get("pods"))
			return len(p.podsOn[node]) > 0 && node.Allocatable.Has("pods") && int64(len(p.podsOn[node])) >= limit.Value()
		},
		detail: func(nodes []*candidate) string {
			if !p.access.Nodes {
				return ""
			}
			return fmt.Sprintf("%s has allocatable.pods %s", nodes[0].Name, nodes[0].Allocatable.Get("pods"))
		},
	})
}
