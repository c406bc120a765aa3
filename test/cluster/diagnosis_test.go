//go:build cluster

package cluster

import (
	"crypto/tls"
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/test/harness"
)

// testBadRollout has a new revision that panics, while the old one goes on serving.
func testBadRollout(s *scene) {
	const (
		probe = "readinessProbe: {grpc: {port: 9000}, periodSeconds: 5, timeoutSeconds: 30}"
		cause = "the ledger is corrupt"
		path  = "spec.template.spec.containers[app].env[MODE]"
	)
	undo := "kubectl rollout undo deployment/web -n " + s.namespace + " --to-revision=1"
	hasChange := func(d client.Diagnosis) bool {
		return d.Change != nil && d.Change.Revision == "2" && d.Change.LastGood == "1" &&
			slices.ContainsFunc(d.Change.Fields, func(f client.FieldChange) bool { return strings.HasPrefix(f.Path, path) }) &&
			len(d.Next) > 0 && d.Next[0].Command == undo
	}
	reader, viewer := s.account("reader", "pods/log"), s.account("viewer", "pods")
	s.rollOut(app{pod: pod{Image: grpcImage, Container: probe + ", env: [{name: MODE, value: serve}]"}, Replicas: 1})
	s.apply(app{pod: pod{Image: grpcImage, Container: probe + ", env: [{name: MODE, value: panic}]"}, Replicas: 1}.manifest(s.t))
	s.await(deployment, assess.Degraded, "code 2")

	awaitLine := func() {
		s.awaitDiagnosis(s.as(reader), "the panic, the change, who made it and the rollback", func(d client.Diagnosis) bool {
			return hasChange(d) && strings.HasPrefix(d.Change.By, "kubectl") && d.Log != nil && d.Log.Container == "app" && d.Log.Line == "panic: "+cause
		})
	}
	awaitLine()
	for name, caller := range map[string]client.Client{"a caller without pods/log": s.as(viewer), "the anonymous listener": s.installed.Client} {
		if d := s.awaitDiagnosis(caller, "the change", hasChange); d.Log != nil || strings.Contains(toJSON(d), cause) {
			s.t.Errorf("%s got the log: %s", name, toJSON(d))
		}
	}

	s.wantPage(page{deployment, assess.Warning, "code 2"})
	s.wantPageToSay("the change and the rollback, with no log", func(d client.Diagnosis) bool {
		return hasChange(d) && d.Log == nil && !strings.Contains(toJSON(d), cause)
	})
	awaitLine() // by now the container mostly waits, and the line is from its previous run

	s.kubectl(strings.Fields(undo)[1:]...)
	s.await(deployment, assess.Healthy, "")
}

// testWrongProbePort has a server that works, and a probe that looks for it elsewhere.
func testWrongProbePort(s *scene) {
	s.apply(app{pod: pod{Script: serve, Container: "ports: [{containerPort: 8080}], " + strings.Replace(readinessProbe, "8080", "8081", 1)}, Replicas: 1}.manifest(s.t))
	hasFinding := func(d client.Diagnosis) bool {
		return len(d.Findings) == 1 && d.Findings[0].Object.Kind == "Deployment" &&
			d.Findings[0].Field == "spec.template.spec.containers[app].readinessProbe.httpGet.port" &&
			strings.Contains(d.Findings[0].Text, "8081") && strings.Contains(d.Findings[0].Text, "8080")
	}
	s.await(deployment, assess.Degraded, "readiness")
	s.awaitDiagnosis(s.as(s.account("viewer", "pods")), "the probe's port against the declared one", hasFinding)
	s.wantPage(page{deployment, assess.Critical, "readiness"})
	s.wantPageToSay("the finding", hasFinding)
}

// account gives the token of one that may use the API in the scene's namespace, and get one resource there.
func (s *scene) account(name, resource string) string {
	account := "--serviceaccount=" + s.namespace + ":" + name
	s.kubectl("create", "serviceaccount", name)
	s.kubectl("create", "role", name, "--verb=get", "--resource="+resource)
	s.kubectl("create", "rolebinding", name, "--role="+name, account)
	s.kubectl("create", "rolebinding", name+"-vitals", "--clusterrole=vitals-viewer", account)
	return s.Token(s.t, s.namespace, name)
}

// as asks the installed Vitals' secure listener. Use it at once: kubectl stops forwarding when an idle TLS connection is closed.
func (s *scene) as(token string) client.Client {
	address := s.Forward(s.t, "vitals", "deploy/vitals", 8443)
	selfSigned := &http.Transport{TLSClientConfig: &tls.Config{InsecureSkipVerify: true}}
	return client.Client{URL: "https://" + address, Token: token, HTTP: &http.Client{Transport: selfSigned}}
}

// awaitDiagnosis waits until the scene has one open incident, whose diagnosis matches.
func (s *scene) awaitDiagnosis(caller client.Client, want string, matches func(client.Diagnosis) bool) client.Diagnosis {
	s.t.Helper()
	var detail client.IncidentDetail
	harness.Within(s.t, harness.NodePatience, func() error {
		list, err := caller.Incidents(s.t.Context(), url.Values{"namespace": {s.namespace}})
		if err != nil || len(list.Items) != 1 {
			return fmt.Errorf("the incidents are %+v (%w); want one", list.Items, err)
		}
		if detail, err = caller.Incident(s.t.Context(), list.Items[0].ID, nil); err == nil && !matches(*detail.Diagnosis) {
			err = fmt.Errorf("the diagnosis is %s; want %s", toJSON(*detail.Diagnosis), want)
		}
		return err
	})
	s.t.Logf("the diagnosis has %s: %s", want, toJSON(*detail.Diagnosis))
	return *detail.Diagnosis
}

// wantPageToSay checks the diagnosis in the first message that each witness has sent.
func (s *scene) wantPageToSay(want string, matches func(client.Diagnosis) bool) {
	s.t.Helper()
	for _, v := range s.witnesses {
		if d := s.heard(v.webhook)[0].Diagnosis; d == nil {
			s.t.Errorf("the %s Vitals told no diagnosis; want %s", v.webhook.name, want)
		} else if !matches(*d) {
			s.t.Errorf("the %s Vitals told %s; want %s", v.webhook.name, toJSON(*d), want)
		}
	}
}

func toJSON(d client.Diagnosis) string {
	text, _ := json.Marshal(d) // it has only plain fields
	return string(text)
}
