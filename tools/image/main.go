// Command image makes Vitals' two container images from static Linux binaries. Each
// folder holds vitals and vitals-proxy for one architecture. It needs no daemon and
// no base image, and the same binaries always give the same digests.
//
//	image -registry ghcr.io/you -tag v1.2.3 [-out DIR] [-push] FOLDER...
package main

import (
	"archive/tar"
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"

	"github.com/google/go-containerregistry/pkg/authn"
	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/layout"
	"github.com/google/go-containerregistry/pkg/v1/remote"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "image:", err)
		os.Exit(1)
	}
}

func run(args []string) error {
	flags := flag.NewFlagSet("image", flag.ExitOnError)
	registry := flags.String("registry", "", "the images' registry, and any path below it")
	tag := flags.String("tag", "", "the images' tag")
	out := flags.String("out", "", "write an OCI archive of each image to this folder")
	push := flags.Bool("push", false, "push the images, with Docker's credentials")
	_ = flags.Parse(args) // exits on an error
	if flags.NArg() == 0 {
		return errors.New("name at least one folder of binaries")
	}

	for _, v := range variants {
		ref, err := name.NewTag(*registry+"/"+v.name+":"+*tag, name.StrictValidation)
		if err != nil {
			return err
		}
		index, err := v.index(flags.Args(), *tag)
		if err != nil {
			return err
		}
		if *out != "" {
			path := filepath.Join(*out, v.name+".oci.tar")
			if err := writeArchive(path, ref, index); err != nil {
				return err
			}
			fmt.Println("wrote", path)
		}
		if *push {
			if err := remote.WriteIndex(ref, index, remote.WithAuthFromKeychain(authn.DefaultKeychain)); err != nil {
				return fmt.Errorf("push %s: %w", ref, err)
			}
			fmt.Println("pushed", ref)
		}
	}
	return nil
}

// writeArchive writes an OCI image layout as a tar file.
func writeArchive(path string, ref name.Tag, index v1.ImageIndex) error {
	dir, err := os.MkdirTemp("", "vitals-image-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	root, err := layout.Write(dir, empty.Index)
	if err != nil {
		return err
	}
	err = root.AppendIndex(index, layout.WithAnnotations(map[string]string{
		"org.opencontainers.image.ref.name": ref.TagStr(),
		"io.containerd.image.name":          ref.String(),
	}))
	if err != nil {
		return err
	}

	file, err := os.Create(path)
	if err != nil {
		return err
	}
	archive := tar.NewWriter(file)
	return errors.Join(archive.AddFS(os.DirFS(dir)), archive.Close(), file.Close())
}
