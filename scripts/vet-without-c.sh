#!/bin/sh
# Runs go vet for another system on every package that needs no C compiler,
# which leaves out those that depend on Fyne, SQLite or a native dialog.
set -eu
export GOOS="$1" CGO_ENABLED=0

packages=$(go list -e -f '{{.ImportPath}} {{.Deps}} {{.TestImports}} {{.XTestImports}}' ./... |
	grep -v -e fyne.io/ -e go-sqlite3 -e sqweek/dialog | cut -d' ' -f1)
# shellcheck disable=SC2086 # one word for each package
go vet $packages
