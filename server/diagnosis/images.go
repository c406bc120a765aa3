package diagnosis

import (
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/internal/text"
)

var (
	// imageOrURL is cut from a registry's answer before that is read, since an image may be named with any word.
	imageOrURL       = text.LazyRegexp(`\S*/\S*`)
	unreadPullSecret = text.LazyRegexp(`image pull secrets \(([^)]+)\)`)
)

// findImageFault says why a container's image cannot be pulled.
func (q *inquiry) findImageFault(c container) bool {
	reason, message := c.waiting()
	image := c.spec.Get("image").Str
	registry := builtin.RegistryOf(image)
	cannot := func(format string, args ...any) bool {
		return q.reportOfContainer(c, "image", "The image %s of %s cannot be pulled: "+format, append([]any{image, c}, args...)...)
	}
	registryFails := func(format string, args ...any) bool {
		q.kubectl("Check the registry "+registry+", and the way to it from the pod's Node. The pod's Events show each attempt", "describe", q.pod.Ref())
		q.faultIsOutside = true
		return cannot(format, args...)
	}
	switch reason {
	case "InvalidImageName":
		return q.reportOfContainer(c, "image", "The image %q of %s is not a valid name: %s", image, c, lastClause(message))
	case "ErrImageNeverPull":
		return q.reportOfContainer(c, "imagePullPolicy", "The imagePullPolicy of %s is Never, and its Node does not have the image %s", c, image)
	case "ErrImagePull", "ImagePullBackOff", "RegistryUnavailable":
	default:
		return false
	}
	why := builtin.PullFailure(image, message, q.pod.Created(), func() []assess.Event { return q.warningsOf(c, "Failed") })
	switch answer := imageOrURL().ReplaceAllString(why, ""); {
	case builtin.IsNodeFault(why), hasAny(why, "qps exceeded"):
		return true // no setting of the pod's is at fault
	case hasAny(answer, "no match for platform", "no matching manifest for", "no image found in"):
		return cannot("it is not built for the platform of its Node")
	case hasAny(answer, "toomanyrequests", "too many requests", "rate limit"):
		return registryFails("the registry %s has reached its rate limit, and %s", registry, q.pullSecrets())
	case hasAny(answer, "no such host"):
		return cannot("DNS has no such host as the registry %s", registry)
	case hasAny(answer, "dial tcp: lookup "):
		return registryFails("the DNS lookup of the registry %s fails (%s)", registry, lastClause(why))
	case hasAny(answer, "x509:"):
		return registryFails("its Node does not trust the TLS certificate of the registry %s (%s)", registry, lastClause(why))
	case builtin.IsRegistryDown(why), reason == "RegistryUnavailable":
		return registryFails("the registry %s is unreachable (%s)", registry, lastClause(why))
	case hasAny(answer, "unauthorized", "forbidden", "denied", "authoriz", "authenticat", "no basic auth"):
		return q.findRefusedPull(c, image, hasAny(answer, "does not exist", "may not exist"))
	case hasAny(answer, "name unknown", "name_unknown", "repository not found", "repository name not known"):
		return cannot("the registry %s has no such repository", registry)
	case hasAny(answer, "not found", "manifest unknown", "manifest_unknown"):
		return cannot("it is not found in the registry %s, which has no %s for that repository", registry, versionOf(image))
	case why != "":
		return cannot("%s", why)
	}
	return cannot("no Event is left to say why, and %s", q.pullSecrets())
}

// findRefusedPull is for a registry that wants other credentials. Some answer so for a repository that they lack, too.
func (q *inquiry) findRefusedPull(c container, image string, mayNotExist bool) bool {
	refusal := "The registry " + builtin.RegistryOf(image) + " denies access to the image " + image + " of " + c.String()
	for _, event := range q.podWarnings("FailedToRetrieveImagePullSecret") {
		if named := unreadPullSecret().FindStringSubmatch(event.Message); named != nil {
			q.reportOfPod("imagePullSecrets", "%s: imagePullSecrets names %s, which is not found", refusal, named[1])
			q.suggestCreating("Secret", named[1])
			return true
		}
	}
	if mayNotExist {
		return q.reportOfContainer(c, "image", "%s: either the repository does not exist, or it needs credentials and %s", refusal, q.pullSecrets())
	}
	q.reportOfPod("imagePullSecrets", "%s: it needs credentials that it accepts, and %s", refusal, q.pullSecrets())
	return true
}

// pullSecrets says which the pod has. They include its ServiceAccount's.
func (q *inquiry) pullSecrets() string {
	var names []string
	for _, secret := range q.pod.Spec.Get("imagePullSecrets").ForEach {
		names = append(names, secret.Get("name").Str)
	}
	if len(names) == 0 {
		return "the pod has no imagePullSecrets"
	}
	return "the pod's imagePullSecrets has only " + strings.Join(names, ", ")
}

// versionOf is as in "tag 1.2".
func versionOf(image string) string {
	if strings.Contains(image, "@") {
		return "such digest"
	}
	if _, tag, found := strings.Cut(image[strings.LastIndex(image, "/")+1:], ":"); found {
		return "tag " + tag
	}
	return "tag latest"
}

// lastClause gives the innermost of a chain of wrapped errors.
func lastClause(message string) string {
	clauses := strings.Split(strings.TrimSpace(message), ": ")
	return clauses[len(clauses)-1]
}
