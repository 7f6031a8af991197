LINT_VERSION := v2.15.0
LINT := .tools/bin/golangci-lint-$(LINT_VERSION)

# clang cuts a cold build by minutes. It is looked for at each use, since the
# packages target may have just installed it.
COMPILER = $(if $(filter default,$(origin CC)),$(if $(shell command -v clang),CC=clang))
GO = $(COMPILER) go

# Property tests try the same cases each time. `make test RAPID_SEED=0` tries new ones.
export RAPID_SEED ?= 1

.PHONY: icons run build test conformance torture bench microbench lint vet packages test-packages

run: build
	bin/orca-desktop

build: packages
	$(GO) build -o bin/ ./cmd/...

test: test-packages
	scripts/install-agents.sh
	$(GO) test -race -count=1 -timeout 20m ./...

# Takes all four real agents through the scenarios of docs/agents.md, and runs
# the ACP adapter's own tests of its two. RECORD=1 rewrites the recordings.
conformance: test-packages
	scripts/install-agents.sh claude codex gemini opencode
	ORCA_TEST_EVERY_AGENT=1 $(GO) test -count=1 -timeout 1h -v -run '^TestRealAgents$$' ./internal/conformance $(if $(RECORD),-record)
	ORCA_TEST_EVERY_AGENT=1 $(GO) test -count=1 -timeout 1h ./internal/agent/acp
	ORCA_TEST_EVERY_AGENT=1 $(GO) test -count=1 -run '^Test(EveryAgentCanCallTheTools|MailAttachesNoFileThatItNames)$$' ./internal/torture

# Kills a busy host ROUNDS times. docs/durability.md says what is checked after each.
ROUNDS ?= 200
SEED ?= 1
torture: packages
	$(GO) test -count=1 -timeout 0 -v -run '^TestKillingTheHost$$' ./internal/torture -rounds $(ROUNDS) -seed $(SEED)

# Prints the table of docs/performance.md. BENCH takes flags: BENCH='-small -rows search,disk'.
bench: test-packages
	$(GO) run ./internal/bench/run $(BENCH)

microbench: test-packages
	$(GO) test -p 1 -run '^$$' -bench . -benchtime 0.5s ./...
	$(GO) test -run '^$$' -bench Profile -benchtime 1x ./journal

lint: packages $(LINT)
	$(COMPILER) $(LINT) run

# The other systems' code is checked as far as it needs no C compiler.
vet: packages
	$(GO) vet ./...
	scripts/vet-without-c.sh windows
	scripts/vet-without-c.sh darwin

dist/NOTICES.txt: go.mod $(wildcard packaging/internal/notices/*.go)
	mkdir -p $(@D)
	go run ./packaging/internal/notices >$@.part
	mv $@.part $@

# Draws again the two forms of the icon that are checked in.
icons:
	go run ./packaging/internal/icons packaging/icon/orca.svg dist/work/icons
	cp dist/work/icons/orca.ico packaging/icon/orca.ico
	cp dist/work/icons/128.png packaging/icon/orca.png

packages:
	@scripts/install-packages.sh

test-packages:
	@scripts/install-packages.sh test

$(LINT):
	CGO_ENABLED=0 GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv $(@D)/golangci-lint $@
