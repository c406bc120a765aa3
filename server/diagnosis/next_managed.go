package diagnosis

import (
	"slices"
	"strconv"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
)

// suggestRevert undoes the change through the manager, which would overwrite a kubectl rollout undo. applied is the object that it applies.
func (q *inquiry) suggestRevert(manager *client.Manager, applied assess.Ref) {
	kind := strings.ToLower(manager.Kind)
	byHand := slices.ContainsFunc([]string{"kubectl-edit", "kubectl-patch", "kubectl-set"}, func(tool string) bool { return strings.HasPrefix(q.Change.By, tool) })
	const reapply = "The change was made by hand. Apply what is in Git again"
	switch manager.Group {
	case helmGroup:
		failing, _ := strconv.Atoi(q.Change.Revision)
		if good, _ := strconv.Atoi(q.Change.LastGood); !byHand && failing == good+1 {
			q.suggestAbout("Go back to the previous Helm release", "helm rollback", manager.Name, manager.Namespace)
		}
		q.suggestAbout("Find the last release that worked, and give its number to helm rollback", "helm history", manager.Name, manager.Namespace)
	case argoGroup:
		if byHand {
			q.suggestAbout(reapply, "argocd app sync", applicationName(manager.Ref), "")
			return
		}
		q.suggestSource("Revert the change", manager, applied)
		q.suggestAbout("In an emergency, turn off automatic sync, which forbids a rollback", "argocd app set", applicationName(manager.Ref), "", "--sync-policy", "none")
		q.suggestAbout("Then go back to the previous sync", "argocd app rollback", applicationName(manager.Ref), "")
	default:
		if byHand {
			var flags []string
			if manager.Group == fluxHelmGroup { // which otherwise leaves a release alone while its chart and values are the same
				flags = []string{"--force"}
			}
			q.suggestAbout(reapply, "flux reconcile "+kind, manager.Name, manager.Namespace, flags...)
			return
		}
		q.suggestSource("Revert the change", manager, applied)
		q.suggestAbout("In an emergency, suspend Flux, so that it does not overwrite a fix made by hand", "flux suspend "+kind, manager.Name, manager.Namespace)
	}
}

// suggestSource says to do something where the manager gets an object from, with a command that shows where that is.
func (q *inquiry) suggestSource(action string, manager *client.Manager, applied assess.Ref) {
	if manager.Group == helmGroup {
		q.suggestAbout(action+" in the chart or the values of Helm release "+manager.Name+", and upgrade it", "helm get values", manager.Name, manager.Namespace)
		return
	}
	why := action + " in Git: " + assess.NameOf(manager.Ref) + " applies it"
	if manager.Source != "" {
		why += " from " + manager.Source
	}
	if manager.Group == argoGroup {
		q.suggestAbout(why, "argocd app history", applicationName(manager.Ref), "")
	} else {
		q.suggestAbout(why, "flux trace", kindAndName(applied), applied.Namespace)
	}
}

// suggestForManager is for a Flux object or an Argo CD Application that fails itself.
func (q *inquiry) suggestForManager(obj *assess.Object) {
	switch ref := obj.Ref(); {
	case ref.Group == argoGroup && ref.Kind == "Application":
		q.suggestAbout("See its conditions, and which of its resources fail", "argocd app get", applicationName(ref), "")
	case ref.Group == fluxKustomizeGroup || ref.Group == fluxHelmGroup || ref.Group == fluxSourceGroup:
		q.suggestAbout("See what Flux has tried, and why it failed", "flux events --for", ref.Kind+"/"+ref.Name, ref.Namespace)
		if q.Graph.Relative(ref).Traits.Has(assess.Terminating) {
			return
		}
		const retry = "Once the cause is fixed, try again at once"
		switch ref.Kind {
		case "Kustomization":
			q.suggestAbout(retry, "flux reconcile kustomization", ref.Name, ref.Namespace, "--with-source")
		case "HelmRelease": // which does nothing more once its retries are used up
			q.suggestAbout(retry, "flux reconcile helmrelease", ref.Name, ref.Namespace, "--reset")
		}
	}
}

// applicationName is as the argocd command takes it.
func applicationName(ref assess.Ref) string {
	return strings.TrimPrefix(ref.Namespace+"/"+ref.Name, "/")
}
