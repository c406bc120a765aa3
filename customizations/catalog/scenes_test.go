package catalog_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/internal/inspect"
	"github.com/vitals/vitals/server/cluster"
	"github.com/vitals/vitals/test/scene"
)

// subjectsOf gives the Kind/name of each incident among the objects, as `vitals status --from` finds them.
func subjectsOf(t *testing.T, objects []scene.Object) (subjects []string) {
	t.Helper()
	now, file := at(12, 0), filepath.Join(t.TempDir(), "objects.json")
	var dump strings.Builder
	for _, obj := range scene.At(now, objects...) {
		dump.WriteString(obj.JSON() + "\n")
	}
	if err := os.WriteFile(file, []byte(dump.String()), 0o600); err != nil {
		t.Fatal(err)
	}
	options := cluster.Options{Once: true, StuckAfter: 10 * time.Minute, Now: func() time.Time { return now }}
	local, err := inspect.NewLocal([]cluster.Config{{Files: []string{file}}}, options, nil)
	if err != nil {
		t.Fatal(err)
	}
	view, err := local.Look(t.Context(), inspect.Scope{All: true})
	if err != nil {
		t.Fatal(err)
	}
	incidents, err := view.Incidents(t.Context(), inspect.Filter{})
	if err != nil {
		t.Fatal(err)
	}
	for _, incident := range incidents {
		subjects = append(subjects, incident.Subject.Kind+"/"+incident.Subject.Name)
	}
	slices.Sort(subjects)
	return subjects
}

// reporting gives an object one condition, which has held for an hour.
func reporting(o scene.Object, condition, status, reason, message string) scene.Object {
	return o.With(`status: {conditions: [{type: %s, status: %q, reason: %s, message: %q, lastTransitionTime: 1h ago}]}`, condition, status, reason, message)
}

func unready(o scene.Object, reason, message string) scene.Object {
	return reporting(o, "Ready", "False", reason, message)
}

// deployed is a Deployment of one pod, with its ReplicaSet.
func deployed(namespace, name string, pod scene.Object) []scene.Object {
	deployment := scene.Workload("Deployment", name, name, 1, 0)
	replicaSet := scene.Workload("ReplicaSet", name+"-1", name, 1, 0).OwnedBy(deployment)
	all := []scene.Object{deployment, replicaSet, pod.OwnedBy(replicaSet)}
	for i, o := range all {
		all[i] = o.With(`metadata: {namespace: %s}`, namespace)
	}
	return all
}

func crashing(namespace, name string) []scene.Object {
	return deployed(namespace, name, scene.Pod(name+"-1-a", name).Crashing("Error", 1))
}

func lackingSecret(name, secret string) []scene.Object {
	return deployed(scene.Namespace, name, scene.Pod(name+"-1-a", name).Waiting("CreateContainerConfigError", `secret "`+secret+`" not found`, "1h"))
}

func TestOneCauseIsOneIncident(t *testing.T) {
	kustomization := func(name string) scene.Object {
		return scene.New("kustomize.toolkit.fluxcd.io/v1", "Kustomization", name).
			With(`spec: {interval: 10m, wait: true, sourceRef: {kind: GitRepository, name: repo, namespace: flux-system}}`)
	}
	after := func(name, other string) scene.Object {
		return unready(kustomization(name).With(`spec: {dependsOn: [{name: %s}]}`, other), "DependencyNotReady", "dependency 'shop/"+other+"' is not ready")
	}
	repository := unready(scene.New("source.toolkit.fluxcd.io/v1", "GitRepository", "repo").With(`metadata: {namespace: flux-system}`),
		"GitOperationFailed", "unable to clone: connection refused")
	checksWeb := kustomization("apps").With(`status: {inventory: {entries: [{id: shop_api_apps_Deployment}, {id: shop_web_apps_Deployment}]}}`)
	const timeout = "health check failed after 1m0s: timeout waiting for: [Deployment/shop/web status: 'InProgress']"

	store := unready(scene.New("external-secrets.io/v1", "ClusterSecretStore", "vault").With(`metadata: {namespace: null}`), "InvalidProviderConfig", "unable to create client")
	externalSecret := func(name string) scene.Object {
		return unready(scene.New("external-secrets.io/v1", "ExternalSecret", name), "SecretSyncedError", "could not get secret data from provider").
			With(`spec: {secretStoreRef: {kind: ClusterSecretStore, name: vault}, data: [{secretKey: password, remoteRef: {key: %s}}]}`, name)
	}
	everywhere := reporting(scene.New("external-secrets.io/v1", "ClusterExternalSecret", "pull").With(`metadata: {namespace: null}`), "Ready", "True", "Ready", "")

	certificate := reporting(scene.New("cert-manager.io/v1", "Certificate", "web"), "Issuing", "True", "DoesNotExist", "Issuing certificate as Secret does not exist").
		With(`spec: {secretName: web-tls, issuerRef: {name: ca}}`)
	request := func(message string) scene.Object {
		return unready(scene.New("cert-manager.io/v1", "CertificateRequest", "web-1"), "Pending", message).With(`spec: {issuerRef: {name: ca}}`).OwnedBy(certificate)
	}
	issuer := unready(scene.New("cert-manager.io/v1", "Issuer", "ca"), "ErrGetKeyPair", `Error getting keypair for CA issuer: secrets "root" not found`)
	gateway := scene.New("gateway.networking.k8s.io/v1", "Gateway", "edge").With(`spec: {listeners: [{name: https, tls: {certificateRefs: [{name: web-tls}]}}]},
		status: {listeners: [{name: https, conditions: [{type: ResolvedRefs, status: "False", reason: InvalidCertificateRef, lastTransitionTime: 1h ago}]}]}`)

	application := func(name, resource string) scene.Object {
		return scene.New("argoproj.io/v1alpha1", "Application", name).With(`metadata: {namespace: argocd}, spec: {destination: {name: in-cluster}},
			status: {reconciledAt: 1m ago, health: {status: Degraded, lastTransitionTime: 1h ago}, resources: [%s]}`, resource)
	}
	set := reporting(scene.New("argoproj.io/v1alpha1", "ApplicationSet", "shops"), "RolloutProgressing", "True", "ApplicationSetModified", "step 1").
		With(`metadata: {namespace: argocd}, status: {resources: [{group: argoproj.io, kind: Application, name: shop}]}`)
	shop := application("shop", `{group: apps, kind: Deployment, namespace: shop, name: web}`)

	database := reporting(scene.New("postgresql.cnpg.io/v1", "Cluster", "orders"), "LastBackupSucceeded", "False", "LastBackupFailed", "access denied").
		With(`status: {phase: Cluster in healthy state}`)
	backup := func(name string) scene.Object {
		return scene.New("postgresql.cnpg.io/v1", "Backup", name).With(`spec: {cluster: {name: orders}}, status: {phase: failed, error: access denied}`)
	}

	composite := unready(scene.New("platform.example.com/v1", "XDatabase", "orders-x7k2p").With(`metadata: {namespace: null}`), "Creating", "Unready resources: instance")
	instance := reporting(scene.New("rds.aws.upbound.io/v1beta1", "Instance", "orders-1").With(`metadata: {namespace: null}`), "Synced", "False", "ReconcileError", "access denied")
	claim := unready(scene.New("platform.example.com/v1", "Database", "orders"), "Waiting", "Claim is waiting for composite resource to become Ready").
		With(`spec: {writeConnectionSecretToRef: {name: db}, resourceRef: {apiVersion: platform.example.com/v1, kind: XDatabase, name: orders-x7k2p}}`)
	vaultSecret := reporting(scene.New("secrets.hashicorp.com/v1beta1", "VaultStaticSecret", "orders"), "SecretSynced", "False", "SecretSyncError", "permission denied").
		With(`spec: {destination: {name: db, create: true}}`)

	for _, test := range []struct {
		name    string
		objects []scene.Object
		want    []string
	}{
		{"a source, through dependsOn, beside a wrong path", []scene.Object{
			repository, unready(kustomization("base"), "ArtifactFailed", "Source artifact not found, retrying in 30s"), after("apps", "base"),
			unready(kustomization("typo"), "ArtifactFailed", "kustomization path not found: stat /apps: no such file or directory"),
		}, []string{"GitRepository/repo", "Kustomization/typo"}},
		{"a ring of dependsOn", []scene.Object{after("a", "b"), after("b", "a")}, []string{"Kustomization/a"}},
		{
			"a health check", append(crashing("shop", "web"), unready(checksWeb, "HealthCheckFailed", timeout), after("later", "apps")),
			[]string{"Deployment/web"},
		},
		{"a health check that is tried again", append(crashing("shop", "web"), scene.Warning(checksWeb, "HealthCheckFailed", timeout, "1h", "1m"),
			reporting(checksWeb, "Reconciling", "True", "Progressing", "Running health checks").With(`status: {lastAttemptedRevision: main,
				history: [{lastReconciled: 1m ago, lastReconciledStatus: HealthCheckFailed, metadata: {revision: main}}]}`),
		), []string{"Deployment/web"}},
		{"a crashing controller", append(crashing("flux-system", "kustomize-controller"), kustomization("new"),
			reporting(kustomization("old"), "Ready", "True", "ReconciliationSucceeded", "Applied").With(`status: {history: [{lastReconciled: 2h ago}]}`),
		), []string{"Deployment/kustomize-controller"}},
		{"a store, beside a wrong key", append(lackingSecret("web", "db"), store, externalSecret("db"), everywhere, externalSecret("pull").OwnedBy(everywhere),
			unready(scene.New("helm.toolkit.fluxcd.io/v2", "HelmRelease", "cart"), "ValuesError",
				`could not resolve Secret chart values reference 'shop/db' with key 'values.yaml': secrets "db" not found`),
			externalSecret("typo"), scene.Warning(externalSecret("typo"), "UpdateFailed", "error processing spec.data[0] (key: typo), err: Secret does not exist", "1h", "1m"),
		), []string{"ClusterSecretStore/vault", "ExternalSecret/typo"}},
		{"a sealed key pair, through an issuer to a listener", []scene.Object{
			reporting(scene.New("bitnami.com/v1alpha1", "SealedSecret", "root"), "Synced", "False", "Failed", "no key could decrypt secret"),
			issuer, certificate, request("Referenced issuer does not have a Ready status condition"), gateway,
		}, []string{"SealedSecret/root"}},
		{"an order beside a broken issuer", []scene.Object{
			issuer, certificate, request(`Waiting on certificate issuance from order shop/web-1-1: "pending"`),
		}, []string{"Certificate/web", "Issuer/ca"}},
		{
			"an app of apps", append(crashing("shop", "web"), shop, application("root", `{group: argoproj.io, kind: Application, name: shop}`)),
			[]string{"Deployment/web"},
		},
		{"a set that rolls out", append(crashing("shop", "web"), set, shop.OwnedBy(set)), []string{"Deployment/web"}},
		{"a claim with no script", append(lackingSecret("web", "db"), claim, composite, instance.OwnedBy(composite)), []string{"XDatabase/orders-x7k2p"}},
		{"a maker of Secrets with no script", append(lackingSecret("web", "db"), vaultSecret), []string{"VaultStaticSecret/orders"}},
		{"failed backups", []scene.Object{database, backup("monday"), backup("tuesday")}, []string{"Cluster/orders"}},
		{"a failed backup beside a full disk", []scene.Object{
			database.With(`status: {phase: Not enough disk space, conditions: null}`), backup("monday"),
		}, []string{"Backup/monday", "Cluster/orders"}},
	} {
		t.Run(test.name, func(t *testing.T) {
			if got := subjectsOf(t, test.objects); !slices.Equal(got, test.want) {
				t.Errorf("the incidents are %q, want %q", got, test.want)
			}
		})
	}
}

// Naming causes must not take a script past its limits, which would make the verdict Unknown.
func TestALargeInventoryStillHasACause(t *testing.T) {
	entries := strings.Repeat("{id: shop_api_apps_Deployment},", 5000) + "{id: shop_web_apps_Deployment}"
	large := unready(scene.New("kustomize.toolkit.fluxcd.io/v1", "Kustomization", "apps"), "HealthCheckFailed", "timeout waiting for: [Deployment/shop/web status: 'InProgress']").
		With(`spec: {wait: true}, status: {inventory: {entries: [%s]}}`, entries)
	if got := subjectsOf(t, append(crashing("shop", "web"), large)); !slices.Equal(got, []string{"Deployment/web"}) {
		t.Errorf("the incidents are %q", got)
	}
}
