package prober

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/vitals/vitals/internal/certs"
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
	// Address is host:port, or a gRPC target such as unix:///run/app.sock.
	Address   string
	TLS       *TLS // nil for plaintext
	UserAgent string
	Metadata  map[string]string

	ConnectTimeout, CallTimeout time.Duration

	mu      sync.Mutex // guards current, and each connection's users
	current *connection
}

// A connection is closed when it is no longer current and its last user has left.
type connection struct {
	*grpc.ClientConn
	opened time.Time
	certs  *certs.Bundle
	users  int
}

// Check asks for the health of a service, or of the whole server if service is "". The error is
// nil just when the outcome is Serving.
func (c *GRPCClient) Check(ctx context.Context, service string) (Outcome, error) {
	for retried := false; ; retried = true {
		conn, err := c.acquire()
		if err != nil {
			return Unreachable, err
		}
		reused := conn.GetState() == connectivity.Ready
		outcome, err := c.call(ctx, conn.ClientConn, service)
		// Starting afresh after a failure leaves no reconnection backoff to wait out.
		c.release(conn, outcome == Unreachable || outcome == CallUnavailable || outcome == CallTimedOut)
		// A connection that died while idle says nothing about the server as it is now.
		if diedIdle := reused && outcome == CallUnavailable; !diedIdle || retried {
			return outcome, err
		}
	}
}

func (c *GRPCClient) call(ctx context.Context, conn *grpc.ClientConn, service string) (Outcome, error) {
	state, err := c.connect(ctx, conn)
	if err != nil {
		return Unreachable, fmt.Errorf("cannot connect: %w", Plain(err))
	}
	ctx, cancel := context.WithTimeout(ctx, c.CallTimeout)
	defer cancel()
	if len(c.Metadata) > 0 {
		ctx = metadata.NewOutgoingContext(ctx, metadata.New(c.Metadata))
	}
	// On a connection that could not be made this fails at once, and is the only way to learn why.
	response, err := healthpb.NewHealthClient(conn).Check(ctx, &healthpb.HealthCheckRequest{Service: service})

	switch code, serving := status.Code(err), response.GetStatus(); {
	case serving == healthpb.HealthCheckResponse_SERVING:
		return Serving, nil
	case serving == healthpb.HealthCheckResponse_NOT_SERVING:
		return NotServing, errors.New("the server says NOT_SERVING")
	case code == codes.NotFound, serving == healthpb.HealthCheckResponse_SERVICE_UNKNOWN:
		return UnknownService, errors.New("the server does not know this service (NOT_FOUND)")
	case err == nil:
		return UnknownStatus, fmt.Errorf("the server says %s", serving)
	case state != connectivity.Ready:
		return Unreachable, fmt.Errorf("cannot connect: %w", description(err))
	case code == codes.Unimplemented:
		return NoHealthService, errors.New("the server has no grpc.health.v1 service (UNIMPLEMENTED)")
	case code == codes.DeadlineExceeded:
		return CallTimedOut, errTimeout
	case code == codes.Unavailable:
		return CallUnavailable, fmt.Errorf("the server is unavailable: %w", description(err))
	default:
		return CallFailed, fmt.Errorf("the check ended with %s: %w", code, description(err))
	}
}

// description gives the cause in a gRPC error, which for a connection's error is quoted.
func description(err error) error {
	message := status.Convert(err).Message()
	if _, quoted, found := strings.Cut(message, "desc = "); found {
		if cause, err := strconv.Unquote(quoted); err == nil {
			message = cause
		}
	}
	return Plain(errors.New(message))
}

// connect waits until the connection is made or has failed.
func (c *GRPCClient) connect(ctx context.Context, conn *grpc.ClientConn) (connectivity.State, error) {
	ctx, cancel := context.WithTimeout(ctx, c.ConnectTimeout)
	defer cancel()
	for {
		state := conn.GetState()
		if state == connectivity.Idle {
			conn.Connect()
		} else if state != connectivity.Connecting {
			return state, nil
		}
		if !conn.WaitForStateChange(ctx, state) {
			return state, ctx.Err()
		}
	}
}

func (c *GRPCClient) acquire() (*connection, error) {
	bundle := c.TLS.bundle()
	c.mu.Lock()
	defer c.mu.Unlock()
	if old := c.current; old == nil || old.certs != bundle || time.Since(old.opened) > maxConnectionAge {
		c.retireLocked()
		conn, err := c.newConn()
		if err != nil {
			return nil, err
		}
		c.current = &connection{ClientConn: conn, opened: time.Now(), certs: bundle}
	}
	c.current.users++
	return c.current, nil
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
		_ = conn.Close() // fails only if it is closed already
	}
}

func (c *GRPCClient) retireLocked() {
	if c.current != nil && c.current.users == 0 {
		_ = c.current.Close()
	}
	c.current = nil
}

// Close lets go of the connection, once the checks under way have ended.
func (c *GRPCClient) Close() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.retireLocked()
}

func (c *GRPCClient) newConn() (*grpc.ClientConn, error) {
	const (
		bufferBytes = 1 << 10  // health messages are tiny, and there may be thousands of connections
		windowBytes = 64 << 10 // a fixed window needs no pings to size it
	)
	security := insecure.NewCredentials()
	if c.TLS != nil {
		security = credentials.NewTLS(c.TLS.config())
	}
	target := c.Address
	if !strings.Contains(target, "://") && !strings.HasPrefix(target, "unix:") {
		target = "passthrough:///" + target
	}
	return grpc.NewClient(target,
		grpc.WithTransportCredentials(security),
		grpc.WithUserAgent(c.UserAgent),
		grpc.WithNoProxy(),
		grpc.WithDisableServiceConfig(),
		grpc.WithReadBufferSize(bufferBytes),
		grpc.WithWriteBufferSize(bufferBytes),
		grpc.WithStaticStreamWindowSize(windowBytes),
		grpc.WithStaticConnWindowSize(windowBytes),
		grpc.WithMaxHeaderListSize(maxHeaderBytes),
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxBodyBytes)),
	)
}

type grpcChecker struct {
	*GRPCClient
	service string
}

func (c grpcChecker) Attempt(ctx context.Context) error {
	_, err := c.Check(ctx, c.service)
	return err
}
