package catalog_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
)

// These tests are of what a verdict holds beyond the status and message that a health_test.yaml can state.

// findFixture gives the one fixture with that name in the folders that match a pattern.
func findFixture(t *testing.T, folders, name string) string {
	t.Helper()
	files, err := filepath.Glob(filepath.Join(folders, "testdata", name+".yaml"))
	if err != nil || len(files) != 1 {
		t.Fatalf("%s in %s is %v: %v", name, folders, files, err)
	}
	return files[0]
}

func verdictOf(t *testing.T, folders, name string, now time.Time) assess.Health {
	t.Helper()
	var doc map[string]any
	decode(t, findFixture(t, folders, name), &doc)
	health, _ := fixture{Now: now}.judge(t, doc)
	return health
}

// at is a time on the day on which the fixtures were made.
func at(hour, minute int) time.Time { return time.Date(2026, 3, 2, hour, minute, 0, 0, time.UTC) }

func TestWhatWaitsOnPurpose(t *testing.T) {
	for _, test := range []struct {
		folders, name string
		now           time.Time
		want          bool
	}{
		{"*.cnrm.*/*", "dependency-not-ready", longAfter, true},
		{"*.elastic.co/*", "migrating", longAfter, true},
		{"*.elastic.co/*", "change-refused", longAfter, false},
		{"*.k8s.aws/*", "reference-being-made", longAfter, true},
		{"*.k8s.aws/*", "slow-to-make", at(10, 59), true},
		{"*.k8s.aws/*", "slow-to-make", at(11, 0), false},
		{"*crossplane*/*", "slow-to-make", at(11, 0), true},
		{"*crossplane*/*", "slow-to-make", at(11, 1), false},
		{"*crossplane*/*", "request-unanswered", longAfter, false},
		{"cdi.*/*", "long-import", longAfter, true},
		{"flagger.app/*", "long-analysis", at(13, 9), true},
		{"flagger.app/*", "long-analysis", at(13, 10), false},
		{"fleet.*/*", "off-schedule", longAfter, true},
		{"fleet.*/*", "dependency-starting", longAfter, false},
		{"flink.*/*", "long-savepoint", longAfter, true},
		{"kafka.*/*", "long-rebalance", longAfter, true},
		{"kafka.*/*", "auto-approved", longAfter, false},
		{"kargo.*/*", "queued", longAfter, true},
		{"kargo.*/*", "long-verification", longAfter, true},
		{"kubevirt.io/*", "disk-importing", longAfter, true},
		{"kubevirt.io/*", "about-to-start", longAfter, false},
		{"kueue.*/*", "behind-the-head", longAfter, true},
		{"kueue.*/*", "job-running", longAfter, true},
		{"kueue.*/*", "preempted", longAfter, true},
		{"kueue.*/*", "queued", longAfter, true},
		{"*mariadb*/*", "backup-running", longAfter, true},
		{"*mariadb*/*", "backup-waits-for-its-server", longAfter, true},
		{"*mariadb*/*", "database-new", longAfter, false},
		{"*.cnpg.io/Backup", "running", longAfter, true},
		{"*.cnpg.io/Backup", "pending", longAfter, false},
		{"longhorn.io/*", "long-restore", longAfter, true},
		{"ray.io/*", "queued", longAfter, true},
		{"ray.io/*", "long-run", longAfter, true},
		{"rollouts.kruise.io/*", "long-pause", at(12, 9), true},
		{"rollouts.kruise.io/*", "long-pause", at(12, 10), false},
		{"snapshot.*/*", "uploading", longAfter, true},
		{"spark*/*", "queued", longAfter, true},
		{"trainer.*/*", "queued", longAfter, true},
		{"trainer.*/*", "long-run", longAfter, true},
		{"trainer.*/*", "pods-pending", longAfter, false},
		{"velero.io/*", "moving-data", longAfter, true},
	} {
		if got := verdictOf(t, test.folders, test.name, test.now); got.Status != assess.Progressing || got.Waiting != test.want {
			t.Errorf("%s in %s at %v is %s, and waits on purpose: %t", test.name, test.folders, test.now, got.Status, got.Waiting)
		}
	}
}

// The grace is not the script's own, so `vitals test` does not give it.
func TestWordsForADependencyThatIsLate(t *testing.T) {
	for folders, name := range map[string]string{
		"argoproj.io/*Sensor*":     "bus-comes-late",
		"*.solo.io/*":              "upstream-late",
		"kafka.*/*":                "pools-late",
		"operators.*/Subscription": "catalog-late",
	} {
		if got := verdictOf(t, folders, name, at(10, 1)); got.Status != assess.Progressing {
			t.Errorf("%s in %s is %s in its first two minutes", name, folders, got.Status)
		}
	}
}

func TestWhatIsAnOutage(t *testing.T) {
	for _, test := range []struct {
		folders, name string
		want          assess.Severity
	}{
		{"*.elastic.co/*", "red", assess.Critical},
		{"*.elastic.co/*", "first-start", ""}, // a Kibana, whose Deployment tells
		{"_cluster.*/*", "certificates-expire", assess.Critical},
		{"_cluster.*/*", "control-plane-down", assess.Critical},
		{"ceph.*/*", "full", assess.Critical},
		{"ceph.*/*", "operator-gone", ""},
		{"kubevirt.io/VirtualMachine", "disk-failed", assess.Critical},
		{"kubevirt.io/VirtualMachine", "start-retried", assess.Critical},
		{"longhorn.io/Volume", "faulted", assess.Critical},
		{"minio.*/*", "quorum-lost", assess.Critical},
		{"operator.openshift.io/*", "no-load-balancer", assess.Critical},
	} {
		if got := verdictOf(t, test.folders, test.name, longAfter); got.Status != assess.Degraded || got.Severity != test.want {
			t.Errorf("%s in %s is %s with the severity %q, want %q", test.name, test.folders, got.Status, got.Severity, test.want)
		}
	}
}

func TestWhatIsAppliedOrMade(t *testing.T) {
	for _, test := range []struct {
		folders, name  string
		applies, makes []string
	}{
		{"fleet.*/*", "local", []string{"/Service store/web", "apps/Deployment store/web"}, nil},
		{"fleet.*/*", "off-schedule", nil, nil}, // it is for another cluster
		{"operators.*/Subscription", "up-to-date", []string{"operators.coreos.com/ClusterServiceVersion /app.v1"}, nil},
		{"*crossplane*/*", "slow-to-make", nil, []string{"/Secret shop/database"}},
		{"*.azure.com/*", "exports", nil, []string{"/ConfigMap shop/storage-settings", "/Secret shop/storage-keys"}},
		{"acid.*/*", "users", nil, []string{"/Secret shop/shop-owner.sample.credentials.postgresql.acid.zalan.do"}},
		{"*crunchy*/*", "default-user", nil, []string{"/Secret shop/sample-pguser-sample"}},
		{"*.cnpg.io/Cluster", "setting-up", nil, []string{"/Secret cnpg-life/db-app", "/Secret cnpg-life/db-ca", "/Secret cnpg-life/db-superuser"}},
		{"*mariadb*/*", "connection-waits-for-its-server", nil, []string{"/Secret mariadb-two/app"}},
		{"*mariadb*/MariaDB", "starting", nil, []string{"/Secret mariadb-life/db-root"}},
		{"*mariadb*/MariaDB", "secret-missing", nil, nil}, // it is not told to generate one
		{"rabbitmq.com/*", "starting", nil, []string{"/Secret rabbitmq-life/mq-default-user"}},
		{"rabbitmq.com/_", "user-cluster-unreachable", nil, []string{"/Secret shop/sample-user-credentials"}},
		{"*.elastic.co/*", "red", nil, []string{"/Secret /sample-es-elastic-user", "/Secret /sample-es-http-certs-public"}},
		{"ceph.*/*", "user-failed", nil, []string{"/Secret shop/rook-ceph-object-user-media-sample"}},
		{"_cluster.*/*", "control-plane-down", nil, []string{"/Secret shop/sample-kubeconfig"}},
		{"kafka.*/*", "new-user", nil, []string{"/Secret shop/sample"}},
		{"kafka.*/*", "pools-late", nil, []string{"/Secret shop/sample-cluster-ca-cert"}},
	} {
		got := verdictOf(t, test.folders, test.name, longAfter)
		if applies, makes := refNames(got.Applies), refNames(got.Makes); !slices.Equal(applies, test.applies) || !slices.Equal(makes, test.makes) {
			t.Errorf("%s in %s applies %q and makes %q, want %q and %q", test.name, test.folders, applies, makes, test.applies, test.makes)
		}
	}
}

func refNames(refs assess.Refs) (names []string) {
	for ref := range refs.All {
		names = append(names, ref.Group+"/"+ref.Kind+" "+ref.Namespace+"/"+ref.Name)
	}
	slices.Sort(names)
	return names
}
