package main

import (
	"context"
	"net"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"

	"github.com/vitals/vitals/internal/clock"
)

const (
	grpcService = "shop.Inventory"
	// flakyPod is the last of the inventory's pods.
	flakyPod, grpcPods = "shop/inventory-2", 3
)

// startServers runs a gRPC server on a free port for each of the inventory's pods, until ctx ends.
func startServers(ctx context.Context) (ports []int, last *health.Server, err error) {
	for range grpcPods {
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		if err != nil {
			return nil, nil, err
		}
		ports, last = append(ports, listener.Addr().(*net.TCPAddr).Port), health.NewServer()
		last.SetServingStatus(grpcService, healthpb.HealthCheckResponse_SERVING)
		server := grpc.NewServer()
		healthpb.RegisterHealthServer(server, last)
		go func() { _ = server.Serve(listener) }() // if it fails, the probes will say so
		context.AfterFunc(ctx, server.Stop)
	}
	return ports, last, nil
}

// flap makes a server fail and recover until ctx ends.
func flap(ctx context.Context, server *health.Server, healthy, failing time.Duration) {
	for clock.Sleep(ctx, healthy) {
		server.SetServingStatus(grpcService, healthpb.HealthCheckResponse_NOT_SERVING)
		clock.Sleep(ctx, failing)
		server.SetServingStatus(grpcService, healthpb.HealthCheckResponse_SERVING)
	}
}
