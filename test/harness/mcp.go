package harness

import (
	"context"
	"encoding/json"
	"errors"
	"os"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

// Agent is a client's session with a running "vitals mcp".
type Agent struct {
	*Process
	Session *mcp.ClientSession
	// Progress is the message of the latest progress notification.
	Progress atomic.Pointer[string]
}

// MCP starts "vitals mcp" with the given flags, and connects the SDK's client to it until the test ends.
func MCP(tb testing.TB, flags ...string) *Agent {
	tb.Helper()
	stdin, requests, err := os.Pipe()
	must(tb, err)
	answers, stdout, err := os.Pipe()
	must(tb, err)
	agent := &Agent{Process: Command{Args: append([]string{"mcp"}, flags...), stdin: stdin, stdout: stdout}.Start(tb)}
	must(tb, errors.Join(stdin.Close(), stdout.Close())) // the program has its own
	client := mcp.NewClient(&mcp.Implementation{Name: "harness"}, &mcp.ClientOptions{
		ProgressNotificationHandler: func(_ context.Context, request *mcp.ProgressNotificationClientRequest) {
			agent.Progress.Store(&request.Params.Message)
		},
	})
	agent.Session, err = client.Connect(tb.Context(), &mcp.IOTransport{Reader: answers, Writer: requests}, nil)
	must(tb, err)
	tb.Cleanup(func() { _ = agent.Session.Close() })
	return agent
}

// Call calls a tool with arguments in JSON, and returns the text of its answer, which is JSON too. A tool's
// error is returned as an error.
func (a *Agent) Call(ctx context.Context, tool, arguments string) (string, error) {
	params := &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)}
	params.SetProgressToken(tool)
	result, err := a.Session.CallTool(ctx, params)
	if err != nil {
		return "", err
	}
	text := result.Content[0].(*mcp.TextContent).Text
	if result.IsError {
		return "", errors.New(text)
	}
	return text, nil
}
