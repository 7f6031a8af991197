# Tests on all three systems and builds their installers. A tag also drafts a
# release. docs/install.md lists the secrets, all of which are optional.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  test-linux:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - name: Compare the tag with FyneApp.toml
        if: github.ref_type == 'tag'
        run: grep -Fx "Version = \"${GITHUB_REF_NAME#v}\"" FyneApp.toml
      - uses: actions/setup-go@v6
        with: { go-version: "1.26" }
      - name: Let the tests make namespaces of their own
        run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: .ci/run

  # In Debian 12, since a program needs a glibc about as new as the one it was built with.
  package-linux-and-windows:
    runs-on: ubuntu-24.04
    timeout-minutes: 90
    container: { image: "debian:12", options: --init }
    env:
      GOFLAGS: -trimpath
      PACKAGE_MAINTAINER: ${{ vars.PACKAGE_MAINTAINER }}
    steps:
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ca-certificates git make
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - uses: actions/setup-go@v6
        with: { go-version: "1.26", cache: false }
      - name: Package
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          WINDOWS_CERTIFICATE_PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
          WINDOWS_TIMESTAMP_URL: ${{ vars.WINDOWS_TIMESTAMP_URL }}
        run: |
          if [ -n "$CERTIFICATE" ]; then
            export WINDOWS_CERTIFICATE=$RUNNER_TEMP/certificate.p12
            trap 'rm -f "$WINDOWS_CERTIFICATE"' EXIT
            base64 --decode <<<"$CERTIFICATE" >"$WINDOWS_CERTIFICATE"
          fi
          make package
      - uses: actions/upload-artifact@v4
        with:
          name: part-linux-and-windows
          path: |
            dist/orca-*
            dist/NOTICES.txt
      - run: make test-package

  test-windows:
    needs: package-linux-and-windows
    runs-on: windows-2025
    timeout-minutes: 60
    steps:
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with: { go-version: "1.26" }
      - uses: actions/download-artifact@v5
        with: { name: part-linux-and-windows, path: dist }
      - name: Install
        shell: pwsh
        run: exit (Start-Process (Get-Item dist/orca-*-setup.exe).FullName -ArgumentList /S -Wait -PassThru).ExitCode
      - run: packaging/demo-chat.sh "$(cygpath "$LOCALAPPDATA")/Programs/orca-desktop/orca.exe"
      - run: go test -short -count=1 -timeout 30m ./...

  macos:
    runs-on: macos-15
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-go@v6
        with: { go-version: "1.26" }
      - run: go test -short -count=1 -timeout 30m ./...
      - name: Package
        env:
          GOFLAGS: -trimpath
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          CERTIFICATE_PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          NOTARY_KEY: ${{ secrets.MACOS_NOTARY_KEY }}
          MACOS_IDENTITY: ${{ vars.MACOS_IDENTITY }}
          MACOS_NOTARY_KEY_ID: ${{ vars.MACOS_NOTARY_KEY_ID }}
          MACOS_NOTARY_ISSUER: ${{ vars.MACOS_NOTARY_ISSUER }}
        run: |
          keys=$(mktemp -d)
          trap 'rm -rf "$keys"' EXIT
          if [ -n "$CERTIFICATE" ]; then
            : "${MACOS_IDENTITY:?it must name the certificate}"
            keychain=$keys/signing.keychain-db password=$(uuidgen)
            base64 --decode <<<"$CERTIFICATE" >"$keys/certificate.p12"
            security create-keychain -p "$password" "$keychain"
            security set-keychain-settings "$keychain" # so that it doesn't lock during the build
            security unlock-keychain -p "$password" "$keychain"
            security import "$keys/certificate.p12" -k "$keychain" -P "$CERTIFICATE_PASSWORD" -T /usr/bin/codesign
            security set-key-partition-list -S apple-tool:,apple: -k "$password" "$keychain" >/dev/null
            security list-keychains -d user -s "$keychain" login.keychain-db
          fi
          if [ -n "$NOTARY_KEY" ]; then
            export MACOS_NOTARY_KEY=$keys/notary.p8
            base64 --decode <<<"$NOTARY_KEY" >"$MACOS_NOTARY_KEY"
          fi
          make package
      - name: Run a chat from the disk image
        run: |
          hdiutil attach -readonly -nobrowse -mountpoint "$RUNNER_TEMP/volume" dist/orca-*.dmg
          packaging/demo-chat.sh "$RUNNER_TEMP/volume/Orca.app/Contents/MacOS/orca"
      - uses: actions/upload-artifact@v4
        with: { name: part-macos, path: dist/orca-*.dmg }

  publish:
    needs: [test-linux, test-windows, macos]
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v5
      - uses: actions/download-artifact@v5
        with: { pattern: part-*, merge-multiple: true, path: dist }
      - run: packaging/checksums.sh
      - uses: actions/upload-artifact@v4
        with: { name: dist, path: dist }
      - name: Draft the release
        if: github.ref_type == 'tag'
        env:
          GH_TOKEN: ${{ github.token }}
        run: gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes dist/*
