package cluster

import (
	"context"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/diagnosis/logline"
)

// Log gives the end of a container's log, from the API server or from where a dump keeps it. It fails if
// ctx ends first, since the last lines matter most.
func (c *Cluster) Log(ctx context.Context, pod assess.Ref, container string, previous bool) (string, error) {
	client := c.client.Load()
	if client == nil {
		return c.dumps.Log(ctx, c.config.Files, pod, container, previous, logline.MaxBytes)
	}
	stream, err := client.Log(ctx, pod.Namespace, pod.Name, container, previous, logline.MaxLines)
	if err != nil {
		return "", err
	}
	defer stream.Close()
	return text.Tail(stream, logline.MaxBytes)
}
