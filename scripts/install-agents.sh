#!/bin/sh
# Installs the named agent programs, or else those of `make test`, into
# .tools/agents, at the versions that the adapters were checked against.
set -eu

cd "$(dirname "$0")/.."

# install NAME PACKAGE VERSION
install() {
	prefix=.tools/agents/$1
	# Written last, so an install that was cut short is made again.
	stamp=$prefix/$3.installed
	[ -f "$stamp" ] && return

	rm -rf "$prefix"
	mkdir -p "$prefix/bin"
	# A native program comes in a package for each platform, so no install script is needed.
	npm install --prefix "$prefix" --no-save --no-package-lock --ignore-scripts --no-audit --no-fund \
		--loglevel error "$2@$3"
	# The tests' PATH has only the system's folders, and Node is often elsewhere.
	ln -s "$(node -p process.execPath)" "$prefix/bin/node"
	touch "$stamp"
}

[ $# -gt 0 ] || set -- claude codex
for name; do
	case $name in
	claude) install claude @anthropic-ai/claude-code 2.1.328 ;;
	codex) install codex @openai/codex 0.169.0 ;;
	gemini) install gemini @google/gemini-cli 0.61.0 ;;
	opencode) install opencode opencode-ai 1.18.33 ;;
	*)
		echo "No pinned agent is called $name." >&2
		exit 2
		;;
	esac
done
