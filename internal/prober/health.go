package prober

import (
	"bytes"
	"cmp"
	"context"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/protobuf/encoding/protowire"
)

// This file is the one call of grpc.health.v1, made with net/http. A grpc-go connection has five
// goroutines, and takes three times the memory. A test holds the two to the same results.

// The statuses in a HealthCheckResponse.
const (
	statusUnknown = iota
	statusServing
	statusNotServing
	statusServiceUnknown
)

const (
	contentType = "application/grpc"
	// prefixBytes come before a message: a flag for compression, and the length.
	prefixBytes = 5
	// onlyField is the request's service, and the response's status.
	onlyField = 1
)

// callStatus is how a call ended. The zero value is a success.
type callStatus struct {
	code    codes.Code
	message string
}

// httpCodes is gRPC's reading of an answer from something else, such as a proxy.
var httpCodes = map[int]codes.Code{
	http.StatusBadRequest: codes.Internal, http.StatusUnauthorized: codes.Unauthenticated,
	http.StatusForbidden: codes.PermissionDenied, http.StatusNotFound: codes.Unimplemented,
	http.StatusTooManyRequests: codes.Unavailable, http.StatusBadGateway: codes.Unavailable,
	http.StatusServiceUnavailable: codes.Unavailable, http.StatusGatewayTimeout: codes.Unavailable,
}

func (c *GRPCClient) header() http.Header {
	header := http.Header{}
	for key, value := range c.Metadata {
		if strings.HasSuffix(strings.ToLower(key), "-bin") {
			value = base64.RawStdEncoding.EncodeToString([]byte(value))
		}
		header.Add(key, value)
	}
	header.Set("Content-Type", contentType)
	header.Set("Te", "trailers")
	header.Set("User-Agent", strings.TrimSpace(c.UserAgent+" grpc-vitals"))
	return header
}

// checkHealth makes the call within ctx's deadline.
func checkHealth(ctx context.Context, conn *connection, header http.Header, service string) (serving int32, _ callStatus) {
	const longestTimeout = 99_999_999 // the header takes eight digits
	deadline, _ := ctx.Deadline()
	header.Set("Grpc-Timeout", strconv.FormatInt(min(max(0, time.Until(deadline).Milliseconds())+1, longestTimeout), 10)+"m")
	message := encodeRequest(service)
	request := &http.Request{
		Method: http.MethodPost, URL: &url.URL{Scheme: conn.scheme, Host: conn.authority, Path: "/grpc.health.v1.Health/Check"},
		Header: header, Body: io.NopCloser(bytes.NewReader(message)), ContentLength: int64(len(message)),
	}
	response, err := conn.http.RoundTrip(request.WithContext(ctx))
	if err == nil {
		defer response.Body.Close()
		if base, _, _ := strings.Cut(strings.Replace(response.Header.Get("Content-Type"), ";", "+", 1), "+"); base != contentType {
			return 0, callStatus{cmp.Or(httpCodes[response.StatusCode], codes.Unknown), fmt.Sprintf("an answer with HTTP status %d that is not gRPC", response.StatusCode)}
		}
		message, err = io.ReadAll(io.LimitReader(response.Body, prefixBytes+maxBodyBytes+1))
	}
	switch {
	case err != nil && !time.Now().Before(deadline): // the server may notice first, and reset the stream
		return 0, callStatus{code: codes.DeadlineExceeded}
	case err != nil && ctx.Err() != nil:
		return 0, callStatus{codes.Canceled, ctx.Err().Error()}
	case err != nil:
		return 0, callStatus{codes.Unavailable, err.Error()}
	case len(message) > prefixBytes+maxBodyBytes:
		return 0, callStatus{codes.ResourceExhausted, fmt.Sprintf("the answer is over %d KiB", maxBodyBytes>>10)}
	}
	trailer := response.Trailer
	if len(message) == 0 && trailer.Get("Grpc-Status") == "" { // a call that fails at once has only headers
		trailer = response.Header
	}
	if ended := readStatus(trailer); ended.code != codes.OK {
		return 0, ended
	}
	serving, valid := decodeResponse(message)
	if !valid {
		return 0, callStatus{codes.Internal, "the answer is not one HealthCheckResponse"}
	}
	return serving, callStatus{}
}

func readStatus(trailer http.Header) callStatus {
	code, err := strconv.ParseUint(trailer.Get("Grpc-Status"), 10, 32)
	if err != nil {
		return callStatus{codes.Internal, "the answer has no valid grpc-status"}
	}
	message := trailer.Get("Grpc-Message")
	decoded, _ := url.PathUnescape(message) // a broken one is shown as it came
	return callStatus{codes.Code(code), cmp.Or(decoded, message)}
}

func encodeRequest(service string) []byte {
	message := make([]byte, prefixBytes)
	if service != "" {
		message = protowire.AppendString(protowire.AppendTag(message, onlyField, protowire.BytesType), service)
	}
	binary.BigEndian.PutUint32(message[1:], uint32(len(message)-prefixBytes))
	return message
}

// decodeResponse takes exactly one message. It may not be compressed, since no encoding was offered.
func decodeResponse(body []byte) (serving int32, valid bool) {
	if len(body) < prefixBytes || body[0] != 0 || int(binary.BigEndian.Uint32(body[1:])) != len(body)-prefixBytes {
		return 0, false
	}
	for fields := body[prefixBytes:]; len(fields) > 0; {
		number, kind, length := protowire.ConsumeField(fields)
		if length < 0 {
			return 0, false
		}
		if number == onlyField && kind == protowire.VarintType {
			_, _, tagLength := protowire.ConsumeTag(fields)
			value, _ := protowire.ConsumeVarint(fields[tagLength:])
			serving = int32(value)
		}
		fields = fields[length:]
	}
	return serving, true
}
