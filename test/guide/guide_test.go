// Package guide types the commands of README.md and docs/guide.md into a shell, against real
// clusters and servers, and holds their output to what the pages show.
package guide

import (
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/tools/clientcmd"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"

	"github.com/vitals/vitals/test/grpctest"
	"github.com/vitals/vitals/test/harness"
	"github.com/vitals/vitals/test/kubelet"
)

func TestMain(m *testing.M) { harness.Main(m) }

// firstSection installs the binary, and so comes before all others.
const firstSection = "Before you start"

// A walk is the sections that one reader follows in turn, with a new cluster for each context.
type walk struct{ contexts, sections []string }

var walks = map[string]walk{
	"install": {[]string{"hub", "east"}, []string{"Install Vitals in the cluster", "Get paged", "Add clusters"}},
	"readme":  {[]string{"dev"}, []string{"Vitals", "Try it on your cluster", "See what is broken"}},
	"deploy":  {[]string{"dev"}, []string{"Gate a deploy", "Write a rule"}},
	"demo":    {nil, []string{"Put gRPC behind a load balancer", "Give an agent access"}},
}

// extras start what a section takes for granted.
var extras = map[string]func(*reader){"Get paged": startAlertmanager, "Put gRPC behind a load balancer": startGRPCServer}

func TestGuide(t *testing.T) {
	if err := harness.DependOnSources(harness.Path(t)); err != nil {
		t.Fatal(err)
	}
	sections := map[string][]block{}
	for _, b := range slices.Concat(readPage(t, "README.md"), readPage(t, "docs/guide.md")) {
		sections[b.section] = append(sections[b.section], b)
	}
	checkWalksCover(t, sections)

	bin, scratch := t.TempDir(), t.TempDir()
	env := []string{
		"GOBIN=" + bin, "PATH=" + strings.Join([]string{bin, filepath.Dir(harness.KubectlPath(t)), os.Getenv("PATH")}, ":"),
		"KUBECACHEDIR=" + scratch, "HELM_CACHE_HOME=" + scratch, "TMPDIR=" + scratch,
	}
	first := newReader(t, env)
	first.followAll(sections[firstSection])
	first.shell("make demo DEMOFLAGS=-help").Output(t) // builds it, so that no two walks write bin/ at once

	for name, w := range walks {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			env := append(slices.Clip(env), "KUBECONFIG="+startClusters(t, w.contexts))
			for _, section := range w.sections {
				t.Run(section, func(t *testing.T) {
					r := newReader(t, env)
					if start := extras[section]; start != nil {
						start(r)
					}
					r.followAll(sections[section])
				})
			}
		})
	}
}

func checkWalksCover(t *testing.T, sections map[string][]block) {
	walked := []string{firstSection}
	for _, w := range walks {
		walked = append(walked, w.sections...)
	}
	for _, section := range walked {
		if sections[section] == nil {
			t.Errorf("no page has blocks in a section %q", section)
		}
	}
	for section := range sections {
		if !slices.Contains(walked, section) {
			t.Errorf("the section %q is in no walk", section)
		}
	}
}

// startClusters gives the path of a kubeconfig whose current context is the first.
func startClusters(t *testing.T, contexts []string) string {
	config := clientcmdapi.NewConfig()
	for _, name := range slices.Backward(contexts) {
		cluster := harness.NewCluster(t, harness.ClusterOptions{Controllers: true})
		kubelet.Start(t, cluster)
		config.Clusters[name] = &clientcmdapi.Cluster{Server: cluster.Config.Host, CertificateAuthority: cluster.Config.CAFile}
		config.AuthInfos[name] = &clientcmdapi.AuthInfo{Token: cluster.Config.BearerToken}
		config.Contexts[name] = &clientcmdapi.Context{Cluster: name, AuthInfo: name}
		config.CurrentContext = name
	}
	path := filepath.Join(t.TempDir(), "kubeconfig")
	if err := clientcmd.WriteToFile(*config, path); err != nil {
		t.Fatal(err)
	}
	return path
}

func startAlertmanager(r *reader) {
	address := r.onFreePorts("127.0.0.1:9093")
	harness.Command{Program: harness.Need(r, "prometheus-alertmanager", "alertmanager"), Args: []string{
		"--config.file", harness.WriteFile(r, "alertmanager.yaml", "{route: {receiver: nobody}, receivers: [{name: nobody}]}"),
		"--storage.path", r.TempDir(), "--web.listen-address", address, "--cluster.listen-address=",
	}}.Start(r).Await(r, func() error { return harness.HasStatus("http://"+address+"/-/ready", http.StatusOK) })
}

func startGRPCServer(r *reader) {
	server := grpctest.Start(r, grpctest.Options{})
	server.Set("shop.Inventory", true)
	r.addresses["127.0.0.1:50051"] = server.Address
}
