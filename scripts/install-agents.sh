#!/bin/sh
# Installs the agent programs that the tests run into .tools/agents, at the
# versions that the adapters were checked against. Needs npm.
set -eu

package=@anthropic-ai/claude-code
version=2.1.328

cd "$(dirname "$0")/.."
prefix=.tools/agents
# Written last, so an install that was cut short is made again.
stamp=$prefix/claude-code-$version.installed

[ -f "$stamp" ] && exit 0

mkdir -p "$prefix"
rm -f "$prefix"/claude-code-*.installed
# The program is in a package of its own for each platform, so no install script is needed.
npm install --prefix "$prefix" --no-save --no-package-lock --ignore-scripts --no-audit --no-fund \
	--loglevel error "$package@$version"
ls "$prefix/node_modules/$package"-*/claude* >/dev/null
touch "$stamp"
