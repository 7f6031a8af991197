# shellcheck shell=sh
# Defines windows_go, which is go for Windows. The package and its tests share
# it, so that SQLite and the OpenGL bindings are compiled once.

mingw=x86_64-w64-mingw32

# clang compiles those many times faster than MinGW's gcc, which only links.
windows_go() {
	GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC="clang --target=$mingw" CGO_CFLAGS=-O2 \
		CGO_LDFLAGS="-L$(dirname "$($mingw-gcc -print-libgcc-file-name)")" \
		GOFLAGS="$(go env GOFLAGS) -trimpath -ldflags=-extld=$mingw-gcc" go "$@"
}
