// Package api serves verdicts over REST and server-sent events, and the dashboard that reads them.
package api

import (
	_ "embed"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"time"

	"github.com/gin-gonic/gin"
	"sigs.k8s.io/yaml"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/rollout"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/auth"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/server/diagnosis"
	"github.com/vitals/vitals/server/graph"
	"github.com/vitals/vitals/server/incident"
	"github.com/vitals/vitals/server/store"
	"github.com/vitals/vitals/web"
)

const prefix = "/api/v1"

//go:embed openapi.yaml
var openAPI []byte

// Probes gives the results of the probes on Pods and Services. *probe.Fleet is one.
type Probes interface {
	Results(kind, namespace, name string) []client.Probe
	Exposed(kind, namespace, name string) bool
}

// Graph tells how objects relate. *graph.Graph is one.
type Graph interface {
	rollout.Graph
	Edges(ref assess.Ref) graph.Edges
	Applied(ref assess.Ref) []assess.Ref
	DependsOn(ref assess.Ref) assess.Refs
	Relative(ref assess.Ref) assess.Relative
	Has(ref assess.Ref) bool
}

// Options configure one listener's handler. Only Store, Incidents, Graph and Diagnosed are required.
type Options struct {
	Store     *store.Store
	Incidents *incident.Tracker
	// Graph gives a cluster's, or an empty one if the cluster has just gone.
	Graph func(cluster string) Graph
	// Diagnosed gives what a diagnosis reads of a cluster.
	Diagnosed func(cluster string) diagnosis.Cluster
	// Installed gives a cluster's kinds, watched or not, or nil if they are not known.
	Installed func(cluster string) []cluster.InstalledKind
	// Logs has a diagnosis read a pod's log, for a caller who may.
	Logs bool
	// OwnRights says that the clusters are read with the only caller's own rights, so that caller may see all.
	OwnRights bool
	// Now, if set, takes the place of the clock where objects are judged, as in a diagnosis.
	Now func() time.Time
	// FromFiles says that the objects come from files, which have a kind only while they hold one of it.
	FromFiles bool
	// Probes are the own cluster's.
	Probes Probes
	// StuckAfter is the engine's, for dry runs.
	StuckAfter time.Duration
	// Trust names the namespaces whose rules apply everywhere.
	Trust []string
	// Ready answers /readyz. Until it is true, no object of an unknown kind is called Missing.
	Ready func() bool
	// CORSOrigins may call the API from a browser. "*" allows any origin.
	CORSOrigins []string
	// LoopbackOnly refuses foreign Host headers, which is what DNS rebinding sends.
	LoopbackOnly bool
	// Reviewer checks bearer tokens. With none, there is no login and everything is visible.
	Reviewer auth.Reviewer
	// Grants, if set, spares a caller's first request a review of every namespace.
	Grants auth.Grants
	// LBURL is where load balancers reach the /lb endpoints, such as "http://vitals-lb.vitals:8081".
	LBURL string
}

type server struct {
	Options
	authorizer *auth.Authorizer
	streams    streamCounter
}

// Handler serves /api/v1, the dashboard, /livez and /readyz. Streams end when the request's context does.
func Handler(options Options) http.Handler {
	s := &server{Options: options, streams: streamCounter{open: map[string]int{}}}
	if s.Ready == nil {
		s.Ready = func() bool { return true }
	}
	if s.Installed == nil {
		s.Installed = func(string) []cluster.InstalledKind { return nil }
	}
	if s.Now == nil {
		s.Now = time.Now
	}
	s.authorizer = auth.New(auth.Options{
		Reviewer: s.Reviewer, Grants: s.Grants, OwnCluster: s.own, OtherClusters: s.otherClusters, Ready: s.Ready,
		Namespaces: func() []string { return s.namespacesOf(s.own()) },
	})

	gin.SetMode(gin.ReleaseMode)
	router := gin.New()
	// A name may hold an escaped slash, and a plus that gin would turn into a space.
	router.UseEscapedPath, router.UnescapePathValues = true, false
	router.RedirectTrailingSlash = false
	router.HandleMethodNotAllowed = true
	router.Use(gin.CustomRecoveryWithWriter(nil, crashed), secureHeaders)
	if s.LoopbackOnly {
		router.Use(handle(refuseForeignHost))
	}
	router.Use(handle(crossOrigin(s.CORSOrigins)), handle(s.authenticate))

	read := []string{http.MethodGet, http.MethodHead}
	router.Match(read, "/livez", func(c *gin.Context) { c.String(http.StatusOK, "ok\n") })
	router.Match(read, "/readyz", s.readyz)
	for path, file := range web.Files() {
		router.Match(read, path, gin.WrapH(file))
	}

	v1 := router.Group(prefix)
	v1.Match(read, "/resources", handle(s.listResources))
	v1.Match(read, "/resources/:group/:kind/:namespace/:name", handle(s.getResource))
	v1.Match(read, "/resources/:group/:kind/:namespace/:name/manifest", handle(s.getManifest))
	v1.Match(read, "/resources/:group/:kind/:namespace/:name/context", handle(s.getContext))
	v1.Match(read, "/resources/:group/:kind/:namespace/:name/applied", handle(s.listApplied))
	v1.Match(read, "/resources/:group/:kind/:namespace/:name/diagnosis", handle(s.getDiagnosis))
	v1.Match(read, "/incidents", handle(s.listIncidents))
	v1.Match(read, "/incidents/:id", handle(s.getIncident))
	v1.Match(read, "/findings", handle(s.listFindings))
	v1.Match(read, "/timeline", handle(s.getTimeline))
	v1.Match(read, "/summary", handle(s.getSummary))
	v1.Match(read, "/rules", handle(s.listRules))
	v1.Match(read, "/clusters", handle(s.listClusters))
	v1.Match(read, "/kinds", handle(s.listKinds))
	v1.Match(read, "/session", handle(s.getSession))
	v1.Match(read, "/openapi.json", handle(getOpenAPI))
	v1.GET("/events", handle(s.streamEvents))
	v1.POST("/assess", handle(s.dryRun))

	router.NoRoute(handle(func(*gin.Context) error {
		return refuse(http.StatusNotFound, "there is no such path; %s/openapi.json lists them", prefix)
	}))
	router.NoMethod(handle(func(c *gin.Context) error {
		return refuse(http.StatusMethodNotAllowed, "this path takes %s", c.Writer.Header().Get("Allow"))
	}))
	return router
}

func isAPI(c *gin.Context) bool { return strings.HasPrefix(c.Request.URL.Path, prefix) }

func (s *server) readyz(c *gin.Context) {
	if !s.Ready() {
		c.String(http.StatusServiceUnavailable, "not ready\n")
		return
	}
	c.String(http.StatusOK, "ok\n")
}

func getOpenAPI(c *gin.Context) error {
	document, err := yaml.YAMLToJSON(openAPI)
	if err == nil {
		c.Data(http.StatusOK, gin.MIMEJSON, document)
	}
	return err
}

func crashed(c *gin.Context, cause any) {
	slog.Error("request crashed", "route", c.FullPath(), "cause", cause, "stack", string(debug.Stack()))
	writeProblem(c, errInternal)
}
