package cluster

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/vitals/vitals/customizations"
)

const (
	holds = "Its objects can hold "
	busy  = "It has no health, and its objects are many or change often"
)

// omitted is the kinds that Vitals neither watches nor asks the right to, unless the administrator
// names them. A key is a glob as in a rule, and its value says why.
//
// A kind is here for its credentials if its operator writes one into it, or if carrying one is part
// of its purpose. A kind that runs a workload is not, even if it can take a literal in place of a Secret,
// as a Pod's env can.
var omitted = map[string]string{
	"acid.zalan.do/OperatorConfiguration":                                   holds + "the keys to backup storage",
	"actions.github.com/EphemeralRunner":                                    holds + "a runner's credentials",
	"actions.summerwind.dev/Runner":                                         holds + "tokens for registering a runner",
	"apps.kruise.io/ResourceDistribution":                                   holds + "whole Secrets",
	"bootstrap.cluster.x-k8s.io/*":                                          holds + "tokens and keys for joining a cluster",
	"clickhouse.altinity.com/ClickHouseOperatorConfiguration":               holds + "passwords",
	"clustersecret.io/ClusterSecret":                                        holds + "whole Secrets",
	"compute.cnrm.cloud.google.com/ComputeSSLCertificate":                   holds + "private keys",
	"dex.coreos.com/*":                                                      holds + "signing keys, tokens and password hashes",
	"enterprise.gloo.solo.io/AuthConfig":                                    holds + "password hashes",
	"flagger.app/AlertProvider":                                             holds + "secret webhook URLs",
	"fleet.cattle.io/{ClusterRegistration,Content}":                         holds + "registration secrets and whole Secrets",
	"generators.external-secrets.io/{Fake,GeneratorState}":                  holds + "secret values",
	"gloo.solo.io/Settings":                                                 holds + "tokens for Vault and Consul",
	"grafana.integreatly.org/Grafana{ContactPoint,Datasource}":              holds + "passwords, tokens and secret webhook URLs",
	"iam.cnrm.cloud.google.com/IAMServiceAccountKey":                        holds + "private keys",
	"iap.cnrm.cloud.google.com/IAPIdentityAwareProxyClient":                 holds + "client secrets",
	"infrastructure.cluster.x-k8s.io/BootstrapKubeconfig":                   holds + "tokens for joining a cluster",
	"k8s.keycloak.org/KeycloakRealmImport":                                  holds + "passwords, client secrets and signing keys",
	"keda.sh/*TriggerAuthentication":                                        holds + "Vault tokens",
	"*keycloak.org/Keycloak{Client,Realm,User}":                             holds + "passwords and client secrets",
	"kyverno.io/{Generate,Update}Request":                                   holds + "a copy of any object, Secrets included",
	"management.cattle.io/{AuthConfig,ClusterRegistrationToken,Token,User}": holds + "tokens and password hashes",
	"metallb.io/BGPPeer":                                                    holds + "passwords",
	"notification.toolkit.fluxcd.io/Provider":                               holds + "secret webhook URLs",
	"oauth.openshift.io/*":                                                  holds + "tokens and client secrets",
	"ocs.openshift.io/StorageClusterPeer":                                   holds + "onboarding tokens",
	"operator.victoriametrics.com/VMUser":                                   holds + "passwords and tokens",
	"route.openshift.io/Route":                                              holds + "private TLS keys",
	"secretmanager.cnrm.cloud.google.com/SecretManagerSecretVersion":        holds + "secret values",
	"sql.cnrm.cloud.google.com/SQL{SSLCert,User}":                           holds + "private keys and passwords",
	"storage.cnrm.cloud.google.com/StorageHMACKey":                          holds + "secret keys",
	"v1.edp.epam.com/KeycloakRealmUser":                                     holds + "passwords",
	"velero.io/DownloadRequest":                                             holds + "signed URLs to backups",
	"work.open-cluster-management.io/ManifestWork":                          holds + "whole Secrets",

	"*/ProviderConfigUsage":                                   busy,
	"apps.kruise.io/Node{Image,PodProbe}":                     busy,
	"aquasecurity.github.io/*Report":                          busy,
	"argoproj.io/Workflow{ArtifactGCTask,TaskResult,TaskSet}": busy,
	"autoscaling.k8s.io/VerticalPodAutoscalerCheckpoint":      busy,
	"cilium.io/Cilium{Endpoint,EndpointSlice,Identity,Node}":  busy,
	"kyverno.io/*{Report,ReportChangeRequest}":                busy,
	"metallb.io/Service{BGP,L2}Status":                        busy,
	"networking.k8s.aws/PolicyEndpoint":                       busy,
	"openreports.io/*":                                        busy,
	"*projectcalico.org/{BlockAffinity,IPAMBlock,IPAMHandle}": busy,
	"reports.kyverno.io/*":                                    busy,
	"secrets-store.csi.x-k8s.io/SecretProviderClassPodStatus": busy,
	"spdx.softwarecomposition.kubescape.io/*":                 busy,
	"status.gatekeeper.sh/*":                                  busy,
	"vpcresources.k8s.aws/CNINode":                            busy,
	"wgpolicyk8s.io/*":                                        busy,
}

// OmittedKeys gives the globs of the kinds that are left out by default.
func OmittedKeys() iter.Seq[string] { return maps.Keys(omitted) }

type omission struct {
	matches func(customizations.Kind) bool
	cause   string
}

var omissions = sync.OnceValue(func() (all []omission) {
	for _, key := range slices.Sorted(OmittedKeys()) {
		matches, err := customizations.Matcher(key)
		if err != nil {
			panic(fmt.Errorf("%s: %w", key, err)) // the keys are constants
		}
		all = append(all, omission{matches, omitted[key]})
	}
	return all
})

// Omits says why a kind is left out of a cluster's watch, or gives "" if it is not. A wildcard
// brings no kind back, since whoever wrote it may not have had that kind in mind.
func (s Selection) Omits(kind customizations.Kind, resource string) (cause string) {
	if resource == "" { // the kind's API is down, so discovery could not say
		resource = strings.ToLower(kind.Kind) + "s"
	}
	if s.named[kind.String()] || s.named[kind.Group+"/"+resource] {
		return ""
	}
	for _, o := range omissions() {
		if o.matches(kind) {
			return o.cause
		}
	}
	return ""
}
