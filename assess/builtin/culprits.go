package builtin

import (
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/vitals/vitals/assess"
)

var (
	// registryDown is how runtimes say that a host cannot be reached or is overloaded.
	registryDown = regexp.MustCompile(`(?i)dial tcp|connection (refused|reset)|no such host|i/o timeout|handshake timeout|deadline exceeded|` +
		`Client\.Timeout|server misbehaving|: (unexpected )?EOF|x509:|HTTP response to HTTPS|toomanyrequests|too many requests|` +
		`\b50[0234] \(?(Internal|Bad Gateway|Service (Temporarily )?Unavailable|Gateway Time)`)
	// mirrors is where CRI-O says what its mirrors answered, before it says what the registry did.
	mirrors = regexp.MustCompile(`(?s)\(Mirrors also failed: .*\]\): `)
	// nodeFault is how a kubelet says that its own runtime or disk is at fault.
	nodeFault = regexp.MustCompile(`no space left on device|dial unix|read-only file system.*/var/lib/(containerd|containers|kubelet)`)
	// podFault is in a sandbox's failure that the pod's own spec causes.
	podFault = regexp.MustCompile(`(?i)network-?attachment-?definition|no runtime for|RuntimeClass|runtime handler|sysctl|hostname|FQDN|` +
		`memory limit too low|seccomp|apparmor|address already in use`)
)

// IsPodsOwnFault reports whether a pod's spec, and not its Node, is why its sandbox failed with a message.
func IsPodsOwnFault(message string) bool { return podFault.MatchString(message) }

// blamingPull is for a container whose image cannot be pulled. A wrong tag or credential has no culprit.
func (c container) blamingPull(health assess.Health, image string) assess.Health {
	switch why := PullFailure(image, c.waitingMessage, c.pod.Created(), c.pod.env.Warnings); {
	case IsNodeFault(why):
		return blamingNode(c.pod, health)
	case IsRegistryDown(why):
		health.Culprits = assess.Culprit(assess.Registry, RegistryOf(image))
	}
	return health
}

// PullFailure says why an image cannot be pulled, by its container's waiting message or else its pod's Events. It is "" if neither tells.
func PullFailure(image, waitingMessage string, podCreated time.Time, warnings func() []assess.Event) string {
	why := tidy(waitingMessage)
	if why == "" { // before Kubernetes 1.32, only an Event says why it backs off
		prefix := "Failed to pull image \"" + image + "\""
		event, _ := assess.LatestEvent(warnings(), podCreated, func(event assess.Event) bool { return strings.HasPrefix(event.Message, prefix) })
		why = tidy(strings.TrimPrefix(event.Message, prefix+": "))
	}
	return mirrors.ReplaceAllString(why, "")
}

// IsRegistryDown reports whether a [PullFailure] says that the registry cannot be reached or is overloaded.
func IsRegistryDown(why string) bool { return registryDown.MatchString(why) }

// IsNodeFault reports whether a kubelet's message blames its own runtime or disk.
func IsNodeFault(message string) bool { return nodeFault.MatchString(message) }

// RegistryOf gives the host in an image's name.
func RegistryOf(image string) string {
	if host, _, hasPath := strings.Cut(image, "/"); hasPath && (strings.ContainsAny(host, ".:") || host == "localhost") {
		return strings.ToLower(host)
	}
	return "docker.io"
}

// blamingNode is for a pod that its Node keeps from starting. That explains it if the Node says that it is
// unwell, or once other workloads fail there too.
func blamingNode(pod *object, health assess.Health) assess.Health {
	health.DependsOn = refs(assess.Ref{Kind: kindNode, Name: pod.spec.get("nodeName").text()})
	health.Culprits = health.DependsOn
	return health
}

// The labels that name a Node's pool and its zone.
var (
	poolLabels = []string{
		"karpenter.sh/nodepool", "eks.amazonaws.com/nodegroup", "alpha.eksctl.io/nodegroup-name", "cloud.google.com/gke-nodepool",
		"kubernetes.azure.com/agentpool", "agentpool", "kops.k8s.io/instancegroup", "doks.digitalocean.com/node-pool",
		"worker.gardener.cloud/pool", "k8s.scaleway.com/pool-name", "lke.linode.com/pool-id", "hcloud/node-group",
		"ibm-cloud.kubernetes.io/worker-pool-name", "hypershift.openshift.io/nodePool", "node.kubernetes.io/pool", "nodepool", "node-pool", "pool",
	}
	zoneLabels = []string{"topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone"}
)

// IsPoolLabel reports whether a Node's label names its pool.
func IsPoolLabel(key string) bool { return slices.Contains(poolLabels, key) }

// groupsOf gives a Node's pool, and then its zone.
func groupsOf(node *object) (groups assess.Refs) {
	for _, keys := range [][]string{poolLabels, zoneLabels} {
		for _, key := range keys {
			if name := node.Label(key); name != "" {
				groups += assess.Culprit(assess.NodeGroup, name)
				break
			}
		}
	}
	return groups
}
