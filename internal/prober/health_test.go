package prober

import (
	"context"
	"crypto/tls"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/health"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"

	"github.com/vitals/vitals/test/harness"
)

func patientClient(t *testing.T, address string) *GRPCClient {
	client := &GRPCClient{Address: address, ConnectTimeout: harness.Patience, CallTimeout: harness.Patience}
	t.Cleanup(client.Close)
	return client
}

func grpcGoClient(t *testing.T, address string) healthpb.HealthClient {
	conn, err := grpc.NewClient("passthrough:///"+address, grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithNoProxy(), grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(maxBodyBytes)))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = conn.Close() })
	return healthpb.NewHealthClient(conn)
}

func serveHTTP2(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewUnstartedServer(handler)
	server.Config.Protocols = new(http.Protocols)
	server.Config.Protocols.SetUnencryptedHTTP2(true)
	server.Start()
	t.Cleanup(server.Close)
	return server.Listener.Addr().String()
}

// An answer is what a server sends, however wrong.
type answer struct {
	HTTPStatus                 int
	ContentType, Code, Message string
	Body                       string
}

func framed(message string) string {
	return string(binary.BigEndian.AppendUint32([]byte{0}, uint32(len(message)))) + message
}

func randomAnswer(random *rand.Rand) answer {
	// The first of each is what a healthy server sends, and is picked half the time.
	pick := func(choices ...string) string { return choices[random.IntN(2)*random.IntN(len(choices))] }
	const serving = "\x08\x01"
	a := answer{
		HTTPStatus:  http.StatusOK,
		ContentType: pick(contentType, contentType+"+proto", contentType+";v=1", contentType+"-web", "text/html"),
		Code:        pick("0", "", "x", "-1", "99", "4", "5", "12", "14", strconv.Itoa(random.IntN(17))),
		Message:     pick("", "no%20luck", "100%"),
		Body: pick(framed(serving), "", framed(""), framed("\x08\x02"), framed("\x08\x03"), framed("\x08\x07"),
			framed(serving+"\x08\x02"), framed("\x12\x02\x08\x01"), framed("\x12\x01a"+serving), framed("\x0a\x01\x01"), framed("\x08"),
			framed(serving)[:6], framed(serving)+framed(serving), "\x01"+framed(serving)[1:], framed(strings.Repeat(serving, maxBodyBytes))),
	}
	if a.ContentType == "text/html" {
		a.HTTPStatus = []int{200, 400, 401, 403, 404, 429, 500, 502, 503, 504}[random.IntN(10)]
	}
	// Of two faults, either may be the one that is told.
	if code, err := strconv.Atoi(a.Code); err == nil && code > 0 {
		a.Body = pick("", framed(serving))
	}
	return a
}

func (a *answer) send(w http.ResponseWriter) {
	w.Header().Set("Content-Type", a.ContentType)
	prefix := http.TrailerPrefix
	if a.Body == "" {
		prefix = ""
	}
	if a.Code != "" {
		w.Header().Set(prefix+"Grpc-Status", a.Code)
		w.Header().Set(prefix+"Grpc-Message", a.Message)
	}
	w.WriteHeader(a.HTTPStatus)
	_, _ = io.WriteString(w, a.Body)
}

func outcomeByGRPCGo(response *healthpb.HealthCheckResponse, err error) Outcome {
	if byStatus := []Outcome{UnknownStatus, Serving, NotServing, UnknownService, UnknownStatus}; err == nil {
		return byStatus[min(int(response.GetStatus()), len(byStatus)-1)]
	}
	outcome, named := map[codes.Code]Outcome{
		codes.NotFound: UnknownService, codes.Unimplemented: NoHealthService, codes.DeadlineExceeded: CallTimedOut, codes.Unavailable: CallUnavailable,
	}[status.Code(err)]
	if !named {
		return CallFailed
	}
	return outcome
}

func TestAnyAnswerHasTheOutcomeThatGRPCGoGivesIt(t *testing.T) {
	var next atomic.Pointer[answer]
	address := serveHTTP2(t, func(w http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		next.Load().send(w)
	})
	ours, theirs, random, seen := patientClient(t, address), grpcGoClient(t, address), rand.New(rand.NewPCG(1, 0)), map[Outcome]bool{}
	for range 600 {
		a := randomAnswer(random)
		next.Store(&a)
		got, err := ours.Check(t.Context(), "")
		response, theirErr := theirs.Check(t.Context(), &healthpb.HealthCheckRequest{})
		if seen[got] = true; got != outcomeByGRPCGo(response, theirErr) || (err == nil) != (got == Serving) {
			t.Errorf("%.40q gives %d, %v; grpc-go gives %v, %v", []string{fmt.Sprint(a.HTTPStatus), a.ContentType, a.Code, a.Body}, got, err, response, theirErr)
		}
	}
	if len(seen) != int(Serving) {
		t.Errorf("the outcomes %v are not all but Unreachable", seen)
	}
}

func serveGRPC(t *testing.T, network, address string, options ...grpc.ServerOption) string {
	listener, err := net.Listen(network, address)
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer(options...)
	healthpb.RegisterHealthServer(server, health.NewServer())
	go func() { _ = server.Serve(listener) }()
	t.Cleanup(server.Stop)
	return listener.Addr().String()
}

func TestAServerIsAskedWhatGRPCGoAsks(t *testing.T) {
	type question struct {
		Service     string
		Metadata    metadata.MD
		HasDeadline bool
	}
	asked := make(chan question, 1)
	address := serveGRPC(t, "tcp", "127.0.0.1:0", grpc.UnaryInterceptor(func(ctx context.Context, request any, _ *grpc.UnaryServerInfo, next grpc.UnaryHandler) (any, error) {
		got, _ := metadata.FromIncomingContext(ctx)
		got.Delete("user-agent")
		got.Delete("content-length")
		_, hasDeadline := ctx.Deadline()
		asked <- question{request.(*healthpb.HealthCheckRequest).GetService(), got, hasDeadline}
		return next(ctx, request)
	}))
	ours, theirs := patientClient(t, address), grpcGoClient(t, address)
	ours.Metadata = map[string]string{"X-Tenant": "blue", "key-bin": "\x00\xff\n?", "content-type": "text/html", "empty": ""}
	ctx, cancel := context.WithTimeout(metadata.NewOutgoingContext(t.Context(), metadata.New(ours.Metadata)), harness.Patience)
	defer cancel()
	for _, service := range []string{"", "echo.Echo", "süß", strings.Repeat("long", 5000)} {
		_, _ = theirs.Check(ctx, &healthpb.HealthCheckRequest{Service: service})
		want := <-asked
		_, _ = ours.Check(t.Context(), service)
		if diff := cmp.Diff(want, <-asked); diff != "" {
			t.Error(diff)
		}
	}
}

func TestTargets(t *testing.T) {
	address, socket := serveGRPC(t, "tcp", "127.0.0.1:0"), serveGRPC(t, "unix", filepath.Join(t.TempDir(), "s"))
	_, port, _ := net.SplitHostPort(address)
	for _, target := range []string{address, ":" + port, "localhost:" + port, "dns:///" + address, "passthrough:///" + address, "unix://" + socket, "unix:" + socket} {
		if _, err := patientClient(t, target).Check(t.Context(), ""); err != nil {
			t.Errorf("%s: %v", target, err)
		}
	}
}

func TestChecksPassWhileAServerRationsStreamsAndRetiresConnections(t *testing.T) {
	client := patientClient(t, serveGRPC(t, "tcp", "127.0.0.1:0", grpc.MaxConcurrentStreams(1)))
	var crowd sync.WaitGroup
	for range 50 {
		crowd.Go(func() {
			if _, err := client.Check(t.Context(), ""); err != nil {
				t.Error(err)
			}
		})
	}
	crowd.Wait()

	client = patientClient(t, serveGRPC(t, "tcp", "127.0.0.1:0", grpc.KeepaliveParams(keepalive.ServerParameters{MaxConnectionIdle: 200 * time.Millisecond})))
	for range 2 {
		if _, err := client.Check(t.Context(), ""); err != nil {
			t.Fatal(err)
		}
		harness.Eventually(t, func() error {
			if !client.current.hasEnded() {
				return errors.New("the server has not closed the connection")
			}
			return nil
		})
	}
}

func TestWhatIsNoGRPCServerIsUnreachable(t *testing.T) {
	plain := httptest.NewServer(http.NotFoundHandler())
	defer plain.Close()
	if outcome, err := patientClient(t, plain.Listener.Addr().String()).Check(t.Context(), ""); outcome != Unreachable || !strings.Contains(err.Error(), "HTTP/2") {
		t.Errorf("an HTTP/1 server gives %d, %v", outcome, err)
	}

	listener, err := tls.Listen("tcp", "127.0.0.1:0", &tls.Config{Certificates: []tls.Certificate{harness.NewCA(t).Issue(t).TLS}})
	if err != nil {
		t.Fatal(err)
	}
	server := grpc.NewServer()
	healthpb.RegisterHealthServer(server, health.NewServer())
	go func() { _ = server.Serve(listener) }()
	defer server.Stop()
	noALPN := patientClient(t, listener.Addr().String())
	noALPN.TLS = &TLS{SkipVerify: true}
	if outcome, err := noALPN.Check(t.Context(), ""); outcome != Unreachable || !strings.Contains(err.Error(), "ALPN") {
		t.Errorf("a server with no ALPN gives %d, %v", outcome, err)
	}
	t.Setenv("GRPC_ENFORCE_ALPN_ENABLED", "false")
	if _, err := noALPN.Check(t.Context(), ""); err != nil {
		t.Errorf("with ALPN not enforced: %v", err)
	}
}
