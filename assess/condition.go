package assess

import (
	"cmp"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

// Condition is one entry of status.conditions. The zero value stands for one that is absent.
type Condition struct {
	Type string
	// Status is "True" or "False" however those were spelled, or else as it was written.
	Status          string
	Reason, Message string
	// Severity is Knative's and Cluster API's: Error, Warning or Info.
	Severity string
	// Generation is observedGeneration, or 0 where the controller does not say.
	Generation int64

	transitioned, updated string
}

// IsTrue reports whether the condition holds.
func (c Condition) IsTrue() bool { return c.Status == "True" }

// IsFalse reports whether the condition is known not to hold.
func (c Condition) IsFalse() bool { return c.Status == "False" }

// Changed is lastTransitionTime, or zero.
func (c Condition) Changed() time.Time { return ParseTime(c.transitioned) }

// Updated is lastUpdateTime, or zero.
func (c Condition) Updated() time.Time { return ParseTime(c.updated) }

// Explain gives the controller's own words.
func (c Condition) Explain() string {
	return cmp.Or(Join(c.Reason, c.Message), c.Type+" is "+c.Status)
}

// As is a health that the condition is the cause of.
func (c Condition) As(status Status) Health {
	return Health{Status: status, Reason: cmp.Or(c.Reason, c.Type), Message: c.Explain(), Since: c.Changed()}
}

// Conditions are an object's conditions, in the order in which it lists them.
type Conditions []Condition

// ReadConditions reads a list of conditions, or a map of them by type. It passes over what has no type.
func ReadConditions(raw gjson.Result) Conditions {
	if raw.Type != gjson.JSON {
		return nil
	}
	list := make(Conditions, 0, 6)
	for key, item := range raw.ForEach {
		if c := readCondition(key.Str, item); c.Type != "" {
			list = append(list, c)
		}
	}
	return list
}

// FindCondition reads only the first condition of a type, and allocates nothing.
func FindCondition(raw gjson.Result, conditionType string) Condition {
	for key, item := range raw.ForEach {
		if cmp.Or(item.Get("type").Str, key.Str) == conditionType {
			return readCondition(key.Str, item)
		}
	}
	return Condition{}
}

// readCondition takes one pass, as conditions are most of a Pod's status.
func readCondition(name string, item gjson.Result) Condition {
	c := Condition{Type: name}
	for key, value := range item.ForEach {
		switch key.Str {
		case "type":
			c.Type = cmp.Or(value.Str, name)
		case "status":
			c.Status = value.String()
			if strings.EqualFold(c.Status, "True") {
				c.Status = "True"
			} else if strings.EqualFold(c.Status, "False") {
				c.Status = "False"
			}
		case "reason":
			c.Reason = value.Str
		case "message":
			c.Message = value.Str
		case "severity":
			c.Severity = value.Str
		case "observedGeneration":
			c.Generation, _ = ParseGeneration(value.String())
		case "lastTransitionTime":
			c.transitioned = value.Str
		case "lastUpdateTime":
			c.updated = value.Str
		}
	}
	return c
}

// Get finds the first condition of a type.
func (list Conditions) Get(conditionType string) Condition {
	for _, c := range list {
		if c.Type == conditionType {
			return c
		}
	}
	return Condition{}
}

// FirstTrue finds the first of the given types that is True.
func (list Conditions) FirstTrue(types ...string) (Condition, bool) {
	for _, conditionType := range types {
		if c := list.Get(conditionType); c.IsTrue() {
			return c, true
		}
	}
	return Condition{}, false
}
