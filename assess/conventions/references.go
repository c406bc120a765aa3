package conventions

import (
	"cmp"
	"strings"

	"github.com/vitals/vitals/assess"
)

// secretTargets are the fields in which a kind such as VaultStaticSecret names the Secret that it makes.
var secretTargets = []string{"destination", "managedSecret", "managedSecretReference"}

// withReferences adds the Secrets that an object makes, and the object that a claim waits for.
func withReferences(obj *assess.Object, health assess.Health) assess.Health {
	fields := []string{"writeConnectionSecretToRef"}
	if strings.HasSuffix(obj.Kind, "Secret") {
		fields = secretTargets
	}
	for _, field := range fields {
		target := obj.Spec.Get(field)
		if name := cmp.Or(target.Get("name").Str, target.Get("secretName").Str); name != "" {
			namespace := cmp.Or(target.Get("namespace").Str, target.Get("secretNamespace").Str, obj.Namespace)
			health.Makes += assess.PackRefs([]assess.Ref{{Kind: "Secret", Namespace: namespace, Name: name}})
		}
	}
	if health.Reason != "Waiting" {
		return health
	}
	if bound := obj.Spec.Get("resourceRef"); bound.Get("kind").Str != "" && bound.Get("name").Str != "" {
		health.DependsOn = assess.PackRefs([]assess.Ref{{
			Group: assess.GroupOf(bound.Get("apiVersion").Str), Kind: bound.Get("kind").Str, Namespace: obj.Namespace, Name: bound.Get("name").Str,
		}})
	}
	return health
}
