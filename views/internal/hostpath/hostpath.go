// Package hostpath handles the paths of a host, whose system need not be the
// window's. A path's own shape says which rules it follows: one that starts
// with a drive or a share is of Windows.
package hostpath

import (
	"path"
	"regexp"
	"strings"
)

var volumeShape = regexp.MustCompile(`^(?:[a-zA-Z]:|\\\\[^\\/]+[\\/][^\\/]+)`)

// parts is a path as its volume, which only Windows has, and the rest with forward slashes.
type parts struct{ volume, rest string }

func parse(name string) parts {
	volume := volumeShape.FindString(name)
	if volume == "" {
		return parts{rest: name}
	}
	return parts{volume, "/" + strings.ReplaceAll(name[len(volume):], `\`, "/")}
}

func (p parts) String() string { return p.volume + p.native(path.Clean(p.rest)) }

func (p parts) native(slashed string) string {
	if p.volume == "" {
		return slashed
	}
	return strings.ReplaceAll(slashed, "/", `\`)
}

// Base returns a path's last name. A relative path may have either separator.
func Base(name string) string {
	p := parse(name)
	if !path.IsAbs(p.rest) {
		p.rest = strings.ReplaceAll(p.rest, `\`, "/")
	}
	if base := path.Base(p.rest); base != "/" {
		return base
	}
	return p.String()
}

// Dir returns the folder that holds a path. A root holds itself.
func Dir(name string) string {
	p := parse(name)
	p.rest = path.Dir(path.Clean(p.rest))
	return p.String()
}

// Entered returns a folder's path with a separator at its end.
func Entered(dir string) string {
	separator := parse(dir).native("/")
	return strings.TrimSuffix(dir, separator) + separator
}

// Resolve returns the path that name means in the folder dir.
func Resolve(dir, name string) string {
	p := parse(dir)
	switch {
	case p.volume == "" && path.IsAbs(name), p.volume != "" && parse(name).volume != "":
		return name
	case p.volume != "":
		name = strings.ReplaceAll(name, `\`, "/")
	}
	p.rest = path.Join(p.rest, name)
	return p.String()
}

// Within returns an absolute path as seen from dir, and whether it lies there.
func Within(dir, name string) (relative string, inside bool) {
	outer, inner := parse(dir), parse(name)
	if !path.IsAbs(outer.rest) || !path.IsAbs(inner.rest) {
		return "", false
	}
	prefix, whole := Entered(outer.String()), Entered(inner.String())
	if len(whole) < len(prefix) {
		return "", false
	}
	if start := whole[:len(prefix)]; start != prefix && (outer.volume == "" || !strings.EqualFold(start, prefix)) {
		return "", false
	}
	if len(whole) == len(prefix) {
		return ".", true
	}
	return whole[len(prefix) : len(whole)-1], true
}

// Slashed returns a path on the system that dir is on with forward slashes, as git writes it.
func Slashed(dir, name string) string {
	if parse(dir).volume == "" {
		return name
	}
	return strings.ReplaceAll(name, `\`, "/")
}
