package prober

import (
	"cmp"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/vitals/vitals/internal/certs"
)

var (
	errNoALPN   = errors.New("the server does not offer HTTP/2 by ALPN")
	errNotHTTP2 = errors.New("the server does not speak HTTP/2")
	errHungUp   = errors.New("the server closed the connection")
)

type socketKey struct{}

// framing speaks HTTP/2 on the socket in the context, which has its TLS already if it needs any.
var framing = func() *http.Transport {
	transport := &http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return ctx.Value(socketKey{}).(net.Conn), nil
		},
		Protocols:              new(http.Protocols),
		DisableCompression:     true,
		MaxResponseHeaderBytes: maxHeaderBytes,
		HTTP2: &http.HTTP2Config{
			StrictMaxConcurrentRequests: true,
			// Health messages are tiny, and there may be thousands of connections.
			MaxReceiveBufferPerStream: 64 << 10, MaxReadFrameSize: 16 << 10, MaxEncoderHeaderTableSize: 1,
		},
	}
	transport.Protocols.SetUnencryptedHTTP2(true)
	return transport
}()

// A connection is one HTTP/2 connection to a gRPC server. It is closed when it is no longer its
// client's current one, and its last user has left.
type connection struct {
	opened time.Time
	certs  *certs.Bundle
	users  int

	settled           chan struct{} // closed once it is made or has failed, and the fields below are set
	scheme, authority string
	http              *http.ClientConn
	err               error
}

func (c *connection) isSettled() bool {
	select {
	case <-c.settled:
		return true
	default:
		return false
	}
}

func (c *connection) await(ctx context.Context) error {
	select {
	case <-c.settled:
		return c.err
	case <-ctx.Done():
		return ctx.Err()
	}
}

func (c *connection) hasEnded() bool { return c.isSettled() && (c.err != nil || c.http.Err() != nil) }

func (c *connection) close() {
	if c.http != nil {
		_ = c.http.Close() // there is nothing more to do with it
	}
}

// open connects, and waits for the server's side of the HTTP/2 handshake.
func (c *connection) open(ctx context.Context, target string, secured *TLS) {
	defer close(c.settled)
	network, address, authority := splitTarget(target)
	c.scheme, c.authority = "http", authority
	config := secured.config()
	if config != nil {
		c.scheme, c.authority = "https", cmp.Or(config.ServerName, authority)
		config.ServerName, config.NextProtos = hostOf(c.authority), []string{"h2"}
	}
	socket, err := dialGRPC(ctx, network, address, config)
	if c.err = err; err != nil {
		return
	}

	greeter := &greetedConn{Conn: socket, greeted: make(chan error, 1)}
	if c.http, c.err = framing.NewClientConn(context.WithValue(ctx, socketKey{}, greeter), "http", "socket:0"); c.err == nil {
		select {
		case c.err = <-greeter.greeted:
		case <-ctx.Done():
			c.err = ctx.Err()
		}
	}
}

func dialGRPC(ctx context.Context, network, address string, config *tls.Config) (net.Conn, error) {
	dialer := &net.Dialer{KeepAlive: -1} // each check tests the connection
	if config == nil {
		return dialer.DialContext(ctx, network, address)
	}
	socket, err := (&tls.Dialer{NetDialer: dialer, Config: config}).DialContext(ctx, network, address)
	// Clients that use grpc-go cannot reach such a server either, unless they set this variable.
	if err == nil && socket.(*tls.Conn).ConnectionState().NegotiatedProtocol == "" && !strings.EqualFold(os.Getenv("GRPC_ENFORCE_ALPN_ENABLED"), "false") {
		_ = socket.Close()
		return nil, errNoALPN
	}
	return socket, err
}

// splitTarget reads host:port, or a gRPC target name such as unix:///run/app.sock or dns:///host:port.
func splitTarget(target string) (network, address, authority string) {
	if path, isSocket := strings.CutPrefix(target, "unix:"); isSocket {
		return "unix", strings.TrimPrefix(path, "//"), "localhost"
	}
	target = strings.TrimPrefix(strings.TrimPrefix(target, "dns:///"), "passthrough:///")
	if strings.HasPrefix(target, ":") {
		return "tcp", target, "localhost" + target
	}
	return "tcp", target, target
}

func hostOf(authority string) string {
	host, _, _ := net.SplitHostPort(authority)
	return cmp.Or(host, authority)
}

// A greetedConn tells whether the first thing that a server sends is its HTTP/2 settings. Until then a
// connection only proves that the kernel is there.
type greetedConn struct {
	net.Conn
	greeted chan error
	begun   bool // only the one goroutine that reads uses it
}

func (c *greetedConn) Read(p []byte) (int, error) {
	if c.begun {
		return c.Conn.Read(p)
	}
	c.begun = true
	const frameHeaderBytes, typeOffset, typeSettings = 9, 3, 4
	n, err := io.ReadAtLeast(c.Conn, p, frameHeaderBytes)
	switch {
	case errors.Is(err, io.EOF):
		err = errHungUp
	case errors.Is(err, io.ErrUnexpectedEOF), err == nil && p[typeOffset] != typeSettings:
		n, err = 0, errNotHTTP2
	}
	c.greeted <- err
	return n, err
}
