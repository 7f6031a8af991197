#!/bin/sh
# package.sh VERSION cross-builds both programs and writes their installer to
# dist/orca-VERSION-windows-amd64-setup.exe. sign.sh says how to have them signed.
set -eu
version=${1:?usage: package.sh VERSION}
cd "$(dirname "$0")/../.."
scripts/install-packages.sh windows
. packaging/windows/toolchain.sh

work=dist/work/windows
rm -rf $work
mkdir -p $work
numbers=$version.0 # Windows wants four
go run ./packaging/internal/notices -mingw >$work/NOTICES.txt

# build NAME DESCRIPTION SUBSYSTEM
build() {
	sed -e "s/@NAME@/$1/" -e "s/@DESCRIPTION@/$2/" -e "s/@VERSION@/$version/" -e "s/@NUMBERS@/$(echo "$numbers" | tr . ,)/" \
		packaging/windows/program.rc >"$work/$1.rc"
	$mingw-windres "$work/$1.rc" "$work/$1.o"
	windows_go build -o "$work/$1.exe" -ldflags "-s -w -H $3 -extld=$mingw-gcc '-extldflags=\"$PWD/$work/$1.o\"'" "./cmd/$1"
	packaging/windows/sign.sh "$work/$1.exe"
}
build orca-desktop Orca windowsgui
build orca "Orca command line" windows

installer=dist/orca-$version-windows-amd64-setup.exe
LC_ALL=C.UTF-8 makensis -V2 -WX -INPUTCHARSET UTF8 -DVERSION="$version" -DNUMBERS="$numbers" \
	-DFILES="$PWD/$work" -DOUTPUT="$PWD/$installer" packaging/windows/installer.nsi
packaging/windows/sign.sh "$installer"
echo "$installer"
