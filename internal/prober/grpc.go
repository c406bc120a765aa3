package prober

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"google.golang.org/grpc/codes"
)

// maxConnectionAge bounds how long an old connection can vouch for a server that new clients
// cannot reach, because its certificate has expired, say.
const maxConnectionAge = 5 * time.Minute

// Outcome classifies the result of a gRPC health check.
type Outcome int

// The outcomes of a check, by how far it got. Only Serving passes.
const (
	Unreachable Outcome = iota
	CallUnavailable
	CallFailed
	CallTimedOut
	NoHealthService
	UnknownService
	UnknownStatus
	NotServing
	Serving
)

// GRPCClient calls grpc.health.v1 Check on a connection that it reuses while it works. It opens no
// Watch, which would hold up the server's graceful stop and make a frozen server look unchanged.
// It is safe for concurrent use.
type GRPCClient struct {
	// Address is host:port, or unix:///path.
	Address   string
	TLS       *TLS // nil for plaintext
	UserAgent string
	Metadata  map[string]string

	ConnectTimeout, CallTimeout time.Duration

	mu      sync.Mutex // guards current, and each connection's users
	current *connection
}

// Check asks for the health of a service, or of the whole server if service is "". The error is
// nil just when the outcome is Serving.
func (c *GRPCClient) Check(ctx context.Context, service string) (Outcome, error) {
	for retried := false; ; retried = true {
		conn, reused, err := c.acquire(ctx)
		outcome := Unreachable
		if err == nil {
			outcome, err = c.call(ctx, conn, service)
		}
		// Starting afresh after a failure leaves no reconnection backoff to wait out.
		c.release(conn, outcome == Unreachable || outcome == CallUnavailable || outcome == CallTimedOut)
		// A connection that died while idle says nothing about the server as it is now.
		if diedIdle := reused && outcome == CallUnavailable; !diedIdle || retried {
			return outcome, err
		}
	}
}

func (c *GRPCClient) call(ctx context.Context, conn *connection, service string) (Outcome, error) {
	ctx, cancel := context.WithTimeout(ctx, c.CallTimeout)
	defer cancel()
	serving, failure := checkHealth(ctx, conn, c.header(), service)
	switch code := failure.code; {
	case code == codes.NotFound, code == codes.OK && serving == statusServiceUnknown:
		return UnknownService, errors.New("the server does not know this service (NOT_FOUND)")
	case code == codes.OK && serving == statusServing:
		return Serving, nil
	case code == codes.OK && serving == statusNotServing:
		return NotServing, errors.New("the server says NOT_SERVING")
	case code == codes.OK && serving == statusUnknown:
		return UnknownStatus, errors.New("the server says UNKNOWN")
	case code == codes.OK:
		return UnknownStatus, fmt.Errorf("the server says %d", serving)
	case code == codes.Unimplemented:
		return NoHealthService, errors.New("the server has no grpc.health.v1 service (UNIMPLEMENTED)")
	case code == codes.DeadlineExceeded:
		return CallTimedOut, errTimeout
	case code == codes.Unavailable:
		return CallUnavailable, fmt.Errorf("the server is unavailable: %w", Plain(errors.New(failure.message)))
	default:
		return CallFailed, fmt.Errorf("the check ended with %s: %w", code, Plain(errors.New(failure.message)))
	}
}

// acquire gives a connection that must be released, even with an error. Checks that come while one is
// being made wait for it.
func (c *GRPCClient) acquire(ctx context.Context) (conn *connection, reused bool, err error) {
	bundle := c.TLS.bundle()
	c.mu.Lock()
	old := c.current
	if old == nil || old.certs != bundle || time.Since(old.opened) > maxConnectionAge || old.hasEnded() {
		c.retireLocked()
		c.current = &connection{opened: time.Now(), certs: bundle, settled: make(chan struct{})}
	}
	conn = c.current
	conn.users++
	c.mu.Unlock()

	if reused = conn.isSettled(); conn != old {
		connecting, cancel := context.WithTimeout(ctx, c.ConnectTimeout)
		defer cancel()
		conn.open(connecting, c.Address, c.TLS)
	}
	if err := conn.await(ctx); err != nil {
		return conn, false, fmt.Errorf("cannot connect: %w", Plain(err))
	}
	return conn, reused, nil
}

func (c *GRPCClient) release(conn *connection, broken bool) {
	c.mu.Lock()
	if broken && conn == c.current {
		c.current = nil
	}
	conn.users--
	unused := conn.users == 0 && conn != c.current
	c.mu.Unlock()
	if unused {
		conn.close()
	}
}

func (c *GRPCClient) retireLocked() {
	if c.current != nil && c.current.users == 0 {
		c.current.close()
	}
	c.current = nil
}

// Close lets go of the connection, once the checks under way have ended.
func (c *GRPCClient) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.retireLocked()
}

type grpcChecker struct {
	*GRPCClient
	service string
}

func (c grpcChecker) Attempt(ctx context.Context) error {
	_, err := c.Check(ctx, c.service)
	return err
}
