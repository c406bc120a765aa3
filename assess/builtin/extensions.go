package builtin

import (
	"github.com/vitals/vitals/assess"
)

// apiService gives an unavailable one time, as the aggregator has the same reasons for
// a backend that is starting and for one that is gone.
func apiService(o *object) assess.Health {
	switch available := o.conditions().Get("Available"); available.Status {
	case "True":
		return available.As(assess.Healthy)
	case "":
		return verdict(assess.Progressing, "Waiting for the first availability check")
	default:
		health := available.As(assess.Degraded)
		health.DependsOn = refs(NamedServices(o.Object)...)
		return health.DegradedAfter(assess.ShortGrace, o.env.Now)
	}
}

func resourceDefinition(o *object) assess.Health {
	conditions := o.conditions()
	names, established := conditions.Get("NamesAccepted"), conditions.Get("Established")
	terminating, nonStructural := conditions.Get("Terminating"), conditions.Get("NonStructuralSchema")
	switch {
	case terminating.IsTrue():
		return terminating.As(assess.Progressing)
	case names.IsFalse():
		return names.As(assess.Degraded)
	case nonStructural.IsTrue():
		return nonStructural.As(assess.Degraded)
	case established.IsTrue():
		return since(verdict(assess.Healthy, "Established"), established.Changed())
	case established.IsFalse() && established.Reason != "Installing":
		return established.As(assess.Degraded)
	}
	return verdict(assess.Progressing, "Waiting for the API server to serve the kind")
}
