package kube

import (
	"context"
	"io"
	"strconv"
)

// Log streams the last lines of a container's log, each after the runtime's timestamp. It tries only once.
// It sets no limitBytes, which would drop the newest lines.
func (c *Client) Log(ctx context.Context, namespace, pod, container string, previous bool, lines int) (io.ReadCloser, error) {
	return c.request(Collection{Version: "v1", Resource: "pods", Namespace: namespace}).Name(pod).SubResource("log").MaxRetries(0).
		Param("container", container).Param("previous", strconv.FormatBool(previous)).
		Param("tailLines", strconv.Itoa(lines)).Param("timestamps", "true").Stream(ctx)
}
