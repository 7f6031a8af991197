package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"
)

var (
	termsFile    = regexp.MustCompile(`(?i)^(licen[cs]e|copying|notice|patents|unlicense)([-_][\w-]+)?(\.(md|txt))?$`)
	errNoLicence = errors.New("its module has no licence file")
)

// carried is where a package keeps the terms of another's work that is in it,
// when that is no licence file on its own path.
var carried = map[string]func(linked) (notice, error){
	"github.com/go-gl/glfw/v3.3/glfw": func(p linked) (notice, error) {
		return fileNotice("GLFW, in "+p.ImportPath, filepath.Join(p.Dir, "glfw", "LICENSE.md"))
	},
	"golang.org/x/image/font/gofont/gobold": func(p linked) (notice, error) {
		return fileNotice("The Go fonts, in "+p.Module.Path, filepath.Join(p.Dir, "..", "ttfs", "README"))
	},
	"github.com/mattn/go-sqlite3": sqliteNotice,
}

// notices returns the terms in a package's folder and those above it, and those of what it embeds.
func (p linked) notices() ([]notice, error) {
	found, err := p.termsAbove(p.Dir)
	if err != nil {
		return nil, err
	}
	if len(found) == 0 {
		return nil, errNoLicence
	}
	for _, name := range p.EmbedFiles {
		if extension := filepath.Ext(name); extension != ".ttf" && extension != ".otf" {
			continue
		}
		path := filepath.Join(p.Dir, name)
		own, err := fontNotice(p.title(path), path)
		if err != nil {
			return nil, err
		}
		near, err := p.termsAbove(filepath.Dir(path))
		if err != nil {
			return nil, err
		}
		found = slices.Concat(found, near, []notice{own})
	}
	if read, has := carried[p.ImportPath]; has {
		n, err := read(p)
		return append(found, n), err
	}
	return found, nil
}

func (p linked) termsAbove(dir string) ([]notice, error) {
	var found []notice
	for ; strings.HasPrefix(dir, p.Module.Dir); dir = filepath.Dir(dir) {
		entries, err := os.ReadDir(dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			if entry.IsDir() || !termsFile.MatchString(entry.Name()) {
				continue
			}
			path := filepath.Join(dir, entry.Name())
			n, err := fileNotice(p.title(path), path)
			if err != nil {
				return nil, err
			}
			found = append(found, n)
		}
	}
	return found, nil
}

func (p linked) title(path string) string {
	return fmt.Sprintf("%s %s: %s", p.Module.Path, p.Module.Version, filepath.ToSlash(path[len(p.Module.Dir)+1:]))
}

func fileNotice(title, path string) (notice, error) {
	text, err := os.ReadFile(path)
	return notice{title, string(text)}, err
}

// fontNotice is what a font says of itself, which for some is said nowhere else.
func fontNotice(title, path string) (notice, error) {
	file, err := os.ReadFile(path)
	if err != nil {
		return notice{}, err
	}
	font, err := sfnt.Parse(file)
	if err != nil {
		return notice{}, fmt.Errorf("read %s: %w", path, err)
	}
	var parts []string
	for _, id := range []sfnt.NameID{sfnt.NameIDFull, sfnt.NameIDCopyright, sfnt.NameIDTrademark, sfnt.NameIDLicense, sfnt.NameIDLicenseURL} {
		if part, err := font.Name(nil, id); err == nil { // each is optional
			parts = append(parts, part)
		}
	}
	return notice{title, strings.Join(parts, "\n\n")}, nil
}

var sqliteHeader = regexp.MustCompile(`(?s)(\*\* The author disclaims copyright.*?)\n\*\*\*.*?#define SQLITE_VERSION +"(.*?)"`)

func sqliteNotice(p linked) (notice, error) {
	header, err := os.ReadFile(filepath.Join(p.Dir, "sqlite3-binding.h"))
	if err != nil {
		return notice{}, err
	}
	match := sqliteHeader.FindSubmatch(header)
	if match == nil {
		return notice{}, errors.New("SQLite's header has no disclaimer")
	}
	return notice{fmt.Sprintf("SQLite %s, in %s", match[2], p.ImportPath), string(match[1])}, nil
}
