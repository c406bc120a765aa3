# The same two images as "make image", for those who prefer Docker:
#
#   docker build -t vitals .
#   docker build -t vitals-proxy --target proxy .

FROM --platform=$BUILDPLATFORM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
ARG TARGETARCH
RUN make dist/build/linux_$TARGETARCH/vitals && mv dist/build/linux_$TARGETARCH /built
# The sidecar also answers to grpc_health_proxy's path, and to "/vitals proxy".
RUN mkdir /sidecar && cp /built/vitals-proxy /sidecar/ && \
    ln -s vitals-proxy /sidecar/grpc_health_proxy && ln -s vitals-proxy /sidecar/vitals

FROM scratch AS base
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
USER 65532:65532

FROM base AS proxy
COPY --from=build /sidecar/ /
ENTRYPOINT ["/vitals-proxy"]

FROM base
COPY --from=build /built/vitals /vitals
ENTRYPOINT ["/vitals"]
CMD ["serve"]
