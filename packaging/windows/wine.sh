# shellcheck shell=sh disable=SC2154 # mingw is from toolchain.sh
# Makes a Wine prefix and a display that last as long as the script which reads this.
# $scratch/run runs a program with those, and with nothing of the user's.

scratch=$(mktemp -d)
drive=$scratch/prefix/drive_c
mkdir "$scratch/home"

Xvfb -displayfd 1 -screen 0 1280x800x24 -nolisten tcp -noreset >"$scratch/display" 2>/dev/null &
server=$!
trap '"$scratch/run" wineserver -k || true; "$scratch/run" wineserver -w; kill $server; rm -rf "$scratch"' EXIT
trap 'exit 1' INT TERM

fail() {
	printf 'FAIL: %s\n' "$*" >&2
	exit 1
}

# await WHAT COMMAND... only turns a hang into a failure.
await() {
	what=$1 deadline=$(($(date +%s) + 120))
	shift
	until "$@"; do
		[ "$(date +%s)" -lt $deadline ] || fail "gave up waiting for $what"
		sleep 1
	done
}

await Xvfb test -s "$scratch/display"
# The overrides keep Wine from offering downloads and from adding to the desktop's menus.
cat >"$scratch/run" <<END
#!/bin/sh
exec env -i PATH="$(dirname "$(command -v wine)"):/usr/bin:/bin" HOME="$scratch/home" LANG=C.UTF-8 \\
	DISPLAY=:$(cat "$scratch/display") WINEPREFIX="$scratch/prefix" WINEDEBUG=-all \\
	WINEDLLOVERRIDES=mscoree,mshtml,winemenubuilder.exe= "\$@"
END
chmod +x "$scratch/run"
wine() { "$scratch/run" wine "$@"; }
xdotool() { "$scratch/run" xdotool "$@"; }

# Wine's services start here and stay, or they would hold the pipes of the next program.
mkdir "$scratch/prefix"
"$scratch/run" wineserver -p >"$scratch/boot.log" 2>&1
wine wineboot -i >>"$scratch/boot.log" 2>&1 || fail "wineboot: $(cat "$scratch/boot.log")"
[ -e "$drive/windows/system32/bcryptprimitives.dll" ] ||
	"$mingw-gcc" -shared -o "$drive/windows/system32/bcryptprimitives.dll" packaging/windows/bcryptprimitives.c
