#!/bin/sh
# sign.sh FILE signs a program in place, if WINDOWS_CERTIFICATE names a PKCS #12
# file. WINDOWS_CERTIFICATE_PASSWORD opens that. With WINDOWS_TIMESTAMP_URL, an
# RFC 3161 server, the signature outlasts the certificate.
set -eu
[ -n "${WINDOWS_CERTIFICATE:-}" ] || exit 0

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
printf %s "${WINDOWS_CERTIFICATE_PASSWORD:-}" >"$scratch/password" # an argument would show in ps
osslsigncode sign -pkcs12 "$WINDOWS_CERTIFICATE" ${WINDOWS_CERTIFICATE_PASSWORD:+-readpass "$scratch/password"} \
	${WINDOWS_TIMESTAMP_URL:+-ts "$WINDOWS_TIMESTAMP_URL"} -h sha256 -n Orca -in "$1" -out "$scratch/signed" >&2
cat "$scratch/signed" >"$1"
