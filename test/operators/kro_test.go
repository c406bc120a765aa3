//go:build operators

package operators

import (
	"fmt"
	"strings"
	"testing"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/test/kubelet"
)

// definition gives kro a kind whose spec is an image. Definitions have no namespace, so each scene has kinds of its own.
func definition(kind string, resources ...string) string {
	return fmt.Sprintf(`{
  apiVersion: kro.run/v1alpha1, kind: ResourceGraphDefinition, metadata: {name: %s},
  spec: {schema: {apiVersion: v1alpha1, kind: %s, spec: {image: string}}, resources: [%s]}}`,
		strings.ToLower(kind), kind, strings.Join(resources, ", "))
}

func instance(kind, image string) string {
	return fmt.Sprintf(`{apiVersion: kro.run/v1alpha1, kind: %s, metadata: {name: web}, spec: {image: %q}}`, kind, image)
}

// These are resources of a definition. kro calls the first one ready as soon as it exists.
var (
	uncheckedDeployment = fmt.Sprintf(`{id: web, template: %s}`, deployment("${schema.spec.image}"))
	checkedDeployment   = fmt.Sprintf(`{id: web, template: %s, readyWhen: ["${web.status.availableReplicas == 1}"]}`, deployment("${schema.spec.image}"))
)

func (st *stage) playKro(t *testing.T) {
	st.play(t, "kro-life-cycle", testKroLifeCycle)
	for name, f := range map[string]struct{ kind, resource, image, object, cause string }{
		"kro-crash":            {"Unchecked", uncheckedDeployment, kubelet.CrashImage, "Deployment/web", crashCause},
		"kro-crash-ready-when": {"Checked", checkedDeployment, kubelet.CrashImage, "Deployment/web", crashCause},
		"kro-invalid-manifest": {"Invalid", checkedDeployment, "", "Invalid/web", "image: Required value"},
	} {
		st.play(t, name, func(s *scene) {
			s.wait(s.apply(definition(f.kind, f.resource))).wantPass()
			s.wantFault(s.apply(instance(f.kind, f.image)), f.object, f.cause)
		})
	}
}

// testKroLifeCycle has a Site, which is made of a WebApp, which reads a ConfigMap.
func testKroLifeCycle(s *scene) {
	const settings = `{apiVersion: v1, kind: ConfigMap, metadata: {name: settings}}`
	outer := s.apply(definition("Site", fmt.Sprintf(`{id: app, template: %s, readyWhen: ["${app.status.state == 'ACTIVE'}"]}`,
		instance("WebApp", "${schema.spec.image}"))))
	wait := s.wait(outer)
	inner := s.applyLate(definition("WebApp", "{id: settings, externalRef: "+settings+"}", checkedDeployment))
	wait.wantPass()

	site := s.apply(instance("Site", webImage(1)))
	wait = s.wait(site)
	configMap := s.applyLate(settings)
	wait.wantPass()
	s.wantServing(webImage(1))
	s.rest()

	s.wait(s.apply(instance("Site", webImage(2)))).wantPass()
	s.wantServing(webImage(2))
	s.await("Site/web", assess.Healthy, "")
	s.endLifeCycle(site, configMap, outer, inner)
}
