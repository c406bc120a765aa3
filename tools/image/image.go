package main

import (
	"archive/tar"
	"bytes"
	"debug/buildinfo"
	"encoding/pem"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"
	"golang.org/x/crypto/x509roots/fallback/bundle"
)

// A variant is one of the two images. It is named after its program, which is its entry point.
type variant struct {
	name string
	cmd  []string
	// links are other paths to the program.
	links []string
}

var variants = []variant{
	{name: "vitals", cmd: []string{"serve"}},
	// Manifests may give the command as /grpc_health_proxy, or as "/vitals proxy".
	{name: "vitals-proxy", links: []string{"grpc_health_proxy", "vitals"}},
}

// A platform is an architecture and its file system.
type platform struct {
	v1.Platform
	layer v1.Layer
}

func (v variant) platform(folder string) (platform, error) {
	binary := filepath.Join(folder, v.name)
	program, err := os.ReadFile(binary)
	if err != nil {
		return platform{}, err
	}
	info, err := buildinfo.Read(bytes.NewReader(program))
	if err != nil {
		return platform{}, fmt.Errorf("%s: %w", binary, err)
	}
	settings := map[string]string{}
	for _, setting := range info.Settings {
		settings[setting.Key] = setting.Value
	}
	if settings["GOOS"] != "linux" || settings["CGO_ENABLED"] != "0" {
		return platform{}, fmt.Errorf("%s: not built with GOOS=linux and CGO_ENABLED=0", binary)
	}

	files, err := v.fileSystem(program)
	if err != nil {
		return platform{}, err
	}
	layer, err := tarball.LayerFromOpener(
		func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(files)), nil },
		tarball.WithMediaType(types.OCILayer), tarball.WithCompressionLevel(6), tarball.WithCompressedCaching)
	return platform{v1.Platform{OS: "linux", Architecture: settings["GOARCH"]}, layer}, err
}

// fileSystem returns the image's files as a tar stream. Root owns them all.
func (v variant) fileSystem(program []byte) ([]byte, error) {
	var stream bytes.Buffer
	archive := tar.NewWriter(&stream)
	for _, file := range []struct {
		path    string
		mode    int64
		content []byte
	}{
		{"etc/", 0o755, nil},
		{"etc/ssl/", 0o755, nil},
		{"etc/ssl/certs/", 0o755, nil},
		{"etc/ssl/certs/ca-certificates.crt", 0o644, caRoots()},
		{v.name, 0o755, program},
	} {
		header := &tar.Header{Typeflag: tar.TypeReg, Name: file.path, Mode: file.mode, Size: int64(len(file.content))}
		if strings.HasSuffix(file.path, "/") {
			header.Typeflag = tar.TypeDir
		}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(file.content); err != nil {
			return nil, err
		}
	}
	for _, link := range v.links {
		if err := archive.WriteHeader(&tar.Header{Typeflag: tar.TypeSymlink, Name: link, Linkname: v.name, Mode: 0o777}); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return stream.Bytes(), err
}

// caRoots returns Mozilla's roots in PEM, less those with a constraint that PEM cannot carry.
func caRoots() []byte {
	var roots []byte
	for root := range bundle.Roots() {
		if root.Constraint == nil {
			roots = append(roots, pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: root.Certificate})...)
		}
	}
	return roots
}

func (v variant) index(folders []string, version string) (v1.ImageIndex, error) {
	var index v1.ImageIndex = empty.Index
	for _, folder := range folders {
		p, err := v.platform(folder)
		if err != nil {
			return nil, err
		}
		base := mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1), types.OCIConfigJSON)
		base, err = mutate.ConfigFile(base, &v1.ConfigFile{
			OS: p.OS, Architecture: p.Architecture, RootFS: v1.RootFS{Type: "layers"},
			Config: v1.Config{
				Entrypoint: []string{"/" + v.name}, Cmd: v.cmd,
				User: "65532:65532", // numeric, or the kubelet cannot verify runAsNonRoot
				Labels: map[string]string{
					"org.opencontainers.image.title":    v.name,
					"org.opencontainers.image.version":  version,
					"org.opencontainers.image.source":   "https://github.com/vitals/vitals",
					"org.opencontainers.image.licenses": "Apache-2.0",
				},
			},
		})
		if err != nil {
			return nil, err
		}
		image, err := mutate.AppendLayers(base, p.layer)
		if err != nil {
			return nil, err
		}
		index = mutate.AppendManifests(index, mutate.IndexAddendum{Add: image, Descriptor: v1.Descriptor{Platform: &p.Platform}})
	}
	return index, nil
}
