package diagnosis

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
)

// A refusal is one way in which the API server says that it will not admit an object.
type refusal struct {
	pattern *regexp.Regexp
	explain func(q *inquiry, ctx context.Context, named []string)
}

var refusals = sync.OnceValue(func() []refusal {
	return []refusal{
		{regexp.MustCompile(`exceeded quota: ([-.\w]+)(?:, requested: (\S+), used: (\S+), limited: ([-./\w=,]*\w))?`), (*inquiry).explainExceededQuota},
		{regexp.MustCompile(`failed quota: ([-.\w]+): must specify (.+)`), (*inquiry).explainDemandingQuota},
		{regexp.MustCompile(`(maximum|minimum) (\S+) usage per (\w+) is ([\w.]*\w)(?:, but (limit|request) is ([\w.]*\w)|\.\s+No (limit|request) is specified)`), (*inquiry).explainLimitRange},
		{regexp.MustCompile(`(\S+) max limit to request ratio per (\w+) is ([\w.]*\w), but ([^,\]]+)`), (*inquiry).explainLimitRatio},
		{regexp.MustCompile(`spec\.(\w+)\[(\d+)\]\.resources\.requests\S*: Invalid value: "(\S+)": must be less than or equal to (\S+) limit of ([\w.]*\w)`), (*inquiry).explainDefaultLimit},
		{regexp.MustCompile(`serviceaccount "([^"]+)" not found`), missingReference("serviceAccountName", "ServiceAccount")},
		{regexp.MustCompile(`no PriorityClass with name (\S+) was found`), missingReference("priorityClassName", "PriorityClass")},
		{regexp.MustCompile(`RuntimeClass "([^"]+)" not found`), missingReference("runtimeClassName", "RuntimeClass")},
		{regexp.MustCompile(`violates PodSecurity "([^"]+)": (.+)`), (*inquiry).explainPodSecurity},
		{regexp.MustCompile(`(?s)admission webhook \\?"([^"\\]+)\\?" denied the request:?\s*(.*)`), (*inquiry).explainDenial},
		{regexp.MustCompile(`failed calling webhook \\?"([^"\\]+)\\?": (?:failed to call webhook: )?(?:Post \\?"(\S+?)\\?": )?(.*)`), (*inquiry).explainFailedWebhook},
		{regexp.MustCompile(`ValidatingAdmissionPolicy '([^']+)' with binding '([^']+)' denied request: (.*)`), (*inquiry).explainPolicy},
	}
})

// findRefusals says why the API server does not admit what a controller creates.
func findRefusals(ctx context.Context, q *inquiry) {
	message := q.refusalMessage()
	if !hasAny(message, "forbidden", "invalid", "quota", "webhook", "denied") {
		return
	}
	for _, r := range refusals() {
		for _, named := range r.pattern.FindAllStringSubmatch(message, maxFindings) {
			r.explain(q, ctx, named)
		}
	}
}

// refusalMessage gives what the API server last told the controller.
func (q *inquiry) refusalMessage() string {
	if !q.isUnwell(q.target.Ref()) {
		return ""
	}
	refs := []assess.Ref{q.cause.Ref()}
	if q.workload != nil {
		refs = slices.Concat(refs, []assess.Ref{q.workload.Ref()}, q.Graph.Descendants(q.workload.Ref()))
	}
	for _, ref := range slices.DeleteFunc(refs, isPod) { // a pod was admitted, and its message may be its container's
		if obj := q.object(ref); obj != nil {
			if refused := conditionOf(obj, "ReplicaFailure"); refused.IsTrue() {
				return refused.Message
			}
		}
		if reason := q.Graph.Relative(ref).Reason; reason == "FailedCreate" || reason == "RunMissed" {
			return q.latestWarning(ref, "FailedCreate")
		}
	}
	if verdict := q.Graph.Relative(q.cause.Ref()); !isPod(q.cause.Ref()) && verdict.Cause == (assess.Ref{}) && q.pod == nil {
		return verdict.Message // an operator passes on what it was told
	}
	return ""
}

// refused is the object whose pods or parts are not admitted.
func (q *inquiry) refused() *assess.Object { return cmp.Or(q.workload, q.cause) }

// reportRefused adds a finding about a field of the pod template, or about the whole object if it has none.
func (q *inquiry) reportRefused(field, format string, args ...any) {
	if obj := q.refused(); podSpecPath(obj) == "" {
		q.report(obj.Ref(), "", format, args...)
	} else {
		q.reportOfPod(field, format, args...)
	}
}

func missingReference(field, kind string) func(*inquiry, context.Context, []string) {
	return func(q *inquiry, ctx context.Context, named []string) {
		where, list := "", []string{"kubectl", "get", strings.ToLower(kind)}
		if namespace := q.refused().Namespace; kind == "ServiceAccount" {
			if _, presence := q.Reader.Get(ctx, assess.Ref{Kind: kind, Namespace: namespace, Name: named[1]}); presence == assess.Present {
				return // it has been made since
			}
			where, list = " in "+namespace, append(list, "-n", namespace)
		}
		q.reportRefused(field, "%s is %s, and no such %s exists%s", field, named[1], kind, where)
		q.suggest("List the ones that exist", list...)
	}
}

// securityFields are the fields behind Pod Security's checks, by a word of each check's name.
var securityFields = [][2]string{
	{"hostNetwork", "hostNetwork"},
	{"hostPID", "hostPID"},
	{"hostIPC", "hostIPC"},
	{"hostPort", ".ports"},
	{"volume", "volumes"},
	{"sysctl", "securityContext.sysctls"},
	{"allowPrivilegeEscalation", ".securityContext.allowPrivilegeEscalation"},
	{"capabilities", ".securityContext.capabilities"},
	{"privileged", ".securityContext.privileged"},
	{"runAsNonRoot", ".securityContext.runAsNonRoot"},
	{"runAsUser", ".securityContext.runAsUser"},
	{"seccompProfile", ".securityContext.seccompProfile"},
}

// explainPodSecurity reads violations such as `privileged (container "app" must not set securityContext.privileged=true)`.
func (q *inquiry) explainPodSecurity(_ context.Context, named []string) {
	for violation := range strings.SplitSeq(strings.TrimSuffix(named[2], ")"), "), ") {
		var field string
		if i := slices.IndexFunc(securityFields, func(pair [2]string) bool { return strings.Contains(violation, pair[0]) }); i >= 0 {
			field = securityFields[i][1]
		}
		if path, ofContainer := strings.CutPrefix(field, "."); ofContainer {
			field = path
			for _, c := range slices.Backward(containersOf(q.refused())) {
				if strings.Contains(violation, `"`+c.name+`"`) {
					field = c.field(path)
				}
			}
		}
		q.reportRefused(field, "Namespace %s enforces the PodSecurity level %s, which forbids %s)", q.refused().Namespace, named[1], violation)
	}
}

// webhookNamed finds a webhook's configuration and its entry there, for a caller who may see them.
func (q *inquiry) webhookNamed(ctx context.Context, name string) (*assess.Object, gjson.Result) {
	if !q.sees("") {
		return nil, gjson.Result{}
	}
	for _, kind := range []string{"MutatingWebhookConfiguration", "ValidatingWebhookConfiguration"} {
		configurations, _ := q.Reader.List(ctx, "admissionregistration.k8s.io", kind, "")
		for configuration := range configurations {
			if entry := itemNamed(gjson.Get(configuration.JSON(), "webhooks"), name); entry.Exists() {
				q.kubectl("See what the webhook applies to, and what it calls", "get", configuration.Ref(), "-o", "yaml")
				return configuration, entry
			}
		}
	}
	return nil, gjson.Result{}
}

func (q *inquiry) explainDenial(ctx context.Context, named []string) {
	webhook := named[1]
	if configuration, _ := q.webhookNamed(ctx, webhook); configuration != nil {
		webhook += " of " + titleOf(configuration.Ref())
	}
	q.reportRefused("", "The admission webhook %s denies the request: %s", webhook, cmp.Or(strings.Join(strings.Fields(named[2]), " "), "it gives no reason"))
}

func (q *inquiry) explainFailedWebhook(ctx context.Context, named []string) {
	webhook, address, failure := named[1], named[2], named[3]
	configuration, entry := q.webhookNamed(ctx, webhook)
	if configuration == nil {
		q.report(q.refused().Ref(), "", "The admission webhook %s cannot be called at %s: %s", webhook, cmp.Or(address, "its address"), failure)
		return
	}
	if service := entry.Get("clientConfig.service"); service.Exists() {
		namespace, name := service.Get("namespace").Str, service.Get("name").Str
		address = fmt.Sprintf("Service %s/%s, port %d", namespace, name, cmp.Or(service.Get("port").Int(), 443))
		if q.sees(namespace) {
			q.kubectl("See whether the webhook's Service exists and has endpoints", "describe", assess.Ref{Kind: "Service", Namespace: namespace, Name: name})
		}
	}
	q.report(configuration.Ref(), "webhooks["+webhook+"].clientConfig", "The webhook %s of %s %s has failurePolicy Fail, and cannot be called at %s: %s",
		webhook, configuration.Kind, configuration.Name, cmp.Or(address, "its address"), failure)
}

func (q *inquiry) explainPolicy(_ context.Context, named []string) {
	q.reportRefused("", "ValidatingAdmissionPolicy %s, by its binding %s, denies the request: %s", named[1], named[2], named[3])
}
