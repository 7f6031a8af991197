package locate

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// Find returns the path of a program, or "" and the folders where it looked.
// A bare name is sought on PATH and then in the usual install folders. A path
// that is absolute or starts with "~/" is only checked. Nothing is ever found
// relative to the working folder, which may be anyone's project.
func (e Environment) Find(program string) (path string, looked []string) {
	if rest, inHome := strings.CutPrefix(filepath.ToSlash(program), "~/"); inHome && e.Home() != "" {
		program = filepath.Join(e.Home(), rest)
	}
	switch {
	case filepath.IsAbs(program):
		looked, program = []string{filepath.Dir(program)}, filepath.Base(program)
	case program == filepath.Base(program):
		looked = distinct(slices.DeleteFunc(append(e.path(), e.usualFolders()...), isRelative))
	}
	for _, dir := range looked {
		for _, name := range e.fileNames(program) {
			if path := filepath.Join(dir, name); e.runnable(path) {
				return path, nil
			}
		}
	}
	return "", looked
}

// fileNames lists the names that a program's file may have. On Windows a file
// without an extension is no program: npm puts a Unix script beside each .cmd.
func (e Environment) fileNames(program string) []string {
	if !e.windows {
		return []string{program}
	}
	var names []string
	for extension := range strings.SplitSeq(strings.ToLower(cmp.Or(e.Get("PATHEXT"), ".com;.exe;.bat;.cmd")), ";") {
		if extension == "" {
			continue
		}
		if strings.EqualFold(filepath.Ext(program), extension) {
			return []string{program}
		}
		names = append(names, program+extension)
	}
	return names
}

func (e Environment) runnable(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular() && (e.windows || info.Mode()&0o111 != 0)
}

func (e Environment) path() []string { return filepath.SplitList(e.Get("PATH")) }

func isRelative(dir string) bool { return !filepath.IsAbs(dir) }

// distinct keeps the first of each folder.
func distinct(dirs []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(dirs, func(dir string) bool {
		repeated := seen[dir]
		seen[dir] = true
		return repeated
	})
}
