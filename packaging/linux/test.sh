#!/bin/sh
# test.sh DEB checks the package, installs it on this machine, runs the
# installed programs with scratch profiles, and removes it again.
set -eu
deb=$(realpath "${1:?usage: test.sh DEB}")
cd "$(dirname "$0")/../.."

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

if dpkg --status orca-desktop >/dev/null 2>&1; then
	echo "orca-desktop is installed, and this test would remove it. Remove it yourself first." >&2
	exit 1
fi
lintian "$deb"

trap 'as_root dpkg --purge orca-desktop' EXIT
trap 'exit 1' INT TERM
as_root apt-get install -y -qq --no-install-recommends "$deb"
desktop-file-validate /usr/share/applications/orca-desktop.desktop

# Between them, these start every program that Orca starts from its own files.
ORCA_REQUIRE_ALL=1 ORCA_TEST_DESKTOP=/usr/bin/orca-desktop ORCA_TEST_CLI=/usr/bin/orca-cli go test -count=1 -v ./cmd/orca-desktop \
	-run '^Test(Installed|AgentHasOrcasToolsUnderTheBackgroundHost|WindowThroughSSH)' -installed
