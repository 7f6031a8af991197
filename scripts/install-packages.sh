#!/bin/sh
# Installs what this machine lacks to build Orca, or with "test" to test it
# too, through the system's package manager. It says what it installs.
# "windows" adds what the Windows installer needs, and "test-windows" Wine.
set -eu

has() { command -v "$1" >/dev/null 2>&1; }
library() { pkg-config --exists "$@" 2>/dev/null; }
font() { [ -n "$(fc-list "$1" 2>/dev/null)" ]; }

manager=
for candidate in apt-get dnf pacman brew; do
	if has "$candidate"; then
		manager=$candidate
		break
	fi
done

missing=
# need APT DNF PACMAN BREW names one thing's packages under each manager.
need() {
	case $manager in
	dnf) missing="$missing $2" ;;
	pacman) missing="$missing $3" ;;
	brew) missing="$missing $4" ;;
	*) missing="$missing $1" ;;
	esac
}

has go || need golang-go golang go go

case $(uname -s) in
Darwin)
	if ! xcode-select -p >/dev/null 2>&1; then
		echo "Installing Apple's command line tools. Run this again when they are done." >&2
		xcode-select --install
		exit 1
	fi
	;;
Linux)
	# gcc builds the OpenGL bindings too, but takes minutes longer.
	has clang || { [ -z "$manager" ] && has cc; } || need clang clang clang llvm
	has pkg-config || need pkg-config pkgconf pkgconf pkgconf
	library gl || need "libgl1-mesa-dev libgl1-mesa-dri" "mesa-libGL-devel mesa-dri-drivers" mesa mesa
	library x11 xcursor xrandr xinerama xi xxf86vm || need \
		"libx11-dev libxcursor-dev libxrandr-dev libxinerama-dev libxi-dev libxxf86vm-dev" \
		"libX11-devel libXcursor-devel libXrandr-devel libXinerama-devel libXi-devel libXxf86vm-devel" \
		"libx11 libxcursor libxrandr libxinerama libxi libxxf86vm" \
		"libx11 libxcursor libxrandr libxinerama libxi libxxf86vm"
	if [ "${1:-}" = test-package ]; then
		has lintian || need lintian lintian lintian lintian
		has desktop-file-validate || need desktop-file-utils desktop-file-utils desktop-file-utils desktop-file-utils
	fi
	if [ "${1:-}" = test ]; then
		has Xvfb || need "xvfb libgl1-mesa-dri" xorg-x11-server-Xvfb xorg-server-xvfb xorg-server
		has xdotool || need xdotool xdotool xdotool xdotool
		has xclip || need xclip xclip xclip xclip
		has xprop || need x11-utils xprop xorg-xprop xprop
		has uim-xim || [ "$manager" = pacman ] || need "uim-xim uim-anthy" "uim uim-anthy" - uim
		has dbus-daemon || need dbus-daemon dbus-daemon dbus dbus
		has ssh || need openssh-client openssh-clients openssh openssh
		[ -x /usr/sbin/sshd ] || need openssh-server openssh-server openssh openssh
		has fc-list || need fontconfig fontconfig fontconfig fontconfig
		font "Noto Sans CJK JP" || need fonts-noto-cjk google-noto-sans-cjk-fonts noto-fonts-cjk font-noto-sans-cjk
		font "Noto Color Emoji" || need fonts-noto-color-emoji google-noto-color-emoji-fonts noto-fonts-emoji font-noto-color-emoji
		font "Noto Sans Arabic" || need fonts-noto-core "google-noto-sans-arabic-fonts google-noto-sans-hebrew-fonts" noto-fonts font-noto-sans-arabic
	fi
	;;
esac

if [ "${1:-}" = test ]; then
	has git || need git git git git
	has npm || need npm npm npm node
	has rg || need ripgrep ripgrep ripgrep ripgrep # or OpenCode tries to download it
fi

case ${1:-} in windows | test-windows)
	has x86_64-w64-mingw32-gcc || need gcc-mingw-w64-x86-64-win32 mingw64-gcc mingw-w64-gcc mingw-w64
	has makensis || need nsis "mingw32-nsis mingw64-nsis" nsis makensis
	[ -z "${WINDOWS_CERTIFICATE:-}" ] || has osslsigncode || need osslsigncode osslsigncode osslsigncode osslsigncode
	;;
esac
if [ "${1:-}" = test-windows ]; then
	has wine || need "wine wine64" wine wine wine-stable
	has Xvfb || need "xvfb libgl1-mesa-dri" xorg-x11-server-Xvfb xorg-server-xvfb xorg-server
	has xdotool || need xdotool xdotool xdotool xdotool
fi

[ -n "$missing" ] || exit 0
if [ -z "$manager" ]; then
	echo "Install these, named as in Debian, and run this again:$missing" >&2
	exit 1
fi

as_root() {
	if [ "$(id -u)" = 0 ]; then "$@"; else sudo "$@"; fi
}

echo "Installing with $manager:$missing"
# shellcheck disable=SC2086 # one word for each package
case $manager in
apt-get)
	as_root apt-get update -qq
	case $missing in *openssh-server*)
		# The tests run their own sshd. Debian would also start one for the network.
		echo "The system's sshd stays off until /etc/ssh/sshd_not_to_be_run is removed."
		as_root mkdir -p /etc/ssh
		as_root touch /etc/ssh/sshd_not_to_be_run
		;;
	esac
	as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing
	;;
dnf) as_root dnf install -y $missing ;;
pacman) as_root pacman -S --needed --noconfirm $missing ;;
brew) brew install $missing ;;
esac
