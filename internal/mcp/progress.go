package mcp

import (
	"context"
	"sync"
	"time"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
)

// progressPeriod is how often the last message is repeated, since a client may restart its timeout at each.
const progressPeriod = 5 * time.Second

// reportProgress sends notifications until stop is called, if the request asks for them.
func reportProgress(ctx context.Context, request *sdk.CallToolRequest) (report func(message string), stop func()) {
	progress := sdk.ProgressNotificationParams{ProgressToken: request.Params.GetProgressToken(), Message: "Reading the cluster"}
	if progress.ProgressToken == nil {
		return func(string) {}, func() {}
	}
	messages := make(chan string)
	var sender sync.WaitGroup
	sender.Go(func() {
		repeat := time.NewTicker(progressPeriod)
		defer repeat.Stop()
		for {
			select {
			case <-repeat.C:
			case message, open := <-messages:
				if !open {
					return
				}
				if message == progress.Message {
					continue
				}
				progress.Message = message
			}
			progress.Progress++
			_ = request.Session.NotifyProgress(ctx, new(progress)) // the answer will fail in the same way
		}
	})
	return func(message string) { messages <- message }, func() {
		close(messages)
		sender.Wait()
	}
}
