package cluster

import (
	"context"
	"io/fs"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/internal/dump"
	"github.com/vitals/vitals/internal/text"
	"github.com/vitals/vitals/server/diagnosis/logline"
)

// Log gives the end of a container's log, from the API server or from where a dump keeps it. It fails if
// ctx ends first, since the last lines matter most.
func (c *Cluster) Log(ctx context.Context, pod assess.Ref, container string, previous bool) (string, error) {
	client := c.client.Load()
	if client == nil {
		for _, folder := range c.config.Files {
			if log, err := dump.Open(folder).Log(ctx, pod, container, previous, logline.MaxBytes); err == nil {
				return log, nil
			}
		}
		return "", fs.ErrNotExist
	}
	stream, err := client.Log(ctx, pod.Namespace, pod.Name, container, previous, logline.MaxLines)
	if err != nil {
		return "", err
	}
	defer stream.Close()
	return text.Tail(stream, logline.MaxBytes)
}
