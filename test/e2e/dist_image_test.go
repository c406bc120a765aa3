package e2e

import (
	"crypto/x509"
	"debug/elf"
	"fmt"
	"net/http"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/test/grpctest"
	"github.com/vitals/vitals/test/harness"
)

// unpackedImage is one architecture's image, laid out as a container runtime would.
type unpackedImage struct {
	root, architecture string
	config             gjson.Result
}

func unpackImage(t *testing.T, archive, architecture string) unpackedImage {
	t.Helper()
	layout := unpackArchive(t, archive)
	blob := func(descriptor gjson.Result) string {
		return filepath.Join(layout, "blobs", strings.Replace(descriptor.Get("digest").Str, ":", "/", 1))
	}
	follow := func(descriptor gjson.Result) gjson.Result { return gjson.Parse(harness.ReadFile(t, blob(descriptor))) }

	index := follow(gjson.Get(harness.ReadFile(t, filepath.Join(layout, "index.json")), "manifests.0"))
	manifest := follow(index.Get(fmt.Sprintf("manifests.#(platform.architecture==%q)", architecture)))
	return unpackedImage{
		root: unpackArchive(t, blob(manifest.Get("layers.0"))), architecture: architecture,
		config: follow(manifest.Get("config")).Get("config"),
	}
}

// entryPoint is the image's entry point with a container's args.
func (i unpackedImage) entryPoint(t *testing.T, args ...string) harness.Command {
	t.Helper()
	var argv []string
	for _, word := range i.config.Get("Entrypoint").Array() {
		argv = append(argv, word.Str)
	}
	return i.command(t, append(argv, args...)...)
}

// command runs a program of the image, under QEMU if it is foreign.
func (i unpackedImage) command(t *testing.T, argv ...string) harness.Command {
	t.Helper()
	argv[0] = filepath.Join(i.root, argv[0])
	if runtime.GOOS != "linux" || runtime.GOARCH != i.architecture {
		qemu := map[string]string{"amd64": "qemu-x86_64", "arm64": "qemu-aarch64"}[i.architecture]
		argv = slices.Insert(argv, 0, harness.Need(t, qemu+"-static", qemu))
	}
	return harness.Command{Program: argv[0], Args: argv[1:], Dir: i.root}
}

func (i unpackedImage) checkContents(t *testing.T) {
	t.Helper()
	if user := i.config.Get("User").Str; user != "65532:65532" {
		t.Errorf("user = %q, want 65532:65532", user)
	}
	if !x509.NewCertPool().AppendCertsFromPEM([]byte(harness.ReadFile(t, filepath.Join(i.root, "etc/ssl/certs/ca-certificates.crt")))) {
		t.Error("no CA roots")
	}
	program, err := elf.Open(filepath.Join(i.root, i.config.Get("Entrypoint.0").Str))
	if err != nil {
		t.Fatal(err)
	}
	defer program.Close()
	if want := map[string]elf.Machine{"amd64": elf.EM_X86_64, "arm64": elf.EM_AARCH64}[i.architecture]; program.Machine != want {
		t.Errorf("the binary is for %s, want %s", program.Machine, want)
	}
	if slices.ContainsFunc(program.Progs, func(p *elf.Prog) bool { return p.Type == elf.PT_INTERP }) {
		t.Error("the binary needs a dynamic linker, which the image lacks")
	}
}

func TestImagesRunTheirEntryPoints(t *testing.T) {
	t.Parallel()
	dist := t.TempDir()
	runMake(t, "image", "DIST="+dist)

	backend := grpctest.Start(t, grpctest.Options{})

	for _, architecture := range []string{"amd64", "arm64"} {
		t.Run("vitals/"+architecture, func(t *testing.T) {
			image := unpackImage(t, filepath.Join(dist, "vitals.oci.tar"), architecture)
			image.checkContents(t)
			api := harness.FreeAddress(t)
			command := image.entryPoint(t, image.config.Get("Cmd.0").Str)
			command.Env = []string{"VITALS_FROM=" + harness.Path(t, "deploy/install.yaml"), "VITALS_LISTEN=" + api}
			command.Args = append(command.Args, "--lb-listen=", "--metrics-listen=")
			command.Start(t).Await(t, func() error {
				return harness.HasStatus("http://"+api+"/api/v1/resources/apps/Deployment/vitals/vitals", http.StatusOK)
			})
		})
		t.Run("vitals-proxy/"+architecture, func(t *testing.T) {
			image := unpackImage(t, filepath.Join(dist, "vitals-proxy.oci.tar"), architecture)
			image.checkContents(t)
			address := harness.FreeAddress(t)
			sidecar := image.entryPoint(t, "--grpcaddr="+backend.Address,
				"--http-listen-addr="+address, "--metrics-http-listen-addr="+harness.FreeAddress(t))
			sidecar.Start(t).Await(t, func() error { return harness.HasStatus("http://"+address+"/", http.StatusOK) })
			for _, command := range [][]string{{"/grpc_health_proxy"}, {"/vitals", "proxy"}} {
				expectRun(t, image.command(t, append(command, "-runcli", "-grpcaddr", backend.Address, "-connect-timeout=30s", "-rpc-timeout=30s")...), 0, "SERVING")
			}
		})
	}
}
