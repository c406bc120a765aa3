package api

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"github.com/gin-gonic/gin"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/store"
)

const (
	maxQueryBytes = 8 << 10
	// maxQueryValues bounds the values of one parameter, and the terms of a search or a selector.
	maxQueryValues = 100

	selectorHelp = `Join terms such as "app=web", "tier!=db", "env in (prod,test)" or "!canary" with commas. ` +
		`A name or value has up to 63 letters and digits, with "-", "_" or "." between them`
)

// parseFilter reads the filters that resources, incidents, summary and events share.
func (s *server) parseFilter(c *gin.Context) (store.Filter, error) {
	var filter store.Filter
	if len(c.Request.URL.RawQuery) > maxQueryBytes {
		return filter, refuse(http.StatusRequestURITooLong, "the query is longer than %d bytes", maxQueryBytes)
	}
	// gin would drop a malformed parameter, and so answer with more than was asked for.
	query, err := url.ParseQuery(c.Request.URL.RawQuery)
	if err != nil {
		return filter, refuse(http.StatusBadRequest, "the query is malformed: %v", err)
	}

	for _, name := range values(query["cluster"], client.OwnCluster) {
		filter.Clusters = append(filter.Clusters, cmp.Or(name, s.own()))
	}
	filter.Groups = values(query["group"], client.CoreGroup)
	filter.Kinds = values(query["kind"], "")
	filter.Namespaces = values(query["namespace"], client.NoNamespace)
	filter.Words = strings.Fields(strings.ToLower(strings.Join(query["q"], " ")))
	statuses, terms := values(query["status"], client.NoHealth), values(query["labelSelector"], "")
	severities := values(query["severity"], "")
	if max(len(filter.Clusters), len(filter.Groups), len(filter.Kinds), len(filter.Namespaces), len(filter.Words), len(statuses), len(severities), len(terms)) > maxQueryValues {
		return filter, refuse(http.StatusBadRequest, "a parameter has more than %d values", maxQueryValues)
	}

	filter.Synonyms = s.synonyms(filter.Words)
	for _, name := range statuses {
		status, err := assess.ParseStatus(name)
		if err != nil && name != "" {
			return filter, refuse(http.StatusBadRequest, "status: %v, or %s", err, client.NoHealth)
		}
		filter.Statuses = append(filter.Statuses, status)
	}
	for _, name := range severities {
		severity, err := assess.ParseSeverity(name)
		if err != nil {
			return filter, refuse(http.StatusBadRequest, "severity: %v", err)
		}
		filter.Severities = append(filter.Severities, severity)
	}
	if len(terms) > 0 {
		text := strings.Join(query["labelSelector"], ",")
		filter.Selector, err = labels.Parse(text)
		if err != nil { // the parser's message is about its lexer, and would not help
			return filter, refuse(http.StatusBadRequest, "labelSelector %q cannot be read. %s", text, selectorHelp)
		}
	}
	if text := query.Get("topLevel"); text != "" {
		filter.TopLevel, err = strconv.ParseBool(text)
		if err != nil {
			return filter, refuse(http.StatusBadRequest, "topLevel must be true or false")
		}
	}
	return filter, nil
}

// values reads a parameter that may be repeated or separated by commas. empty is the word that
// stands for the empty value. It gives nil for no values.
func values(given []string, empty string) []string {
	var all []string
	for value := range strings.SplitSeq(strings.Join(given, ","), ",") {
		value = strings.TrimSpace(value)
		switch {
		case value == "":
		case strings.EqualFold(value, empty):
			all = append(all, "")
		default:
			all = append(all, value)
		}
	}
	return all
}

// visibleFilter reads the request's filters, and narrows them to what the caller may see.
// unknownCluster says that they name a cluster that Vitals does not have. The answer is then
// incomplete, so that a typo cannot pass for a cluster with no trouble.
func (s *server) visibleFilter(c *gin.Context) (visible store.Filter, unknownCluster bool, err error) {
	asked, err := s.parseFilter(c)
	if err != nil {
		return asked, false, err
	}
	visible, err = s.narrow(c, asked)
	return visible, slices.ContainsFunc(asked.Clusters, func(name string) bool { return !s.isWatched(name) }), err
}

func parseRange(c *gin.Context, limitByDefault int) (offset, limit int, err error) {
	limit, err = strconv.Atoi(cmp.Or(c.Query("limit"), strconv.Itoa(limitByDefault)))
	if err != nil || limit < 1 {
		return 0, 0, refuse(http.StatusBadRequest, "limit must be a whole number above zero")
	}
	skipped, err := strconv.ParseUint(cmp.Or(c.Query("offset"), "0"), 10, 30)
	if err != nil {
		return 0, 0, refuse(http.StatusBadRequest, "offset must be a whole number from zero to a billion")
	}
	return int(skipped), min(limit, maxLimit), nil
}

// pageOf gives the items in a range, or as many of them as there are.
func pageOf[T any](items []T, offset, limit int) []T {
	return items[min(len(items), offset):min(len(items), offset+limit)]
}
