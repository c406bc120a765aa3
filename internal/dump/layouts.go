package dump

import (
	"cmp"
	"io/fs"
	"slices"
	"strings"

	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/internal/manifest"
)

// A layout is how one tool fills a folder.
type layout struct {
	// marks tell it from a folder of manifests. All the globs of one mark must match.
	marks [][]string
	// holdsDumps says that the folders inside have layouts of their own.
	holdsDumps bool
	// file takes the dump's name, and the parts of a path in it without the extension.
	file func(folder string, parts []string, extension string) manifest.Hint
	// logs gives the paths that a container's log may have.
	logs func(namespace, pod, container string, previous bool) []string
}

var layouts = []*layout{
	// kubectl cluster-info dump, and one namespace of it.
	{
		marks: [][]string{{"nodes.*", "*/replication-controllers.*"}}, holdsDumps: true,
		file: func(_ string, parts []string, _ string) manifest.Hint { return listOf("", strings.Join(parts, "/")) },
	},
	{
		marks: [][]string{{"replication-controllers.*", "pods.*", "events.*"}},
		file: func(folder string, parts []string, _ string) manifest.Hint {
			return listOf(folder, strings.Join(parts, "/"))
		},
		logs: func(_, pod, _ string, previous bool) []string { return joinedLogs(pod, previous) },
	},
	// oc adm inspect, and must-gather, which has a folder like that for each image.
	{
		marks: [][]string{{"timestamp", "namespaces"}, {"timestamp", "cluster-scoped-resources"}, {"namespaces/*/core/pods.yaml"}, {"namespaces/*/pods/*/*/*/logs"}},
		file:  inspectedFile, logs: inspectedLogs,
	},
	{
		marks: [][]string{{"timestamp", "*/namespaces"}, {"timestamp", "*/cluster-scoped-resources"}, {"timestamp", "*/*/namespaces"}}, holdsDumps: true,
		file: func(_ string, parts []string, _ string) manifest.Hint { return manifest.Hint{Foreign: len(parts) > 1} },
	},
	// A support bundle, and the part of it that holds objects.
	bundle("cluster-resources/", [][]string{{"cluster-resources/pods/*.json"}, {"cluster-resources/nodes.json"}, {"cluster-resources/groups.json"}}),
	bundle("", [][]string{{"pods/*.json", "groups.json", "resources.json"}}),
}

func (l *layout) isIn(folder fs.FS) bool {
	isAbsent := func(glob string) bool {
		matches, _ := fs.Glob(folder, glob)
		return len(matches) == 0
	}
	return slices.ContainsFunc(l.marks, func(globs []string) bool { return !slices.ContainsFunc(globs, isAbsent) })
}

// listOf is the file that a tool names after a resource, in its own spelling.
func listOf(namespace, name string) manifest.Hint {
	name = strings.ReplaceAll(name, "-", "")
	for _, kind := range builtin.Kinds() {
		named := name == kind.Resource || name == strings.ToLower(kind.Kind) || slices.Contains(kind.ShortNames, strings.TrimSuffix(name, "s"))
		if named && kind.Namespaced == (namespace != "") {
			return manifest.Hint{Lists: manifest.ItemKind{Group: kind.Group, Version: kind.Version, Kind: kind.Kind}, Namespace: namespace}
		}
	}
	return manifest.Hint{}
}

// joinedLogFile has all of a pod's containers, and none of their previous runs.
const joinedLogFile = "/logs.txt"

func joinedLogs(podFolder string, previous bool) []string {
	if previous {
		return nil
	}
	return []string{podFolder + joinedLogFile}
}

func inspectedFile(_ string, parts []string, extension string) manifest.Hint {
	var namespace string
	switch {
	case extension != ".yaml", len(parts) < 3:
		return manifest.Hint{Foreign: len(parts) > 1}
	case parts[0] == "cluster-scoped-resources":
		parts = parts[1:]
	case parts[0] == "namespaces":
		namespace, parts = parts[1], parts[2:]
	default:
		return manifest.Hint{Foreign: true}
	}
	if len(parts) == 2 {
		if file := listOf(namespace, parts[1]); cmp.Or(file.Lists.Group, "core") == parts[0] {
			return file
		}
	}
	return manifest.Hint{Foreign: len(parts) > 3} // what a container gave, below its pod
}

func inspectedLogs(namespace, pod, container string, previous bool) []string {
	run := "current"
	if previous {
		run = "previous"
	}
	name := strings.Join([]string{"namespaces", namespace, "pods", pod, container, container, "logs", run}, "/")
	return []string{name + ".insecure.log", name + ".log"} // the first is written only once the second has failed
}

func bundle(prefix string, marks [][]string) *layout {
	return &layout{
		marks: marks,
		file: func(_ string, parts []string, extension string) manifest.Hint {
			name, inside := strings.CutPrefix(strings.Join(parts, "/"), prefix)
			if !inside || extension != ".json" { // each YAML file is a link to its JSON twin, or a copy
				return manifest.Hint{Foreign: true}
			}
			return bundledFile(name)
		},
		logs: func(namespace, pod, container string, previous bool) []string {
			if previous {
				container += "-previous"
			}
			return []string{prefix + "pods/logs/" + namespace + "/" + pod + "/" + container + ".log"}
		},
	}
}

func bundledFile(name string) manifest.Hint {
	resource, namespace, _ := strings.Cut(name, "/")
	switch {
	case slices.Contains([]string{"groups", "resources", "license", "auth-cani-list", "image-pull-secrets"}, resource),
		strings.HasSuffix(resource, "-errors"), namespace == "custom-resources-errors", resource == "pods" && strings.Contains(namespace, "/"):
		return manifest.Hint{Foreign: true}
	case resource == "namespaces": // only those that were asked for
		return manifest.Hint{}
	}
	return listOf(namespace, resource)
}
