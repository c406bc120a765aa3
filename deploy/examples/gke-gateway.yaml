# A plaintext gRPC server behind a GKE Gateway, checked through the Vitals sidecar.
# It expects a Secret echo-tls with the Gateway's certificate.
#
# A HealthCheckPolicy can also check plaintext gRPC by itself (type: GRPC). The sidecar adds TLS and
# mTLS to the server, a drain period, and with --probes, several probes at once.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: echo
spec:
  replicas: 2
  selector:
    matchLabels: {app: echo}
  template:
    metadata:
      labels: {app: echo}
    spec:
      containers:
        - name: echo
          image: registry.example/echo
          ports:
            - {name: grpc, containerPort: 50051}
          lifecycle:
            preStop:
              sleep: {seconds: 15} # serve on while the sidecar drains
        - name: health
          image: registry.example/vitals-proxy
          args:
            - --http-listen-addr=0.0.0.0:8080
            - --http-listen-path=/healthz
            - --drain=15s # longer than checkIntervalSec × unhealthyThreshold
            - --grpcaddr=localhost:50051
            - --service-name=echo.EchoServer
          ports:
            - {name: health, containerPort: 8080}
---
apiVersion: v1
kind: Service
metadata:
  name: echo
spec:
  selector: {app: echo}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c}
---
apiVersion: networking.gke.io/v1
kind: HealthCheckPolicy
metadata:
  name: echo
spec:
  targetRef: {group: "", kind: Service, name: echo}
  default:
    checkIntervalSec: 5
    timeoutSec: 3
    healthyThreshold: 1
    unhealthyThreshold: 2
    config:
      type: HTTP
      httpHealthCheck:
        portSpecification: USE_FIXED_PORT # needed in order to give a port
        port: 8080
        requestPath: /healthz
---
apiVersion: gateway.networking.k8s.io/v1
kind: Gateway
metadata:
  name: echo
spec:
  gatewayClassName: gke-l7-global-external-managed
  listeners:
    - name: https
      protocol: HTTPS
      port: 443
      tls:
        certificateRefs: [{name: echo-tls}]
---
apiVersion: gateway.networking.k8s.io/v1
kind: HTTPRoute
metadata:
  name: echo
spec:
  parentRefs: [{name: echo}]
  hostnames: [grpc.example.com]
  rules:
    - backendRefs: [{name: echo, port: 50051}]
