#!/bin/sh
# package.sh VERSION NFPM writes the .deb, the .rpm and the tarball for this
# machine's processor into dist/. `make package` prepares what it reads.
set -eu
VERSION=${1:?usage: package.sh VERSION NFPM}
nfpm=${2:?usage: package.sh VERSION NFPM}
cd "$(dirname "$0")/../.."
umask 022

ARCH=$(go env GOARCH)
: "${PACKAGE_MAINTAINER:=$(git log -1 --format='%an <%ae>')}"
: "${PACKAGE_MAINTAINER:?outside a git checkout, set it to NAME <ADDRESS>}"
: "${SOURCE_DATE_EPOCH:=$(git log -1 --format=%ct 2>/dev/null || date +%s)}"
work=dist/work/linux
root=$work/root
rm -rf $work

go build -ldflags '-s -w' -o $root/bin/ ./cmd/orca ./cmd/orca-desktop
mv $root/bin/orca $root/bin/orca-cli

# share PATH saves its input under share/.
share() { install -D -m 644 /dev/stdin "$root/share/$1"; }
completion() { ORCA_USER_DATA=$work/profile ORCA_HOST='' $root/bin/orca-cli completion "$1" >$work/completion; }

share applications/orca-desktop.desktop <packaging/linux/orca-desktop.desktop
share icons/hicolor/scalable/apps/orca-desktop.svg <packaging/icon/orca.svg
for picture in dist/work/icons/*.png; do
	size=$(basename "$picture" .png)
	share "icons/hicolor/${size}x$size/apps/orca-desktop.png" <"$picture"
done
share doc/orca-desktop/NOTICES.txt <dist/NOTICES.txt
echo "NOTICES.txt, in this folder, has the terms of the works that Orca's programs contain." | share doc/orca-desktop/copyright
gzip -9n <packaging/linux/orca-desktop.1 | share man/man1/orca-desktop.1.gz
share man/man1/orca-cli.1.gz <$root/share/man/man1/orca-desktop.1.gz
completion bash
share bash-completion/completions/orca-cli <$work/completion
completion fish
share fish/vendor_completions.d/orca-cli.fish <$work/completion

for library in $(objdump -p $root/bin/* | awk '$1 == "NEEDED" && $2 !~ /^ld-/ { print $2 }'); do
	if ! grep -qF -- "- $library(" packaging/linux/nfpm.yaml; then
		echo "The programs link $library. Add it to both lists of dependencies in packaging/linux/nfpm.yaml." >&2
		exit 1
	fi
done
GLIBC=$(objdump -p $root/bin/* | sed -n 's/.* GLIBC_\([0-9.]*\)$/\1/p' | sort -V | tail -n 1)

cat >$work/changelog.yaml <<END
- semver: $VERSION-1
  date: $(date -u -d "@$SOURCE_DATE_EPOCH" +%FT%TZ)
  packager: '$(printf %s "$PACKAGE_MAINTAINER" | sed "s/'/''/g")'
  deb: {urgency: medium, distributions: [stable]}
  changes: [{note: Orca $VERSION}]
END
export VERSION ARCH GLIBC PACKAGE_MAINTAINER SOURCE_DATE_EPOCH
for format in deb rpm; do
	"$nfpm" package --config packaging/linux/nfpm.yaml --packager $format --target dist/
done

# It has no entries for folders, so unpacking it over ~/.local changes the mode of none.
name=orca-$VERSION-linux-$ARCH
find $root -type f -printf '%P\n' | LC_ALL=C sort |
	tar --create --gzip --file "dist/$name.tar.gz" --directory $root --transform "s,^,$name/," \
		--owner 0 --group 0 --numeric-owner --mtime "@$SOURCE_DATE_EPOCH" --files-from -
