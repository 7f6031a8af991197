#!/bin/sh
# demo-chat.sh PROGRAM runs a Demo chat through an installed command, with a
# scratch profile. It is the check for a system where the test rigs don't run.
set -eu
program=${1:?usage: demo-chat.sh PROGRAM}

scratch=$(mktemp -d)
export ORCA_USER_DATA="$scratch/profile" ORCA_HOST=
: >"$scratch/ready"
"$program" serve >"$scratch/ready" &
host=$!
trap 'kill $host && wait $host || true; rm -rf "$scratch"' EXIT
until [ -s "$scratch/ready" ]; do
	kill -0 $host
	sleep 1
done

id=$("$program" chat new --agent demo --dir "$scratch")
"$program" chat send "$id" help --wait
"$program" chat show "$id" --json | grep -q '"verdict":"completed"'
