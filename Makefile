# "make help" lists the targets. Only Go and make are needed, unless a target says otherwise.

VERSION   ?= $(shell sed -n 's/^appVersion: *//p' deploy/chart/Chart.yaml)
DIST      ?= dist
MANIFEST  ?= deploy/install.yaml
REGISTRY  ?= registry.example
RELEASES  ?= https://github.com/vitals/vitals/releases/download
PACKAGES  ?= ./...
PLATFORMS       ?= linux_amd64 linux_arm64 darwin_amd64 darwin_arm64 windows_amd64
IMAGE_PLATFORMS ?= linux_amd64 linux_arm64

# These leave out a codec of gin's, and grpc-go's trace page. Its templates would keep the linker from dropping unused methods.
TAGS := nomsgpack,grpcnotrace

# Tools are pinned here and built once for all checkouts, away from go.mod.
TOOLS         := $(or $(XDG_CACHE_HOME),$(HOME)/.cache)/vitals-tools
GOLANGCI_LINT := $(TOOLS)/golangci-lint-v2.15.0/golangci-lint
GOTESTSUM     := $(TOOLS)/gotestsum-v1.13.0/gotestsum
OPERATORS     := $(TOOLS)/operators-$(firstword $(shell cksum < test/operators/programs/go.mod))
TSC           := web/node_modules/.bin/tsc

# What it takes to build and run an emulated node.
NODE_PACKAGES := qemu-system-x86 socat e2fsprogs kmod

.DEFAULT_GOAL := build
.DELETE_ON_ERROR:
.PHONY: build demo test test-cluster test-operators web lint fmt conformance soak bench manifests image push dist clean help FORCE

build: ## Build bin/vitals and bin/vitals-proxy
	go build -tags $(TAGS) -o bin/ ./cmd/...

demo: build ## Serve a small shop with a few incidents, from files (DEMOFLAGS=-help)
	go build -tags $(TAGS) -o bin/demo ./examples/demo
	bin/demo $(DEMOFLAGS)

test: $(GOTESTSUM) ## Run all tests, and list any that were left out (TESTFLAGS=-race, PACKAGES=./assess/...)
	$(if $(filter ./...,$(PACKAGES)),go -C tools test $(TESTFLAGS) ./...)
	$(GOTESTSUM) --format-hide-empty-pkg -- -timeout 60m -parallel 4 $(TESTFLAGS) $(PACKAGES)

test-cluster: ## Stage incidents on a cluster whose pods really run (needs Debian, helm and micromamba)
	dpkg -s $(NODE_PACKAGES) >/dev/null 2>&1 || $(if $(filter 0,$(shell id -u)),,sudo) apt-get install -y --no-install-recommends $(NODE_PACKAGES)
	CI=true go test -tags cluster -count=1 -v -timeout 90m -parallel 32 $(TESTFLAGS) ./test/cluster

test-operators: $(OPERATORS) ## Play life cycles and faults with real operators (needs git, ss and micromamba)
	CI=true OPERATORS=$(OPERATORS) go test -tags operators -count=1 -v -timeout 30m -parallel 32 $(TESTFLAGS) ./test/operators

web: $(TSC) ## Compile the dashboard from web/src to web/dist, which is committed (needs npm)
	npm --prefix web run -s build -- dist

lint: $(GOLANGCI_LINT) $(TSC) ## Run the linters, and check formatting, go.mod and web/dist (needs npm)
	npm --prefix web run -s build -- ../bin/web && diff -rq web/dist bin/web
	$(GOLANGCI_LINT) run $(PACKAGES)
	cd tools && $(GOLANGCI_LINT) run
	go mod tidy -diff
	go -C tools mod tidy -diff

fmt: $(GOLANGCI_LINT) ## Format the Go code
	$(GOLANGCI_LINT) fmt

conformance: build ## Score the binary on the labelled objects in DATA (SETS=core,incidents for only some)
	$(if $(DATA),,$(error set DATA to a folder that holds corpus/ and cases/))
	go run ./test/conformance -binary bin/vitals -data $(DATA) -sets "$(SETS)"

soak: ## Churn objects, rules, CRDs and pods at once, then check every verdict
	go test -tags soak -count=1 -v -timeout 60m ./test/soak $(TESTFLAGS)

bench: ## Measure speed and memory beside their baselines
	go test -tags bench -count=1 -v -timeout 120m ./test/bench $(TESTFLAGS)

manifests: ## Render deploy/install.yaml from the chart (needs helm)
	echo '# Rendered from deploy/chart by "make manifests". Do not edit.' > $(MANIFEST).new
	helm template vitals deploy/chart --namespace vitals --set createNamespace=true >> $(MANIFEST).new || { rm $(MANIFEST).new; exit 1; }
	mv $(MANIFEST).new $(MANIFEST)

IMAGE_BINARIES = $(IMAGE_PLATFORMS:%=$(DIST)/build/%/vitals)
IMAGE_TOOL     = go -C tools run ./image -registry $(REGISTRY) -tag $(VERSION)

image: $(IMAGE_BINARIES) ## Write both images to dist/ as OCI archives, with no Docker daemon
	$(IMAGE_TOOL) -out $(abspath $(DIST)) $(abspath $(^D))

push: $(IMAGE_BINARIES) ## Push both images to REGISTRY, with Docker's credentials
	$(IMAGE_TOOL) -push $(abspath $(^D))

ARCHIVES = $(PLATFORMS:%=$(DIST)/vitals_$(VERSION)_%.tar.gz)
PLUGINS  = $(PLATFORMS:%=$(DIST)/kubectl-vitals_$(VERSION)_%.tar.gz)

dist: $(ARCHIVES) $(PLUGINS) ## Write archives for each of PLATFORMS, checksums.txt and a krew manifest to dist/
	cd $(DIST) && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) $(notdir $^) > checksums.txt
	awk -v version=$(VERSION) -v releases=$(RELEASES) -f deploy/krew.awk $(DIST)/checksums.txt > $(DIST)/vitals.yaml

$(DIST)/vitals_$(VERSION)_%.tar.gz: $(DIST)/build/%/vitals
	tar -czf $@ LICENSE -C $(<D) $$(ls $(<D))

$(DIST)/kubectl-vitals_$(VERSION)_%.tar.gz: $(DIST)/build/%/vitals
	mkdir -p $(<D)-plugin
	for name in $$(ls $(<D) | grep -v proxy); do cp $(<D)/$$name $(<D)-plugin/kubectl-$$name; done
	tar -czf $@ LICENSE -C $(<D)-plugin $$(ls $(<D)-plugin)

# This writes vitals-proxy too. Given a folder, go build adds .exe for Windows.
.PRECIOUS: $(DIST)/build/%/vitals
$(DIST)/build/%/vitals: FORCE
	CGO_ENABLED=0 GOOS=$(word 1,$(subst _, ,$*)) GOARCH=$(word 2,$(subst _, ,$*)) \
		go build -tags $(TAGS) -trimpath -ldflags '-s -w -X main.release=$(VERSION)' -o $(@D)/ ./cmd/...

clean: ## Remove bin/ and dist/
	rm -rf bin dist

help: ## List the targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' Makefile

$(TOOLS)/golangci-lint-%/golangci-lint:
	GOBIN=$(@D) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$*

$(TOOLS)/gotestsum-%/gotestsum:
	GOBIN=$(@D) go install gotest.tools/gotestsum@$*

# Without the optimizer, they compile much sooner. Two of them are named after a folder in cmd/.
$(OPERATORS):
	CGO_ENABLED=0 go -C test/operators/programs build -tags disable_grpc_modules -gcflags 'all=-N -l -dwarf=false' -ldflags '-s -w' -o $@.new/ tool
	cd $@.new && mv controller kro && mv operator prometheus-operator
	mv $@.new $@

$(TSC): web/package-lock.json
	cd web && npm ci --ignore-scripts --no-audit --no-fund
	touch $@
