package diagnosis

import (
	"cmp"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/internal/text"
)

var (
	lackedEnvKey    = text.LazyRegexp(`find key (\S+) in `)
	lackedVolumeKey = text.LazyRegexp(`non-existent (secret|config) key: (\S+)`)
	failedVolume    = text.LazyRegexp(`(?s)(?:failed|error) for volume "([^"]+)" ?:? (.*)`)
)

// findMissingReference is for a container whose environment comes from a Secret, a ConfigMap or a key that is not there.
func (q *inquiry) findMissingReference(c container) bool {
	reason, message := c.waiting()
	lacked, found := builtin.Lacked(q.pod.Namespace, message)
	if reason != "CreateContainerConfigError" || !found {
		return false
	}
	var key string
	if named := lackedEnvKey().FindStringSubmatch(message); named != nil {
		key = named[1]
	}
	source := map[string]string{"Secret": "secret", "ConfigMap": "configMap"}[lacked.Kind]
	needs := func(ref gjson.Result) bool { return ref.Get("name").Str == lacked.Name && !ref.Get("optional").Bool() }
	for _, env := range c.spec.Get("env").ForEach {
		name, ref := env.Get("name").Str, env.Get("valueFrom."+source+"KeyRef")
		if needs(ref) && (key == "" || ref.Get("key").Str == key) {
			q.reportLacked(c.field("env["+name+"].valueFrom."+source+"KeyRef"), "The env "+name+" of "+c.String(), lacked, key)
			return true
		}
	}
	for i, from := range c.spec.Get("envFrom").ForEach {
		if needs(from.Get(source + "Ref")) {
			q.reportLacked(c.field("envFrom["+i.String()+"]."+source+"Ref"), "The envFrom of "+c.String(), lacked, "")
			return true
		}
	}
	return false
}

// reportLacked is for a Secret or a ConfigMap that does not exist or, with a key, lacks that.
func (q *inquiry) reportLacked(field, user string, lacked assess.Ref, key string) {
	if key == "" {
		q.reportOfPod(field, "%s needs the %s %s, which does not exist in namespace %s", user, lacked.Kind, lacked.Name, lacked.Namespace)
		q.suggestCreating(lacked.Kind, lacked.Name)
		return
	}
	q.reportOfPod(field, "%s needs the key %s, which the %s %s does not have", user, key, lacked.Kind, lacked.Name)
	q.kubectl("See which keys it has", "describe", lacked)
}

// suggestCreating gives no command that creates it, since only its team knows what it should hold.
func (q *inquiry) suggestCreating(kind, name string) {
	q.suggest("Create the "+kind+" "+name+", or use one of those that exist", "kubectl", "get", strings.ToLower(kind)+"s", "-n", q.pod.Namespace)
}

// findMountFaults gives the latest failure of each volume that a pod still waits for.
func (q *inquiry) findMountFaults() {
	if !q.awaitsSetup() {
		return
	}
	seen := map[string]bool{}
	for _, event := range q.podWarnings("FailedMount", "FailedAttachVolume", "FailedMapVolume") {
		failed := failedVolume().FindStringSubmatch(event.Message)
		if failed == nil || seen[failed[1]] || hasAny(event.Message, "failed to sync", "not registered") { // which a busy kubelet says
			continue
		}
		seen[failed[1]] = true
		if volume := q.volumeCalled(failed[1]); volume.Exists() {
			q.findMountFault(volume, failed[2])
		}
	}
}

// volumeCalled finds one of the pod's volumes by the kubelet's name for it, which for a claim is its PersistentVolume's.
func (q *inquiry) volumeCalled(name string) gjson.Result {
	for _, volume := range q.pod.Spec.Get("volumes").ForEach {
		claim := q.object(assess.Ref{Kind: kindClaim, Namespace: q.pod.Namespace, Name: volume.Get("persistentVolumeClaim.claimName").Str})
		if volume.Get("name").Str == name || claim != nil && claim.Spec.Get("volumeName").Str == name {
			return volume
		}
	}
	return gjson.Result{}
}

func (q *inquiry) findMountFault(volume gjson.Result, why string) {
	name, claim := volume.Get("name").Str, volume.Get("persistentVolumeClaim.claimName").Str
	field, user := "volumes["+name+"]", "The volume "+name
	lacked, isLacked := builtin.Lacked(q.pod.Namespace, why)
	switch key := lackedVolumeKey().FindStringSubmatch(why); {
	case isLacked:
		q.reportLacked(cmp.Or(pathWhere(volume, field, func(path string, value gjson.Result) bool {
			return value.Str == lacked.Name && path != field+".name"
		}), field), user, lacked, "")
	case key != nil && volume.Get("secret").Exists():
		q.reportLacked(field+".secret.items", user, assess.Ref{Kind: "Secret", Namespace: q.pod.Namespace, Name: volume.Get("secret.secretName").Str}, key[2])
	case key != nil && volume.Get("configMap").Exists():
		q.reportLacked(field+".configMap.items", user, assess.Ref{Kind: "ConfigMap", Namespace: q.pod.Namespace, Name: volume.Get("configMap.name").Str}, key[2])
	case hasAny(why, "hostpath type check failed"):
		q.reportOfPod(field+".hostPath", "%s needs the hostPath %s to be a %s, and on its Node it is not", user, volume.Get("hostPath.path"), volume.Get("hostPath.type"))
	case claim != "" && hasAny(why, "already used by", "already exclusively attached"):
		q.reportAttachedElsewhere(field+".persistentVolumeClaim", claim, why)
	case claim != "":
		q.reportOfPod(field+".persistentVolumeClaim", "%s, from the claim %s, cannot be mounted: %s", user, claim, why)
	default:
		q.reportOfPod(field, "%s cannot be mounted: %s", user, why)
	}
}
