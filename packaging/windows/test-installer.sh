#!/bin/sh
# test-installer.sh VERSION takes that version's installer from dist/ through its
# life under Wine: install, a Demo chat in the window, upgrade, uninstall.
set -eu
version=${1:?usage: test-installer.sh VERSION}
cd "$(dirname "$0")/../.."
scripts/install-packages.sh test-windows
. packaging/windows/toolchain.sh
. packaging/windows/wine.sh

setup=$PWD/dist/orca-$version-windows-amd64-setup.exe
user=$drive/users/$(id -un)
installed=$user/AppData/Local/Programs/orca-desktop
folder="C:\\users\\$(id -un)\\AppData\\Local\\Programs\\orca-desktop"
shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Orca Desktop.lnk"
profile=$user/AppData/Roaming/orca-desktop
entry='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\dev.orca.desktop'
project="$drive/Test Project"

step() { printf '== %s\n' "$1"; }
# expect WHAT GOT WANT
expect() { [ "$2" = "$3" ] || fail "$1 is '$2', not '$3'"; }
files() { (cd "$installed" && LC_ALL=C && echo *); }
value() { wine reg query "$1" /v "$2" 2>/dev/null | tr -d '\r' | sed -n 's/.*REG_[A-Z_]*SZ *//p'; }
user_path() { value 'HKCU\Environment' Path; }
set_user_path() { wine reg add 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d "$1" /f >/dev/null; }
# reg query would print the console's code page.
exported() {
	rm -f "$drive/environment.reg"
	wine reg export 'HKCU\Environment' 'C:\environment.reg' >&2 && [ -s "$drive/environment.reg" ]
}
environment() {
	await "the registry's export" exported
	cksum <"$drive/environment.reg"
}
orca() { wine "$installed/orca.exe" "$@"; }
window() { xdotool search --onlyvisible --name 'Orca$'; }
# A query that fails doesn't show that the entry has gone.
unlisted() {
	wine reg query "${entry%\\Uninstall*}" /s >"$scratch/keys" && ! grep -qF "${entry##*\\}" "$scratch/keys"
}
exited() { ! kill -0 "$1" 2>/dev/null; }

has_chat() {
	chat=$(orca chat list | awk '/ demo / { print $1 }')
	[ -n "$chat" ]
}
history_has() { orca chat show "$chat" | grep -F "$1" >/dev/null; }

# Keys are pressed until they have their effect. A card ignores them while it settles,
# and a chord that comes again within two seconds may be taken for one that is held.
press() { xdotool key "$1" sleep 2; }
entered() { press Return && has_chat && history_has "$1"; }
allowed() { press ctrl+shift+y && grep -qrsF "$1" "$project"; }
quit() { press ctrl+q && exited "$1"; } # a second says yes, if it asks

# send returns once the message is stored, so that no later chord's Shift can meet its Enter.
send() {
	xdotool windowfocus --sync "$(window)" sleep 1 type "$1"
	await "'$1' to be stored" entered "$1"
}

step "Install"
set_user_path '%USERPROFILE%\bin'
wine "$setup" /S
expect "the folder" "$(files)" "NOTICES.txt orca-cli.cmd orca-desktop.exe orca.exe uninstall.exe"
expect "the entry's version" "$(value "$entry" DisplayVersion)" "$version"
expect "the PATH" "$(user_path)" "%USERPROFILE%\\bin;$folder"
expect "the command's version" "$(orca --version)" "orca $version"
expect "its version by the name that ssh runs" "$(wine cmd /c "$folder\\orca-cli" --version)" "orca $version"
[ -f "$shortcut" ] || fail "the Start menu has no entry"

step "Chat with the Demo agent in the window"
mkdir -p "$project" "$profile"
echo '{"agent": "demo"}' >"$profile/window.json"
wine "$installed/orca-desktop.exe" 'C:\Test Project' >"$scratch/window.log" 2>&1 &
app=$!
await "a chat in the window" grep -qs '"chat"' "$profile/window.json"
await "the window" window >/dev/null
eval "$(xdotool getwindowgeometry --shell "$(window)")"
[ $((Y >= 0 && Y + HEIGHT <= 800)) = 1 ] || fail "the window is off the screen, $HEIGHT high at $Y"
send help
await "the agent's reply" history_has "Things to try"

step "Upgrade while it runs"
wine reg add "$entry" /v DisplayVersion /d 0.0.1 /f >/dev/null
wine "$setup" /S
expect "the entry's version" "$(value "$entry" DisplayVersion)" "$version"
expect "the folder" "$(files)" "NOTICES.txt orca-cli.cmd orca-desktop.exe orca-desktop.exe.1.old orca.exe uninstall.exe"
expect "the PATH" "$(user_path)" "%USERPROFILE%\\bin;$folder"

step "Refuse to uninstall while it runs"
status=0
wine "$installed/uninstall.exe" /S "_?=$folder" || status=$? # in place, to have its exit code
expect "the uninstaller's exit code" $status 2
expect "the folder" "$(files)" "NOTICES.txt orca-cli.cmd orca-desktop.exe orca-desktop.exe.1.old orca.exe uninstall.exe"

step "Go on chatting, allow a file to be written, and quit"
send "remember the tide"
await "the note to be written" allowed "remember the tide"
await "the turn's end" history_has "Done: your message is in"
await "the window's program to exit" quit $app
wait $app || fail "the window's program failed: $(cat "$scratch/window.log")"

step "Uninstall"
echo mine >"$installed/mine.txt"
kept=$(cd "$profile" && find . -type f -exec cksum {} + | sort)
wine "$installed/uninstall.exe" /S
await "the uninstaller to finish" unlisted
expect "the folder" "$(files)" mine.txt
expect "the PATH" "$(user_path)" '%USERPROFILE%\bin'
[ ! -e "$shortcut" ] || fail "the Start menu still has its entry"
expect "the profile" "$(cd "$profile" && find . -type f -exec cksum {} + | sort)" "$kept"

step "Install in another folder, with spaces and other scripts in it and in the PATH, and uninstall"
set_user_path 'C:\Été 工具;%USERPROFILE%\bin;'
before=$(environment)
wine "$setup" /S '/D=C:\Mes' 'outils\日本語' # as two words, since Wine would quote one
expect "the command's version" "$(wine cmd /c 'C:\Mes outils\日本語\orca-cli' --version)" "orca $version"
during=$(environment)
[ "$during" != "$before" ] || fail "the folder isn't on the PATH"
wine "$drive/Mes outils/日本語/uninstall.exe" /S
await "the uninstaller to finish" unlisted
[ ! -e "$drive/Mes outils/日本語" ] || fail "the folder is left"
expect "the environment's checksum" "$(environment)" "$before"

step "Install again, beside a PATH that is too long to add to"
wine reg add 'HKCU\Environment' /ve /d "listed first, with no name" /f >/dev/null
long=$(printf 'C:\\%01100d' 0)
set_user_path "$long"
wine "$setup" /S
expect "the PATH" "$(user_path)" "$long"
history_has "remember the tide" || fail "the chat is lost"

step "Install for a user who has no PATH"
wine reg delete 'HKCU\Environment' /v Path /f >/dev/null
wine "$setup" /S
expect "the PATH" "$(user_path)" "$folder"
echo ok
