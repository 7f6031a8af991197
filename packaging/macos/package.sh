#!/bin/sh
# package.sh VERSION writes dist/orca-VERSION-macos.dmg, with one Orca.app for
# both processors. It runs on macOS, and `make package` prepares what it reads.
# docs/install.md has the variables that sign and notarize it.
set -eu
version=${1:?usage: package.sh VERSION}
cd "$(dirname "$0")/../.."

oldest=12.0 # the oldest macOS that Go runs on
identity=${MACOS_IDENTITY:--} # "-" is ad hoc, without which Apple silicon runs nothing
notary_key=${MACOS_NOTARY_KEY:-}
if [ -n "$notary_key" ]; then
	: "${MACOS_IDENTITY:?notarizing needs it}" "${MACOS_NOTARY_KEY_ID:?notarizing needs it}" "${MACOS_NOTARY_ISSUER:?notarizing needs it}"
fi

work=dist/work/macos
app=$work/volume/Orca.app
dmg=dist/orca-$version-macos.dmg

sign() {
	if [ "$identity" = - ]; then
		codesign --force --sign - "$@"
	else
		codesign --force --sign "$identity" --timestamp "$@"
	fi
}

# macOS holds the app to account for what its agents' commands do, so the
# entitlements are for them. There is no sandbox, which they would inherit.
harden() { sign --options runtime --entitlements packaging/macos/entitlements.plist "$1"; }

# notarize UPLOAD TARGET. A rejected upload has no ticket, so stapling fails.
notarize() {
	xcrun notarytool submit "$1" --wait --key "$notary_key" --key-id "$MACOS_NOTARY_KEY_ID" --issuer "$MACOS_NOTARY_ISSUER"
	xcrun stapler staple "$2"
}

rm -rf $work
packaging/macos/bundle.sh "$version" $oldest $app
plutil -lint $app/Contents/Info.plist
for processor in arm64 amd64; do
	GOARCH=$processor CGO_ENABLED=1 CGO_CFLAGS="-O2 -mmacosx-version-min=$oldest" CGO_LDFLAGS="-mmacosx-version-min=$oldest" \
		go build -ldflags '-s -w' -o $work/$processor/ ./cmd/orca ./cmd/orca-desktop
done
for program in orca orca-desktop; do
	lipo -create -output $app/Contents/MacOS/$program $work/arm64/$program $work/amd64/$program
done

harden $app/Contents/MacOS/orca # what is inside comes first
harden $app
codesign --verify --strict --deep $app
if [ -n "$notary_key" ]; then # the app has a ticket of its own, to open offline once it is copied
	ditto -c -k --keepParent $app $work/Orca.zip
	notarize $work/Orca.zip $app
fi

ln -s /Applications $work/volume/Applications
hdiutil create -ov -volname Orca -fs HFS+ -format UDZO -srcfolder $work/volume "$dmg"
[ "$identity" = - ] || sign "$dmg"
if [ -n "$notary_key" ]; then
	notarize "$dmg" "$dmg"
	spctl --assess --type execute $app
fi
echo "$dmg"
