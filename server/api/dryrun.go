package api

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"github.com/tidwall/gjson"
	"golang.org/x/sync/semaphore"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/lua"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/server/engine"
)

const (
	// maxBodyBytes is the API server's own limit on a request.
	maxBodyBytes = 3 << 20
	// These bound a body's memory once it is parsed, which its size alone does not. YAML costs more.
	maxJSONValues = 200_000
	maxYAMLValues = 100_000
	// dryRunQueueTimeout is how long a dry run waits for its turn.
	dryRunQueueTimeout = 8 * time.Second

	// sourceRequest is the source of a rule that came with a dry run.
	sourceRequest = "request"
)

// These bound the process's memory, so all listeners share them: a few dry runs may hold a body, and
// one may parse and run, which also leaves a core to the engine.
var (
	bodySlots = semaphore.NewWeighted(8)
	runSlots  = semaphore.NewWeighted(1)
)

var errBodyTooLarge = refuse(http.StatusRequestEntityTooLarge, "the body is larger than the limit of %d MiB", maxBodyBytes>>20)

func (s *server) dryRun(c *gin.Context) error {
	if c.Request.ContentLength > maxBodyBytes {
		return errBodyTooLarge
	}
	cluster, namespaces, err := s.oneVisibleCluster(c)
	if err != nil {
		return err
	}
	turn, cancel := context.WithTimeout(c.Request.Context(), dryRunQueueTimeout)
	defer cancel()
	var result client.DryRun
	err = withSlot(turn, bodySlots, func() error {
		body, err := readBody(c)
		if err != nil {
			return err
		}
		return withSlot(turn, runSlots, func() error {
			obj, rule, err := parseDryRun(body)
			if err != nil {
				return err
			}
			// With no namespace only cluster-wide rules apply, which anyone who sees a namespace may read.
			if obj.Namespace != "" || len(namespaces) == 0 {
				if err := requireNamespace(c, cluster, obj.Namespace); err != nil {
					return err
				}
			}
			result = s.assessDryRun(cluster, obj, rule.script)
			result.OtherKind = rule.key != "" && !customizations.KeyFits(rule.key, customizations.Kind{Group: obj.Group, Kind: obj.Kind})
			return nil
		})
	})
	if err == nil {
		c.JSON(http.StatusOK, result)
	}
	return err
}

func withSlot(ctx context.Context, slots *semaphore.Weighted, work func() error) error {
	if slots.Acquire(ctx, 1) != nil {
		return refuse(http.StatusTooManyRequests, "too many dry runs are waiting; try again shortly")
	}
	defer slots.Release(1)
	return work()
}

func readBody(c *gin.Context) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(c.Writer, c.Request.Body, maxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, errBodyTooLarge
	} else if err != nil {
		return nil, refuse(http.StatusBadRequest, "the body could not be read: %v", err)
	}
	return body, nil
}

// A requestRule is what a dry run gives beside its object. Either part may be empty.
type requestRule struct{ key, script string }

// parseDryRun takes {object, script, key} or a bare manifest, in JSON or YAML.
func parseDryRun(body []byte) (obj *assess.Object, rule requestRule, err error) {
	request := string(body)
	if !json.Valid(body) { // unlike gjson's, this check has a limit on nesting
		if err := checkValues(request); err != nil {
			return nil, rule, err
		}
		documents, err := manifest.Documents(body)
		if err != nil {
			return nil, rule, refuse(http.StatusBadRequest, "the body is neither JSON nor YAML: %v", err)
		}
		if len(documents) != 1 {
			return nil, rule, refuse(http.StatusBadRequest, "the body must hold one document, not %d", len(documents))
		}
		request = documents[0].JSON
	}
	root := gjson.Parse(request)
	if root.Get("kind").Exists() {
		obj, err = parseObject(request)
		return obj, rule, err
	}
	var object gjson.Result
	texts := map[string]*string{"script": &rule.script, "key": &rule.key}
	for name, value := range root.ForEach {
		switch {
		case name.Str == "object":
			object = value
		case texts[name.Str] == nil:
			return nil, rule, refuse(http.StatusBadRequest, "unknown field %.100q; give object and, if wanted, script and key", name.Str)
		case value.Type != gjson.String && value.Type != gjson.Null:
			return nil, rule, refuse(http.StatusBadRequest, "%s must be a string", name.Str)
		default:
			*texts[name.Str] = value.Str
		}
	}
	obj, err = parseObject(object.String())
	return obj, rule, err
}

func parseObject(text string) (*assess.Object, error) {
	if err := checkValues(text); err != nil {
		return nil, err
	}
	objects, err := manifest.Decode([]byte(text))
	if err != nil {
		return nil, badObject(manifest.Split(err)[0])
	}
	if len(objects) != 1 {
		return nil, refuse(http.StatusBadRequest, "object must be one Kubernetes object, as a map or as YAML text; found %d", len(objects))
	}
	return objects[0], nil
}

func badObject(err error) *client.Problem {
	// Where the only document starts is no news, and reads as the line of the mistake.
	if document, ok := errors.AsType[*manifest.DocumentError](err); ok && document.Number == 1 {
		err = document.Err
	}
	problem := refuse(http.StatusBadRequest, "object: %v", err)
	if syntax, ok := errors.AsType[*manifest.SyntaxError](err); ok {
		problem.Line = syntax.Line
	} else if document, ok := errors.AsType[*manifest.DocumentError](err); ok {
		problem.Line = document.Line
	}
	return problem
}

// checkValues counts, without parsing, the characters that can each begin another value.
func checkValues(given string) error {
	text, err := manifest.Text([]byte(given)) // as the parser will see it
	if err != nil {
		return refuse(http.StatusBadRequest, "%v", err)
	}
	limit, marks := maxYAMLValues, []string{",", "[", "{", ":", "- ", "-\n", "-\t", "? ", "?\n"}
	if json.Valid([]byte(text)) {
		limit, marks = maxJSONValues, marks[:3]
	}
	const documentCost = 100 // each starts a parser of its own
	values := documentCost * (strings.Count(text, "\n---") + strings.Count(text, "\n..."))
	for _, mark := range marks {
		values += strings.Count(text, mark)
	}
	if values > limit {
		return refuse(http.StatusRequestEntityTooLarge,
			"the object is past the limit of about %d values in JSON or %d in YAML", maxJSONValues, maxYAMLValues)
	}
	return nil
}

func (s *server) assessDryRun(cluster string, obj *assess.Object, script string) client.DryRun {
	rule := s.Store.Rules(cluster).Resolve(obj.Group, obj.Kind, obj.Namespace)
	var given requestScript
	if strings.TrimSpace(script) != "" {
		given.script, given.err = lua.Compile(script)
		origin := customizations.Origin{Source: sourceRequest, Key: assess.GroupKind(obj.Group, obj.Kind)}
		rule = &customizations.Rule{Origin: origin, Check: &given}
	}
	// No related objects are given: a script could print their contents, which the caller may have no right to.
	judged := engine.Snapshot{
		Objects: []*assess.Object{obj}, Now: time.Now(), StuckAfter: s.StuckAfter,
		Rule: func(_, _, _ string) *customizations.Rule { return rule },
	}.Evaluate()[0]
	judged.Cluster = cluster

	result := client.DryRun{Verdict: judged.Verdict(), ScriptRan: given.called && given.err == nil}
	if rule.Source == sourceRequest && !given.called {
		result.Rule = nil
	}
	if err := cmp.Or(given.err, judged.Err); err != nil {
		result.Error, result.ErrorLine = assess.Clip(err.Error()), lua.LineOf(err)
	}
	return result
}

// A requestScript is the script that came with a dry run. It notes whether it was called, since no rule runs for an object that is being deleted.
type requestScript struct {
	script *lua.Script
	err    error // why it does not compile
	called bool
}

func (t *requestScript) Assess(obj *assess.Object, env assess.Env) assess.Health {
	t.called = true
	if t.err != nil {
		return assess.Failed(t.err)
	}
	return t.script.Assess(obj, env)
}
