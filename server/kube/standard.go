package kube

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

// standardKinds has each group of client-go's scheme, with its kinds at v1. A test keeps the two the
// same, since the scheme itself would link every Kubernetes type into the program.
var standardKinds = map[string]string{
	"": `Binding ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node PersistentVolume PersistentVolumeClaim
		Pod PodTemplate RangeAllocation ReplicationController ResourceQuota Secret Service ServiceAccount`,
	"admissionregistration.k8s.io": `MutatingAdmissionPolicy MutatingAdmissionPolicyBinding MutatingWebhookConfiguration
		ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding ValidatingWebhookConfiguration`,
	"apps":                         "ControllerRevision DaemonSet Deployment ReplicaSet StatefulSet",
	"authentication.k8s.io":        "SelfSubjectReview TokenRequest TokenReview",
	"authorization.k8s.io":         "LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview",
	"autoscaling":                  "HorizontalPodAutoscaler Scale",
	"batch":                        "CronJob Job",
	"certificates.k8s.io":          "CertificateSigningRequest ClusterTrustBundle PodCertificateRequest",
	"coordination.k8s.io":          "Lease",
	"discovery.k8s.io":             "EndpointSlice",
	"events.k8s.io":                "Event",
	"extensions":                   "",
	"flowcontrol.apiserver.k8s.io": "FlowSchema PriorityLevelConfiguration",
	"internal.apiserver.k8s.io":    "",
	"lifecycle.k8s.io":             "",
	"networking.k8s.io":            "IPAddress Ingress IngressClass NetworkPolicy ServiceCIDR",
	"node.k8s.io":                  "RuntimeClass",
	"policy":                       "Eviction PodDisruptionBudget",
	"rbac.authorization.k8s.io":    "ClusterRole ClusterRoleBinding Role RoleBinding",
	"resource.k8s.io":              "DeviceClass DeviceTaintRule ResourceClaim ResourceClaimTemplate ResourceSlice",
	"scheduling.k8s.io":            "PriorityClass",
	"storage.k8s.io":               "CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment VolumeAttributesClass",
	"storagemigration.k8s.io":      "StorageVersionMigration",
}

// IsStandardGroup is false for the groups that CRDs and aggregated APIs add.
func IsStandardGroup(group string) bool {
	_, found := standardKinds[group]
	return found
}

// StandardKinds gives the kinds that any cluster has, in no order.
func StandardKinds() (kinds []schema.GroupVersionKind) {
	for group, names := range standardKinds {
		for name := range strings.FieldsSeq(names) {
			kinds = append(kinds, schema.GroupVersionKind{Group: group, Version: "v1", Kind: name})
		}
	}
	return kinds
}
