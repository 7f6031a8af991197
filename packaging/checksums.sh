#!/bin/sh
# Writes dist/SHA256SUMS for the installers and the notices in dist/.
set -eu
cd "$(dirname "$0")/../dist"
if command -v sha256sum >/dev/null; then
	sha256sum NOTICES.txt orca-* >SHA256SUMS
else
	shasum -a 256 NOTICES.txt orca-* >SHA256SUMS
fi
