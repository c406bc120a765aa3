package diagnosis

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/manifest"
	"github.com/vitals/vitals/test/scene"
)

const (
	byFlux        = `metadata: {labels: {kustomize.toolkit.fluxcd.io/name: apps, kustomize.toolkit.fluxcd.io/namespace: flux-system}}`
	byFluxRelease = `metadata: {labels: {helm.toolkit.fluxcd.io/name: site, helm.toolkit.fluxcd.io/namespace: flux-system}}`
	byHelm        = `metadata: {annotations: {meta.helm.sh/release-name: site, meta.helm.sh/release-namespace: shop}}`
	byArgo        = `metadata: {annotations: {argocd.argoproj.io/tracking-id: "site:apps/Deployment:shop/web"}}`
)

func TestTheStepsFitWhatManagesTheWorkload(t *testing.T) {
	const logs = "kubectl logs web-2-0 -n shop -c app --previous"
	cache := scene.New("example.com/v1", "Cache", "main")
	for name, test := range map[string]struct {
		objects []scene.Object
		writer  string
		want    []string
	}{
		"nothing":                {badDeploy(deploying()), "", []string{"kubectl rollout undo deployment/web -n shop --to-revision=1", logs}},
		"Flux":                   {badDeploy(deploying().With(byFlux)), "", []string{"flux trace deployment/web -n shop", "flux suspend kustomization apps -n flux-system", logs}},
		"Flux with Helm":         {badDeploy(deploying().With(byHelm).With(byFluxRelease)), "", []string{"flux trace deployment/web -n shop", "flux suspend helmrelease site -n flux-system", logs}},
		"Flux, but for an edit":  {badDeploy(deploying().With(byFlux)), "kubectl-edit", []string{"flux reconcile kustomization apps -n flux-system", logs}},
		"Helm":                   {badDeploy(deploying().With(byHelm)), "helm", []string{"helm rollback site -n shop", "helm history site -n shop", logs}},
		"Helm, but for an edit":  {badDeploy(deploying().With(byHelm)), "kubectl-set", []string{"helm history site -n shop", logs}},
		"a release like a flag":  {badDeploy(deploying().With(byHelm).With(`metadata: {annotations: {meta.helm.sh/release-name: --no-hooks}}`)), "", []string{logs}},
		"Argo CD":                {badDeploy(deploying().With(byArgo)), "", []string{"argocd app history site", "argocd app set site --sync-policy none", "argocd app rollback site", logs}},
		"an operator":            {append(badDeploy(deploying().OwnedBy(cache)), cache), "", []string{"kubectl edit cache.example.com/main -n shop", logs}},
		"an unwatched operator":  {badDeploy(deploying().OwnedBy(cache)), "", []string{"kubectl edit cache.example.com/main -n shop", logs}},
		"a wedged StatefulSet":   {database("a"), "", []string{"kubectl delete pod/db-1 -n shop", "kubectl logs db-1 -n shop -c app --previous"}},
		"a dead Node":            {[]scene.Object{scene.Node("node-1", "Unknown"), servingPod().Unheard()}, "", []string{"kubectl describe node/node-1"}},
		"a run that just ended":  {[]scene.Object{servingPod().Failed("")}, "", []string{"kubectl logs web -n shop -c app"}},
		"a workload that's well": {sceneOf(scene.Workload("Deployment", "web", "web", 1, 1), revisionOf(1, "24h", "image: a"), revisionOf(2, "8m", "image: b", servingPod())), "", nil},
	} {
		t.Run(name, func(t *testing.T) {
			var got []string
			for _, step := range diagnoseWritten(t, FullAccess(), map[string][]manifest.Writer{"web": {wrote(test.writer, 8*time.Minute)}}, test.objects).Next {
				got = append(got, step.Command)
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got  %q\nwant %q", got, test.want)
			}
		})
	}
}

func TestOnlyASettingIsToBeEdited(t *testing.T) {
	const probed = `containers: [{name: app, readinessProbe: {httpGet: {port: 8080}}}]`
	web := scene.Workload("Deployment", "web", "web", 1, 0).With(`spec: {template: {spec: {%s}}}`, probed)
	set := scene.Workload("ReplicaSet", "web-a", "web", 1, 0).OwnedBy(web)
	pod := scene.Pod("web-a-1", "web").OwnedBy(set).With(`spec: {%s}`, probed).Container("False", "30m", `state: {running: {startedAt: 30m ago}}`)
	for status, want := range map[string]string{"404": "kubectl edit deployment/web", "503": "kubectl logs web-a-1"} {
		got := diagnose(t, FullAccess(), append(warned(pod, "Unhealthy", "Readiness probe failed: HTTP probe failed with statuscode: "+status), web, set)...)
		if len(got.Findings) != 1 || !strings.HasPrefix(got.Next[0].Command, want) {
			t.Errorf("for %s, got %+v", status, got)
		}
	}
}

func TestAnImageIsToBeEditedOnlyIfItsRegistryWorks(t *testing.T) {
	web := scene.Workload("Deployment", "web", "web", 1, 0)
	set := scene.Workload("ReplicaSet", "web-a", "web", 1, 0).OwnedBy(web)
	for why, wantEdit := range map[string]bool{"registry.example/app:1: not found": true, "dial tcp 192.0.2.1:443: i/o timeout": false} {
		got := diagnose(t, FullAccess(), web, set, scene.Pod("web-a-1", "web").OwnedBy(set).Waiting("ErrImagePull", why, "10m"))
		if len(got.Findings) != 1 || len(got.Next) != 1 || strings.HasPrefix(got.Next[0].Command, "kubectl edit") != wantEdit {
			t.Errorf("for %s, got %+v", why, got)
		}
	}
}

func TestTheManagerAndItsSource(t *testing.T) {
	const inFlux = `metadata: {namespace: flux-system}, `
	managers := []scene.Object{
		scene.New("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "apps").With(inFlux + `spec: {path: ./shop, sourceRef: {kind: GitRepository, name: fleet}}`),
		scene.New("source.toolkit.fluxcd.io/v1", "GitRepository", "fleet").With(inFlux + `spec: {url: "https://s3cret@git.example/fleet?key=s3cret"}`),
		scene.New("helm.toolkit.fluxcd.io/v2", "HelmRelease", "site").With(inFlux + `spec: {chart: {spec: {chart: web, sourceRef: {kind: HelmRepository, name: charts}}}}`),
		scene.New("argoproj.io/v1alpha1", "Application", "site").With(`metadata: {namespace: argocd}, spec: {source: {repoURL: "git@git.example:fleet", path: shop}},
			status: {resources: [{group: apps, kind: Deployment, namespace: shop, name: web}]}`),
	}
	for _, test := range []struct{ marks, want, wantForTeam string }{
		{byFlux, "Kustomization flux-system/apps https://git.example/fleet, path ./shop", "Kustomization flux-system/apps"},
		{byFluxRelease, "HelmRelease flux-system/site HelmRepository flux-system/charts, chart web", "HelmRelease flux-system/site"},
		{byHelm, "Release shop/site", "Release shop/site"},
		{byArgo, "Application argocd/site git.example:fleet, path shop", "Application site"},
		{strings.Replace(byArgo, "site", "team_site", 1), "Application team/site", "Application team/site"},
		{strings.Replace(byArgo, "shop/web", "shop/other", 1), "", ""},
		{`metadata: {labels: {app.kubernetes.io/instance: site}}`, "Application argocd/site git.example:fleet, path shop", "Application site"},
		{`metadata: {labels: {app.kubernetes.io/instance: other}}`, "", ""},
	} {
		c := clusterOf(append(badDeploy(deploying().With("%s", test.marks)), managers...)...)
		managerText := func(access Access) string {
			manager := c.Diagnose(t.Context(), assess.Ref{Kind: "Pod", Namespace: scene.Namespace, Name: "web-2-0"}, access, now).ManagedBy
			if manager == nil {
				return ""
			}
			return strings.TrimSpace(assess.NameOf(manager.Ref) + " " + manager.Source)
		}
		if got, forTeam := managerText(FullAccess()), managerText(Access{}); got != test.want || forTeam != test.wantForTeam {
			t.Errorf("with %s, got %q, and %q for a team", test.marks, got, forTeam)
		}
	}
}
