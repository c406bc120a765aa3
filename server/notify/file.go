package notify

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/server/store"
)

const maxWebhooks = 100

// A webhook is one entry of the file.
type webhook struct {
	endpoint
	format      string
	filter      store.Filter
	minSeverity assess.Severity
	// logs says that it gets a diagnosis's log line.
	logs bool
}

var (
	webhookKeys = []string{"name", "url", "urlFile", "format", "clusters", "namespaces", "groups", "kinds", "statuses", "labelSelector", "minSeverity", "logs"}
	// A word cannot be a URL, so an error may quote it.
	word = regexp.MustCompile(`^[A-Za-z0-9][-\w]{0,62}$`)
	// urlLike finds a URL that a library's error quotes, because it stood where none belongs.
	urlLike = regexp.MustCompile(`\S*://\S+`)

	namespaceName = regexp.MustCompile(`^[-a-z0-9]+$`)
	groupName     = regexp.MustCompile(`^[-.\w]+$`)
	clusterName   = regexp.MustCompile(`^[^*]+$`)
)

// readWebhooks reads the file, and the URL files that it names.
func readWebhooks(path string) ([]webhook, error) {
	text, err := readText(path)
	var webhooks []webhook
	if err == nil {
		webhooks, err = parseWebhooks(text, filepath.Dir(path))
	}
	if err != nil {
		return nil, errors.New(urlLike.ReplaceAllString(path+": "+err.Error(), "(a URL)"))
	}
	return webhooks, nil
}

// readText leaves the path out of its error, since that may be a URL given in place of one.
func readText(path string) (string, error) {
	data, err := manifest.ReadFile(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return "", failure.Err
	} else if err != nil {
		return "", err
	}
	return manifest.Text(data)
}

func parseWebhooks(text, folder string) (webhooks []webhook, err error) {
	entries, err := parseEntries(text)
	if err != nil {
		return nil, err
	}
	if len(entries) > maxWebhooks {
		return nil, fmt.Errorf("it has more than the limit of %d webhooks", maxWebhooks)
	}
	unnamed := map[string]int{}
	for _, node := range entries {
		w, err := parseWebhook(node, folder)
		if w.name == "" {
			unnamed[w.format]++
			w.name = strings.TrimSuffix(fmt.Sprintf("%s-%d", w.format, unnamed[w.format]), "-1")
		}
		if err == nil && slices.ContainsFunc(webhooks, func(other webhook) bool { return other.name == w.name }) {
			err = fmt.Errorf("another is named %s too", w.name)
		}
		if err != nil {
			return nil, fmt.Errorf("the webhook at line %d: %w", node.Line, err)
		}
		webhooks = append(webhooks, w)
	}
	return webhooks, nil
}

// parseEntries works on YAML's nodes, which keep a value such as "no" as it was typed and let a
// repeated key be refused.
func parseEntries(text string) ([]*yaml.Node, error) {
	documents, err := manifest.Documents([]byte(text)) // for its limits, and its advice on bad syntax
	if err != nil {
		return nil, err
	}
	var root yaml.Node
	if len(documents) == 1 {
		if err := yaml.Unmarshal([]byte(text), &root); err != nil {
			return nil, err
		}
	}
	errShape := errors.New(`it must be one YAML document with a list under "webhooks"; write "webhooks: []" for none`)
	if len(root.Content) == 0 || root.Content[0].Kind != yaml.MappingNode {
		return nil, errShape
	}
	top, err := parseFields(root.Content[0], []string{"webhooks"})
	if list := top["webhooks"]; err == nil && list.Kind == yaml.SequenceNode {
		return list.Content, nil
	}
	return nil, cmp.Or(err, errShape)
}

type fields map[string]yaml.Node

func parseFields(node *yaml.Node, known []string) (fields, error) {
	if cmp.Or(node.Alias, node).Kind != yaml.MappingNode {
		return nil, errors.New(`it must be keys and values, such as "format: slack"`)
	}
	var f fields
	if err := node.Decode(&f); err != nil {
		if repeated, ok := errors.AsType[*yaml.TypeError](err); ok {
			return nil, fmt.Errorf(`%s; does a webhook lack its "-"?`, repeated.Errors[0])
		}
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(f)) {
		if !slices.Contains(known, key) {
			return nil, fmt.Errorf("line %d: the key %s is not one of %s", f[key].Line, quoted(key), strings.Join(known, ", "))
		}
	}
	return f, nil
}

func quoted(value string) string {
	if value != "" && !word.MatchString(value) {
		return "given"
	}
	return `"` + value + `"`
}

func parseWebhook(node *yaml.Node, folder string) (w webhook, err error) {
	f, err := parseFields(node, webhookKeys)
	if err != nil {
		return w, err
	}
	r := &fieldReader{fields: f}
	w.name, w.format, w.url = r.text("name"), strings.ToLower(r.text("format")), r.text("url")
	urlFile := r.text("urlFile")
	w.filter, w.minSeverity, w.logs = r.filter(), r.minSeverity(), r.flag("logs")
	switch {
	case r.err != nil:
		return w, r.err
	case w.name != "" && (!word.MatchString(w.name) || strings.HasPrefix(w.name, alertmanagerPrefix)):
		return w, fmt.Errorf(`its name must be at most 63 letters, digits, "-" and "_", and not start with %q`, alertmanagerPrefix)
	case formats[w.format] == nil:
		return w, fmt.Errorf("the format %s is not one of %s", quoted(w.format), strings.Join(slices.Sorted(maps.Keys(formats)), ", "))
	case (w.url == "") == (urlFile == ""):
		return w, errors.New("it needs either a url or a urlFile")
	case urlFile != "":
		w.url, err = readURL(urlFile, folder)
		return w, err
	}
	if _, err := parseURL(w.url); err != nil {
		return w, fmt.Errorf("its url %w", err)
	}
	return w, nil
}

func readURL(path, folder string) (string, error) {
	if !filepath.IsAbs(path) {
		path = filepath.Join(folder, path)
	}
	text, err := readText(path)
	if err != nil {
		return "", fmt.Errorf("its urlFile cannot be read: %w", err)
	}
	text = strings.TrimSpace(text)
	if _, err := parseURL(text); err != nil {
		return "", fmt.Errorf("the text of its urlFile %w", err)
	}
	return text, nil
}

// A fieldReader keeps the first error that it meets.
type fieldReader struct {
	fields fields
	err    error
}

func (r *fieldReader) fail(format string, args ...any) {
	r.err = cmp.Or(r.err, fmt.Errorf(format, args...))
}

func (r *fieldReader) text(key string) (value string) {
	node := r.fields[key] // an absent one decodes as nothing
	if err := node.Decode(&value); err != nil {
		r.fail("%s must be text, not a list or a map", key)
	}
	return strings.TrimSpace(value)
}

func (r *fieldReader) flag(key string) (value bool) {
	node := r.fields[key]
	if err := node.Decode(&value); err != nil {
		r.fail("%s must be true or false, with no quotes", key)
	}
	return value
}

// list reads a list, or text with commas, and gives nil for no values. empty is the word that stands for "".
func (r *fieldReader) list(key string, valid *regexp.Regexp, empty string) (values []string) {
	var items []string
	node := r.fields[key]
	if cmp.Or(node.Alias, &node).Kind != yaml.SequenceNode {
		items = []string{r.text(key)}
	} else if node.Decode(&items) != nil || len(items) < len(node.Content) || slices.Contains(items, "") {
		r.fail(`%s must be a list of names; "core" is the core group, and "-" no namespace`, key)
	}
	for value := range strings.SplitSeq(strings.Join(items, ","), ",") {
		value = strings.TrimSpace(value)
		switch {
		case value == "":
		case value == empty:
			values = append(values, "")
		case valid.MatchString(value):
			values = append(values, value)
		default:
			r.fail("%s takes exact names, and the value %s cannot be one", key, quoted(value))
		}
	}
	return values
}

func (r *fieldReader) minSeverity() assess.Severity {
	name := cmp.Or(r.text("minSeverity"), string(assess.Warning))
	severity, err := assess.ParseSeverity(name)
	if err != nil {
		r.fail("the minSeverity %s is not one of info, warning, critical", quoted(name))
	}
	return severity
}

func (r *fieldReader) filter() store.Filter {
	filter := store.Filter{
		Clusters: r.list("clusters", clusterName, client.OwnCluster), Namespaces: r.list("namespaces", namespaceName, client.NoNamespace),
		Groups: r.list("groups", groupName, client.CoreGroup), Kinds: r.list("kinds", word, ""),
	}
	// These keep teams apart, so one that a template or a slip has left blank must not mean all of them.
	selector := r.text("labelSelector")
	for _, scope := range []struct {
		key   string
		blank bool
	}{{"namespaces", filter.Namespaces == nil}, {"clusters", filter.Clusters == nil}, {"labelSelector", selector == ""}} {
		if _, given := r.fields[scope.key]; given && scope.blank {
			r.fail("%s is blank; fill it in, or leave the key out to hear of all", scope.key)
		}
	}
	for _, name := range r.list("statuses", word, "") {
		status, err := assess.ParseStatus(name)
		if err != nil || status == assess.Healthy || status == assess.Suspended {
			r.fail("no incident has the status %q; use Degraded, Missing, Unknown, or Progressing for one that is stuck", name)
		}
		filter.Statuses = append(filter.Statuses, status)
	}
	if selector != "" {
		var err error
		filter.Selector, err = labels.Parse(selector)
		if err != nil {
			r.fail(`its labelSelector is not one that kubectl takes, such as "team=shop,tier!=test"`)
		}
	}
	return filter
}
