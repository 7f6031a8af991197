#!/bin/sh
# bundle.sh VERSION OLDEST_MACOS APP lays out all of the app but its programs.
# It needs none of Apple's tools.
set -eu
version=${1:?} oldest=${2:?} app=${3:?usage: bundle.sh VERSION OLDEST_MACOS APP}
cd "$(dirname "$0")/../.."

id=$(sed -n 's/^ID = "\(.*\)"/\1/p' FyneApp.toml)
mkdir -p "$app/Contents/MacOS"
sed -e "s/@ID@/$id/" -e "s/@VERSION@/$version/" -e "s/@OLDEST@/$oldest/" packaging/macos/Info.plist >"$app/Contents/Info.plist"
cp -R packaging/macos/Resources "$app/Contents/"
cp dist/work/icons/orca.icns dist/NOTICES.txt "$app/Contents/Resources/"
