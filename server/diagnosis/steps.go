package diagnosis

import (
	"slices"
	"strings"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/internal/text"
)

const maxSteps = 6

// contextFlags are how programs take a kubeconfig context. argocd has a server of its own.
var contextFlags = map[string]string{"kubectl": "--context", "flux": "--context", "helm": "--kube-context"}

// suggest adds a step. Each of the command's words stays one word in a shell.
func (q *inquiry) suggest(why string, command ...string) {
	if flag, known := contextFlags[command[0]]; known && q.Context != "" {
		command = append(slices.Clip(command), flag+"="+q.Context)
	}
	words := make([]string, len(command))
	for i, word := range command {
		words[i] = text.ShellWord(word)
	}
	q.addStep(client.Step{Why: clean(why), Command: strings.Join(words, " ")})
}

func (q *inquiry) addStep(step client.Step) {
	if len(q.Next) < maxSteps && !slices.ContainsFunc(q.Next, func(other client.Step) bool { return other.Command == step.Command }) {
		q.Next = append(q.Next, step)
	}
}

// kubectl suggests a command about one object.
func (q *inquiry) kubectl(why, verb string, ref assess.Ref, flags ...string) {
	q.suggestAbout(why, "kubectl "+verb, kindAndName(ref), ref.Namespace, flags...)
}

// kindAndName is as in "deployment/web" or "issuer.cert-manager.io/ca". In this form, a name cannot be taken for a flag.
func kindAndName(ref assess.Ref) string {
	kind := strings.ToLower(ref.Kind)
	if ref.Group != "" && builtin.Lookup(ref.Group, ref.Kind).Kind == "" {
		kind += "." + ref.Group
	}
	return kind + "/" + ref.Name
}

// suggestAbout suggests a command that takes a name, unless that would be read as a flag. No real object has such a name.
func (q *inquiry) suggestAbout(why, command, name, namespace string, flags ...string) {
	if strings.HasPrefix(name, "-") || strings.HasPrefix(namespace, "-") {
		return
	}
	words := append(strings.Fields(command), name)
	if namespace != "" {
		words = append(words, "-n", namespace)
	}
	q.suggest(why, append(words, flags...)...)
}
