// Package kube talks to an API server: lists and watches, discovery, single objects and logs.
package kube

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/discovery"
	"k8s.io/client-go/rest"
	"k8s.io/client-go/util/flowcontrol"

	"github.com/vitals/vitals/internal/redact"
)

// The API server's own fairness rules protect it. This limit only spreads out a start or a recovery.
const (
	listsPerSecond = 200
	listBurst      = 100
)

// Client reads collections as raw JSON over client-go's transport. An informer would decode every
// object, hold a whole list at once, and hide some failures in retries of its own.
type Client struct {
	// Turn, if set, is waited for before each page of a list. It gives what to call once the page is read.
	Turn func(context.Context) (end func(), err error)

	http      *http.Client
	server    *url.URL
	lists     flowcontrol.RateLimiter
	discovery *discovery.DiscoveryClient
}

// NewClient makes no request yet. A RateLimiter in config takes the place of its own.
func NewClient(config *rest.Config) (*Client, error) {
	c := &Client{lists: cmp.Or(config.RateLimiter, flowcontrol.NewTokenBucketRateLimiter(listsPerSecond, listBurst))}
	var err error
	if c.http, err = rest.HTTPClientFor(config); err != nil {
		return nil, err
	}
	if c.server, _, err = rest.DefaultServerUrlFor(config); err != nil {
		return nil, err
	}
	// Callers bound their own requests, and a deprecated version is no news to Vitals' user.
	unlimited := &rest.Config{Host: c.server.String(), QPS: -1, WarningHandler: rest.NoWarnings{}}
	c.discovery, err = discovery.NewDiscoveryClientForConfigAndClient(unlimited, c.http)
	return c, err
}

// response is a successful answer, which must be closed.
type response struct {
	*http.Response
	ctx      context.Context // the request's own
	cancel   context.CancelCauseFunc
	deadline *time.Timer
}

var errSilent = errors.New("timed out waiting for the API server")

// IsSilence reports whether a request failed because the server took too long.
func IsSilence(err error) bool { return errors.Is(err, errSilent) }

// get fails with errSilent unless the answer begins within timeout.
func (c *Client) get(ctx context.Context, address, accept string, timeout time.Duration) (*response, error) {
	r := &response{}
	r.ctx, r.cancel = context.WithCancelCause(ctx)
	r.deadline = time.AfterFunc(timeout, func() {
		// Idle connections may be as dead as this one, and each would cost a try to find out.
		utilnet.CloseIdleConnectionsFor(c.http.Transport)
		r.cancel(errSilent)
	})
	request, err := http.NewRequestWithContext(r.ctx, http.MethodGet, address, nil)
	if err == nil {
		request.Header.Set("Accept", accept)
		r.Response, err = c.http.Do(request) //nolint:bodyclose // close does
	}
	if err == nil && r.StatusCode != http.StatusOK {
		err = refusal(r.Response)
	}
	if err != nil {
		err = r.explain(err)
		r.close()
		return nil, err
	}
	return r, nil
}

// explain gives the cause of a failure in client-go, which quotes whatever a proxy has answered.
func (c *Client) explain(ctx context.Context, err error) error {
	err = causeOf(ctx, err)
	if IsSilence(err) {
		utilnet.CloseIdleConnectionsFor(c.http.Transport)
	}
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && apierrors.IsUnexpectedServerError(err) {
		status.ErrStatus.Message = fmt.Sprintf("%.200s", redact.String(status.ErrStatus.Message))
	}
	if _, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("the answer is not a Kubernetes API server's: %w", err)
	}
	return err
}

func (r *response) explain(err error) error { return causeOf(r.ctx, err) }

// causeOf gives a request's error without the URL, which changes from one try to the next.
func causeOf(ctx context.Context, err error) error {
	if err != nil && errors.Is(context.Cause(ctx), errSilent) {
		return errSilent
	}
	if failed, ok := errors.AsType[*url.Error](err); ok {
		return failed.Err
	}
	return err
}

func (r *response) close() {
	r.deadline.Stop()
	if r.Response != nil {
		_ = r.Body.Close()
	}
	r.cancel(nil)
}
