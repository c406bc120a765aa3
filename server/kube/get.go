package kube

import (
	"context"
	"io"

	"github.com/tidwall/gjson"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/retry"

	"github.com/vitals/vitals/assess"
)

const (
	acceptJSON     = "application/json"
	acceptTable    = "application/json;as=Table;g=meta.k8s.io;v=v1"
	acceptMetadata = "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1"
)

// Get reads one object of a collection. It is tried again after a failure that may pass.
func (c *Client) Get(ctx context.Context, collection Collection, name string) (*assess.Object, error) {
	body, err := c.do(ctx, c.request(collection).Name(name).SetHeader("Accept", acceptJSON))
	if err != nil {
		return nil, err
	}
	return assess.Parse(string(body))
}

// Find gives nil if an object exists. It asks only for the row that kubectl prints, and so is safe for
// a Secret, whose metadata may hold a copy of its data.
func (c *Client) Find(ctx context.Context, collection Collection, name string) error {
	_, err := c.do(ctx, c.request(collection).Name(name).SetHeader("Accept", acceptTable).Param("includeObject", "None"))
	return err
}

// Metadata gives one object as a PartialObjectMetadata, which has no spec and no data, or "" if it is not there. It
// is a list of one, and so needs no right to get. Do not keep a Secret's, whose annotations may hold a copy of its data.
func (c *Client) Metadata(ctx context.Context, collection Collection, name string) (string, error) {
	named := fields.OneTermEqualSelector("metadata.name", name).String()
	list, err := c.do(ctx, c.request(collection).Param("fieldSelector", named).SetHeader("Accept", acceptMetadata))
	return gjson.GetBytes(list, "items.0").Raw, err
}

// MayList is false only if the server refuses to list a collection.
func (c *Client) MayList(ctx context.Context, collection Collection) bool {
	return !apierrors.IsForbidden(c.TryList(ctx, collection))
}

// TryList gives the error that a list would, and reads no object.
func (c *Client) TryList(ctx context.Context, collection Collection) error {
	_, err := c.do(ctx, c.request(collection).SetHeader("Accept", acceptTable).Param("includeObject", "None").Param("limit", "1"))
	return err
}

// Ping gives nil if the server answers. It tries only once.
func (c *Client) Ping(ctx context.Context) error {
	answer, err := c.get(ctx, c.server.JoinPath("version").String(), acceptJSON, requestTimeout)
	if err == nil {
		defer answer.close()
		_, err = io.Copy(io.Discard, answer.Body) // so that the connection is used again
		return answer.explain(err)
	}
	if apierrors.IsForbidden(err) || apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

func (c *Client) request(collection Collection) *rest.Request {
	return c.discovery.RESTClient().Get().AbsPath(collection.root()).
		NamespaceIfScoped(collection.Namespace, collection.Namespace != "").Resource(collection.Resource)
}

func (c *Client) do(ctx context.Context, request *rest.Request) (body []byte, err error) {
	ctx, cancel := context.WithTimeoutCause(ctx, requestTimeout, errSilent)
	defer cancel()
	err = retry.OnError(briefly, func(err error) bool { return ctx.Err() == nil && isTransient(err) }, func() error {
		result := request.Do(ctx)
		body, _ = result.Raw()
		return c.explain(ctx, result.Error())
	})
	return body, err
}
