#!/bin/sh
# Runs go test for Windows under Wine: test-go.sh -short ./internal/settings
set -eu
cd "$(dirname "$0")/../.."
scripts/install-packages.sh test-windows
. packaging/windows/toolchain.sh
. packaging/windows/wine.sh

additions=$(windows_go list -e -f '{{.Name}} {{.Dir}}' ./... | while read -r name dir; do
	sed "s/PACKAGE/$name/" packaging/windows/wine_test.go.txt >"$scratch/$name.go"
	printf '"%s/wine_test.go": "%s/%s.go",' "$dir" "$scratch" "$name"
done)
echo "{\"Replace\": {${additions%,}}}" >"$scratch/overlay.json"

windows_go test -count=1 -vet=off -overlay "$scratch/overlay.json" -ldflags "-extld=$mingw-gcc -checklinkname=0" \
	-exec "$scratch/run ${RAPID_SEED:+RAPID_SEED=$RAPID_SEED} wine" "$@"
