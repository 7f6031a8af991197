LINT_VERSION := v2.15.0
LINT := .tools/bin/golangci-lint-$(LINT_VERSION)
NFPM_VERSION := v2.48.0
NFPM := .tools/bin/nfpm-$(NFPM_VERSION)

override VERSION := $(shell sed -n 's/^Version = "\(.*\)"/\1/p' FyneApp.toml)

# clang cuts a cold build by minutes. It is looked for at each use, since the
# packages target may have just installed it.
COMPILER = $(if $(filter default,$(origin CC)),$(if $(shell command -v clang),CC=clang))
GO = $(COMPILER) go

# Property tests try the same cases each time. `make test RAPID_SEED=0` tries new ones.
export RAPID_SEED ?= 1

.PHONY: run build test conformance torture bench microbench lint vet packages test-packages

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

# Kills a busy host ROUNDS times. docs/files/durability.md says what is checked after each.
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

.PHONY: package package-linux package-windows package-macos test-package test-windows icons

# Writes this system's installers into dist/. Linux builds Windows's too.
package: $(if $(filter Darwin,$(shell uname -s)),package-macos,package-linux package-windows)
	find dist -maxdepth 1 -name 'orca-*' ! -name '*[-_]$(VERSION)[-_]*' -delete
	packaging/checksums.sh

package-linux: packages dist/NOTICES.txt dist/work/icons/orca.ico $(NFPM)
	$(COMPILER) packaging/linux/package.sh $(VERSION) $(NFPM)

package-windows: packages
	packaging/windows/package.sh $(VERSION)

package-macos: packages dist/NOTICES.txt dist/work/icons/orca.ico
	packaging/macos/package.sh $(VERSION)

# Installs the .deb on this machine, runs chats from it, and removes it.
test-package: package-linux test-packages
	@scripts/install-packages.sh test-package
	scripts/install-agents.sh claude
	$(COMPILER) packaging/linux/test.sh dist/orca-desktop_$(VERSION)-1_*.deb

# Runs the tests of the journal, processes and the clipboard, and then the installer, under Wine.
test-windows: package-windows
	packaging/windows/test-go.sh -short -timeout 30m ./journal ./internal/process ./internal/clipboard
	packaging/windows/test-installer.sh $(VERSION)

# Any new import, or another Go, may change it.
.PHONY: dist/NOTICES.txt
dist/NOTICES.txt: packages
	mkdir -p $(@D)
	go run ./packaging/internal/notices >$@

dist/work/icons/orca.ico: packaging/icon/orca.svg $(wildcard packaging/internal/icons/*.go) | packages
	go run ./packaging/internal/icons $< $(@D)

# Updates the two forms of the icon that are checked in.
icons: dist/work/icons/orca.ico
	cp dist/work/icons/orca.ico packaging/icon/orca.ico
	cp dist/work/icons/128.png packaging/icon/orca.png

packages:
	@scripts/install-packages.sh

test-packages:
	@scripts/install-packages.sh test

$(LINT):
	CGO_ENABLED=0 GOBIN=$(abspath $(@D)) go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv $(@D)/golangci-lint $@

$(NFPM): | packages
	CGO_ENABLED=0 GOBIN=$(abspath $(@D)) go install github.com/goreleaser/nfpm/v2/cmd/nfpm@$(NFPM_VERSION)
	mv $(@D)/nfpm $@
