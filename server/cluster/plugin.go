package cluster

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"time"

	"golang.org/x/term"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/yaml"
	authentication "k8s.io/client-go/pkg/apis/clientauthentication/v1"
	"k8s.io/client-go/rest"
	clientcmdapi "k8s.io/client-go/tools/clientcmd/api"
)

// A plugin gets more time on a terminal, where a person may be signing in.
const (
	pluginTimeout         = 30 * time.Second
	terminalPluginTimeout = 5 * time.Minute
)

// terminal is full while a plugin may be reading from it, so that what is typed for one never goes to another.
var terminal = make(turns, 1)

func onTerminal() bool { return term.IsTerminal(int(os.Stderr.Fd())) }

// isInteractive reports whether a plugin gets standard input. Its prompt is seen only on a terminal.
func isInteractive(plugin *clientcmdapi.ExecConfig) bool {
	return plugin.InteractiveMode != clientcmdapi.NeverExecInteractiveMode && onTerminal() && term.IsTerminal(int(os.Stdin.Fd()))
}

// runWithTerminal gives a run of a plugin its timeout and, if it may prompt, the terminal to itself.
func runWithTerminal(ctx context.Context, plugin *clientcmdapi.ExecConfig, run func(context.Context) error) error {
	if isInteractive(plugin) {
		end, err := terminal.take(ctx)
		if err != nil {
			return err
		}
		defer end()
		// A plugin that is stopped at a password prompt would leave the echo off.
		if before, err := term.GetState(int(os.Stdin.Fd())); err == nil {
			defer func() { _ = term.Restore(int(os.Stdin.Fd()), before) }()
		}
	}
	timeout := pluginTimeout
	if onTerminal() {
		timeout = terminalPluginTimeout
	}
	ctx, cancel := withSignInTimeout(ctx, timeout)
	defer cancel()
	return run(ctx)
}

// setFromPlugin replaces config's exec plugin with the credentials that it gives. client-go's runner cannot
// stop a plugin that hangs, and it passes what one prints, credentials and all, to the log and its errors.
func setFromPlugin(ctx context.Context, config *rest.Config) (expires time.Time, err error) {
	printed, err := runPlugin(ctx, config)
	if err != nil {
		return expires, err
	}
	var answer authentication.ExecCredential
	err = yaml.NewYAMLOrJSONDecoder(printed, printed.Len()).Decode(&answer)
	got := answer.Status
	switch {
	case err != nil || answer.Kind != "ExecCredential" || got == nil:
		return expires, errors.New("it printed no ExecCredential in JSON or YAML")
	case answer.APIVersion != config.ExecProvider.APIVersion:
		return expires, fmt.Errorf("it did not answer in the apiVersion %s, which the kubeconfig names", config.ExecProvider.APIVersion)
	case got.Token == "" && (got.ClientCertificateData == "" || got.ClientKeyData == ""):
		return expires, errors.New("it gave neither a token nor a certificate and its key")
	}
	config.ExecProvider = nil
	config.BearerToken, config.CertData, config.KeyData = got.Token, []byte(got.ClientCertificateData), []byte(got.ClientKeyData)
	// If they have expired already, a clock is wrong, and asking again would not help.
	if got.ExpirationTimestamp != nil && got.ExpirationTimestamp.After(time.Now()) {
		expires = got.ExpirationTimestamp.Time
	}
	return expires, nil
}

func runPlugin(ctx context.Context, config *rest.Config) (*bytes.Buffer, error) {
	plugin := config.ExecProvider
	if plugin.InteractiveMode == clientcmdapi.AlwaysExecInteractiveMode && !isInteractive(plugin) {
		return nil, errors.New("it always asks for input, and Vitals is not running in a terminal")
	}
	request, err := pluginRequest(config)
	if err != nil {
		return nil, err
	}
	var printed bytes.Buffer
	cmd := exec.CommandContext(ctx, plugin.Command, plugin.Args...) //nolint:gosec // running it is what the kubeconfig is for
	cmd.Stdout, cmd.WaitDelay, cmd.Env = &printed, time.Second, os.Environ()
	for _, variable := range plugin.Env {
		cmd.Env = append(cmd.Env, variable.Name+"="+variable.Value)
	}
	cmd.Env = append(cmd.Env, "KUBERNETES_EXEC_INFO="+string(request))
	if isInteractive(plugin) {
		cmd.Stdin = os.Stdin
	}
	if onTerminal() {
		cmd.Stderr = os.Stderr // and it stays in the foreground, since only there may it read the terminal
	} else {
		detach(cmd)
	}

	err = cmd.Run()
	isMissing := errors.Is(err, exec.ErrNotFound) || errors.Is(err, fs.ErrNotExist)
	switch {
	case ctx.Err() != nil:
		return nil, context.Cause(ctx)
	case isMissing && plugin.InstallHint != "":
		return nil, fmt.Errorf("%w. %s", withoutCommand(err), strings.Join(strings.Fields(plugin.InstallHint), " "))
	case err != nil && !errors.Is(err, exec.ErrWaitDelay): // it may leave an agent behind, which holds its output open
		return nil, withoutCommand(err)
	}
	return &printed, nil
}

// pluginRequest serves for v1beta1 too, which has the same fields.
func pluginRequest(config *rest.Config) ([]byte, error) {
	request := authentication.ExecCredential{TypeMeta: metav1.TypeMeta{Kind: "ExecCredential", APIVersion: config.ExecProvider.APIVersion}}
	request.Spec.Interactive = isInteractive(config.ExecProvider)
	if config.ExecProvider.ProvideClusterInfo {
		cluster, err := rest.ConfigToExecCluster(config)
		if err != nil {
			return nil, err
		}
		request.Spec.Cluster = &authentication.Cluster{}
		if err := authentication.Convert_clientauthentication_Cluster_To_v1_Cluster(cluster, request.Spec.Cluster, nil); err != nil {
			return nil, err
		}
	}
	return json.Marshal(request)
}

// withoutCommand and pluginName leave out arguments that someone has written into the command, which may be secret.
func withoutCommand(err error) error { return cmp.Or(errors.Unwrap(err), err) }

func pluginName(config *rest.Config) string {
	program, _, _ := strings.Cut(config.ExecProvider.Command, " -")
	name, _, _ := strings.Cut(filepath.Base(program), " ")
	return name
}
