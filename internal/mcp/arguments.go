package mcp

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/clock"
	"github.com/vitals/vitals/internal/inspect"
)

const (
	mostArgumentBytes = 1000
	mostListed        = 200
)

// A parameter is an argument that a tool takes. None is required.
type parameter struct{ name, description string }

var (
	kindParameter     = parameter{"kind", "A kind by any name that kubectl takes: Deployment, deploy, certificates.cert-manager.io."}
	groupParameter    = parameter{"group", "The kind's API group. It is needed only where two kinds have one name."}
	selectorParameter = parameter{"labelSelector", "Only objects with these labels, as in kubectl -l: app=web,tier!=cache."}
	statusParameter   = parameter{"status", "Only this status: Healthy, Suspended, Progressing, Missing, Degraded or Unknown. Separate several with commas."}
	severityParameter = parameter{"severity", "Only this severity: critical (an outage), warning (needs a person) or info (nothing depends on it). Separate several with commas."}
	cursorParameter   = parameter{"cursor", "The nextCursor of the previous page. It keeps that page's filters."}
	// These two are of a list, and the next two of one object.
	namespacesParameter = parameter{"namespace", "Only this namespace. Leave it out for all that the user may see."}
	clustersParameter   = parameter{"cluster", "Only this cluster, where there are several."}
	namespaceParameter  = parameter{"namespace", "The object's namespace. Without it, all are searched."}
	clusterParameter    = parameter{"cluster", "The object's cluster, where there are several."}
)

func limitParameter(byDefault int) parameter {
	return parameter{"limit", fmt.Sprintf("The most items on a page: %d by default, and up to %d. A large page ends sooner.", byDefault, mostListed)}
}

// arguments are a call's, as text. Those that were null or empty are left out.
type arguments map[string]string

// parseArguments takes a number for a string and the reverse, and a list for values separated by commas.
func parseArguments(raw json.RawMessage, parameters []parameter) (arguments, error) {
	var given map[string]any
	decoder := json.NewDecoder(bytes.NewReader(raw))
	if decoder.UseNumber(); len(raw) > 0 && decoder.Decode(&given) != nil {
		return nil, errors.New("the arguments must be a JSON object")
	}
	var names []string
	for _, p := range parameters {
		names = append(names, p.name)
	}
	parsed := arguments{}
	for _, name := range slices.Sorted(maps.Keys(given)) {
		switch value, isText := textOf(given[name]); {
		case !slices.Contains(names, name):
			return nil, fmt.Errorf("there is no argument %.40q; this tool takes %s", name, strings.Join(names, ", "))
		case !isText:
			return nil, fmt.Errorf("%s must be a string or a number", name)
		case len(value) > mostArgumentBytes:
			return nil, fmt.Errorf("%s is longer than %d bytes", name, mostArgumentBytes)
		case value != "":
			parsed[name] = value
		}
	}
	return parsed, nil
}

func textOf(value any) (text string, isText bool) {
	switch value := value.(type) {
	case nil:
		return "", true
	case string:
		return strings.TrimSpace(value), true
	case json.Number:
		return value.String(), true
	case []any:
		items := make([]string, len(value))
		for i := range value {
			if items[i], isText = textOf(value[i]); !isText {
				return "", false
			}
		}
		return strings.Join(items, ","), true
	}
	return "", false
}

func (a arguments) limit(byDefault int) (int, error) {
	limit, err := strconv.ParseFloat(a["limit"], 64)
	switch {
	case a["limit"] == "" || err == nil && limit == 0:
		return byDefault, nil
	case err == nil && limit >= 1:
		return int(min(limit, mostListed)), nil
	}
	return 0, fmt.Errorf("limit must be a number from 1 to %d", mostListed)
}

// duration takes a bare number as seconds.
func (a arguments) duration(name string, byDefault, most time.Duration) (time.Duration, error) {
	if a[name] == "" {
		return byDefault, nil
	}
	span, err := clock.ParseDuration(a[name])
	if err != nil {
		span, err = time.ParseDuration(a[name] + "s")
	}
	if err != nil || span < 0 {
		return 0, fmt.Errorf("%s must be a length of time, such as 30s or 2m, up to %s", name, most)
	}
	return min(span, most), nil
}

// selector joins the call's to another, and gives nil if neither asks for anything.
func (a arguments) selector(also labels.Selector) (labels.Selector, error) {
	selector, err := labels.Parse(a["labelSelector"])
	if err != nil {
		return nil, fmt.Errorf("labelSelector %q cannot be read; join terms such as app=web, tier!=db or env in (prod,test) with commas", a["labelSelector"])
	}
	if also != nil {
		requirements, _ := also.Requirements()
		selector = selector.Add(requirements...)
	}
	if selector.Empty() {
		return nil, nil
	}
	return selector, nil
}

func (a arguments) severities(byDefault []assess.Severity) ([]assess.Severity, error) {
	if a["severity"] == "" {
		return byDefault, nil
	}
	return inspect.ParseSeverities(a["severity"])
}

func (a arguments) statuses() (statuses []assess.Status, err error) {
	for name := range strings.FieldsFuncSeq(a["status"], func(r rune) bool { return r == ',' || r == ' ' }) {
		status, err := assess.ParseStatus(name)
		if err != nil {
			return nil, err
		}
		statuses = append(statuses, status)
	}
	return statuses, nil
}

// name reads one name, with the kind, group and namespace beside it. The name may hold those itself, in any
// form that Vitals or kubectl prints. Each part may be "".
func (a arguments) name(typed string) (name inspect.Name, err error) {
	name = inspect.Name{Kind: a["kind"], Name: typed}
	if strings.ContainsAny(typed, "/ ") {
		if name, err = inspect.ParseName([]string{typed}); err != nil {
			return name, fmt.Errorf("name %q cannot be read; write web or Deployment/web, and give the namespace as an argument of its own", typed)
		}
	}
	if group := a["group"]; name.Kind != "" && group != "" && group != client.CoreGroup && !strings.Contains(name.Kind, ".") {
		name.Kind += "." + group
	}
	if name.Namespace == "" {
		name.Namespace = a["namespace"]
	}
	return name, nil
}
