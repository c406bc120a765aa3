// Command grpcserver is a pod's gRPC server. It is SERVING on port 9000 until /main is run beside it
// with the argument "drain", and NOT_SERVING from then on. With MODE=panic it panics as it starts.
package main

import (
	"log"
	"net"
	"os"
	"os/signal"
	"syscall"

	"google.golang.org/grpc"
	"google.golang.org/grpc/health"
	healthpb "google.golang.org/grpc/health/grpc_health_v1"
)

func main() {
	run := serve
	if len(os.Args) > 1 && os.Args[1] == "drain" {
		run = func() error { return syscall.Kill(1, syscall.SIGUSR1) }
	}
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func serve() error {
	log.Print("starting")
	if os.Getenv("MODE") == "panic" {
		panic("the ledger is corrupt")
	}
	status, server := health.NewServer(), grpc.NewServer()
	healthpb.RegisterHealthServer(server, status)
	drain := make(chan os.Signal, 1)
	signal.Notify(drain, syscall.SIGUSR1)
	go func() {
		<-drain
		status.Shutdown()
	}()
	listener, err := net.Listen("tcp", ":9000")
	if err != nil {
		return err
	}
	return server.Serve(listener)
}
