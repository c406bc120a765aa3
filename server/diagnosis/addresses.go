package diagnosis

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/vitals/vitals/assess"
)

// An address is an env value that may name a Service.
type address struct {
	container container
	env       string
	// host is as it is written, and port may be "".
	host, port string
	// portEnv is where the port is written: in env, or in DB_PORT beside DB_HOST.
	portEnv string
	service assess.Ref
}

func (a address) String() string { return strings.TrimSuffix(a.host+":"+a.port, ":") }

var (
	// The words in an env's name that say that its value is an address to call, and those that say that it is not.
	addressWords   = []string{"addr", "host", "url", "uri", "endpoint", "server", "service", "broker", "upstream", "backend", "dsn"}
	noAddressWords = []string{"image", "listen", "bind", "advertise", "public", "external", "no_proxy"}
	// How clients say that they cannot resolve an address, and that they cannot reach it for that or any other reason.
	unresolved = []string{
		"no such host", "lookup ", "resolv", "resolution", "unknownhost", "enotfound", "eai_again", "getaddrinfo", "name or service not known", "bad address", "server misbehaving",
	}
	unreachable = append([]string{
		"unavailable", "refused", "timeout", "timed out", "unreachable", "not connect", "failed to connect", "unable to connect", "possible to connect", "error connecting",
	}, unresolved...)
)

// holdsAddress reports whether an env's value is meant as an address to call.
func holdsAddress(name, value string) bool {
	return value != "" && (strings.Contains(value, "://") || hasAny(name, addressWords...)) && !hasAny(name, noAddressWords...)
}

// parseAddress reads one item of an env's value. It finds only a host that is a name as the cluster's DNS gives to a Service.
func parseAddress(c container, env, item, namespace string) (a address, found bool) {
	a = address{container: c, env: env, portEnv: env}
	_, rest, hasScheme := strings.Cut(item, "://")
	if hasScheme {
		item, _, _ = strings.Cut(strings.TrimPrefix(rest, "/"), "/") // gRPC has dns:///host
		item = item[strings.LastIndex(item, "@")+1:]
	}
	a.host, a.port, _ = strings.Cut(strings.TrimSpace(item), ":")
	if stem, paired := strings.CutSuffix(env, "_HOST"); paired && a.port == "" && !hasScheme {
		if port := itemNamed(c.spec.Get("env"), stem+"_PORT").Get("value").Str; isPortNumber(port) {
			a.port, a.portEnv = port, stem+"_PORT"
		}
	}
	if a.port != "" && isPortNumber(a.port) || a.port == "" && (hasScheme || strings.HasSuffix(env, "HOST") || strings.HasSuffix(env, "ADDR")) {
		a.service, found = serviceAt(a.host, namespace)
	}
	return a, found
}

// serviceAt reads NAME, NAME.NAMESPACE.svc with any domain, and NAME.NAMESPACE for the pod's own.
func serviceAt(host, namespace string) (assess.Ref, bool) {
	name, domain, _ := strings.Cut(host, ".")
	service := assess.Ref{Kind: "Service", Namespace: namespace, Name: name}
	if other, rest, _ := strings.Cut(domain, "."); rest == "svc" || strings.HasPrefix(rest, "svc.cluster.local") {
		service.Namespace, domain = other, ""
	}
	isName := name != "" && name != "localhost" && name[0] >= 'a' && strings.Trim(name, "-0123456789abcdefghijklmnopqrstuvwxyz") == ""
	return service, isName && (domain == "" || domain == namespace)
}

// findWrongAddresses goes through the env of the pod in trouble or, with none, of one that the target has.
func findWrongAddresses(ctx context.Context, q *inquiry) {
	pod := q.pod
	if pod == nil && (isService(q.target.Ref()) || q.workload != nil) {
		pod = q.livePod(q.Graph.SampleSelected(q.target.Ref()))
		if pod == nil && q.workload != nil {
			pod = q.livePod(q.ownedBy(q.workload.Ref(), 2))
		}
	}
	if pod != nil {
		q.checkAddresses(ctx, pod, containersOf(pod))
	}
}

// ownedBy gives what an object owns, down to a depth, by name.
func (q *inquiry) ownedBy(owner assess.Ref, depth int) (all []assess.Relative) {
	for _, ref := range q.Graph.Edges(owner).Owned {
		if all = append(all, q.Graph.Relative(ref)); depth > 1 && !isPod(ref) {
			all = append(all, q.ownedBy(ref, depth-1)...)
		}
	}
	slices.SortFunc(all, func(a, b assess.Relative) int { return strings.Compare(a.Name, b.Name) })
	return all
}

// checkAddresses looks in a pod's env for a port that its Service lacks, and for a Service that is not there.
func (q *inquiry) checkAddresses(ctx context.Context, pod *assess.Object, containers []container) {
	for _, c := range containers {
		if c.runsOnce() && !q.isUnwell(pod.Ref()) {
			continue
		}
		for _, env := range c.spec.Get("env").ForEach {
			if name, value := env.Get("name").Str, env.Get("value").Str; holdsAddress(name, value) {
				q.checkAddressList(ctx, pod, c, name, value)
			}
		}
	}
}

func (q *inquiry) checkAddressList(ctx context.Context, pod *assess.Object, c container, env, value string) {
	for item := range strings.SplitSeq(value, ",") {
		a, found := parseAddress(c, env, item, pod.Namespace)
		if !found || !q.sees(a.service.Namespace) {
			continue
		}
		switch service, presence := q.Graph.Find(a.service); {
		case service == nil && !q.mayHaveEvidence(), pod.Spec.Get("hostAliases").Exists():
		case service != nil:
			q.checkAddressPort(pod, a, service)
			q.checkFailedCall(a, service)
		case presence == assess.Absent || a.service.Namespace != pod.Namespace:
			q.checkAddressHost(ctx, pod, a)
		}
	}
}

func (q *inquiry) checkAddressPort(pod *assess.Object, a address, service *assess.Object) {
	ports := servicePortsOf(service)
	if a.port == "" || slices.ContainsFunc(ports, func(p servicePort) bool { return p.port == a.port }) ||
		service.Spec.Get("clusterIP").Str == "None" || service.Spec.Get("type").Str == "ExternalName" { // with which any port works
		return
	}
	// A pod's own Service is how it tells others where it is, which may be by way of something else.
	if service.Namespace == pod.Namespace && slices.Contains(q.Graph.ServicesOf(pod.Namespace, pod.Name), service.Name) {
		return
	}
	caller := q.editable(pod)
	a.env = a.portEnv
	moved := slices.IndexFunc(ports, func(p servicePort) bool { return p.target == a.port })
	if moved >= 0 && !caller.LastEdit.After(service.LastEdit) && q.mayGet(caller.Ref()) {
		q.report(service.Ref(), ports[moved].field("port"), "Service %s has port %s for its targetPort %s, but %s calls it at %s, by the env %s",
			service.Name, ports[moved].port, a.port, titleOf(caller.Ref()), a, a.env)
		return
	}
	q.reportAddress(caller, a, "but Service "+service.Name+" has only "+listServicePorts(service))
}

// mayHaveEvidence is false with neither a failing pod nor a log, which alone can show that an address is called.
func (q *inquiry) mayHaveEvidence() bool { return q.pod != nil || q.access.MayReadLog != nil }

// checkAddressHost needs evidence, since well programs name hosts that they never call.
func (q *inquiry) checkAddressHost(ctx context.Context, pod *assess.Object, a address) {
	meant := assess.Ref{Kind: "Service", Namespace: pod.Namespace, Name: a.service.Name}
	if !q.Graph.Has(meant) {
		meant.Name = q.nearName(meant)
	}
	if meant.Name == "" { // as CART_SERVICE_ADDR is for cartservice
		stem := strings.ReplaceAll(strings.ToLower(a.env[:max(strings.LastIndex(a.env, "_"), 0)]), "_", "")
		for _, name := range q.Graph.Names("", "Service", pod.Namespace) {
			if strings.ReplaceAll(name, "-", "") == stem {
				meant.Name = name
			}
		}
	}
	service := q.object(meant)
	if service == nil {
		return
	}
	_, presence := q.Graph.Find(a.service)
	fails := q.pod != nil && q.Graph.Relative(pod.Ref()).Status == assess.Degraded && presence == assess.Absent && !q.hasFinding(a.container) && q.hasFailed(a.container)
	if fails || q.logShowsUnreachable(ctx, pod, a) {
		q.reportAddress(q.editable(pod), a, "but there is no such Service. The nearest is Service "+meant.Name+" in namespace "+meant.Namespace+", with "+listServicePorts(service))
	}
}

// logShowsUnreachable reports whether a container has logged that it cannot reach an address.
func (q *inquiry) logShowsUnreachable(ctx context.Context, pod *assess.Object, a address) bool {
	if q.access.MayReadLog == nil || !q.access.MayReadLog(pod.Ref()) {
		return false
	}
	ctx, cancel := context.WithTimeout(ctx, logTimeout)
	defer cancel()
	log, err := q.Reader.Log(ctx, pod.Ref(), a.container.name, false)
	if err != nil {
		return false
	}
	for line := range strings.Lines(log) {
		// Go's gRPC does not say which name it could not resolve.
		if failsToReach(line, a) || strings.Contains(line, "produced zero addresses") {
			return true
		}
	}
	return false
}

// failsToReach reports whether a line of a log names an address' host, and says that something cannot be reached.
func failsToReach(line string, a address) bool {
	isSeparator := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' }
	return strings.Contains(line, a.host) && slices.Contains(strings.FieldsFunc(line, isSeparator), a.service.Name) && hasAny(line, unreachable...)
}

func (q *inquiry) reportAddress(caller *assess.Object, a address, mismatch string) {
	field := podSpecPath(caller) + "." + a.container.field("env["+a.env+"].value")
	if q.mayGet(caller.Ref()) {
		q.report(caller.Ref(), field, "The env %s of %s points at %s, %s", a.env, a.container, a, mismatch)
	} else {
		q.report(caller.Ref(), field, "The env %s of %s points at a Service or a port that does not exist", a.env, a.container)
	}
}
