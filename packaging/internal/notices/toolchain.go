package main

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"strings"
)

// toolchainNotices returns the terms of what the compilers add to a program.
// GCC's own library is left out, as its runtime exception asks for no notice.
func toolchainNotices(mingw bool) ([]notice, error) {
	output, err := exec.Command("go", "env", "GOVERSION", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("find Go: %w", err)
	}
	version, root, _ := strings.Cut(strings.TrimSpace(string(output)), "\n")
	golang, err := installedNotice("Go's runtime and standard library, "+version,
		filepath.Join(root, "LICENSE"), filepath.Join(root, "..", "LICENSE"), // where Homebrew moves it
		"/usr/share/licenses/golang/LICENSE", "/usr/share/licenses/go/LICENSE", "/usr/share/doc/golang-*-go/copyright")
	if err != nil || !mingw {
		return []notice{golang}, err
	}
	runtime, err := installedNotice("MinGW-w64's C runtime",
		"/usr/share/doc/mingw-w64-common/copyright", "/usr/share/licenses/mingw*-crt/COPYING*")
	return []notice{golang, runtime}, err
}

// installedNotice joins the files of the first pattern that has any: each system keeps terms in a place of its own.
func installedNotice(title string, patterns ...string) (notice, error) {
	for _, pattern := range patterns {
		paths, _ := filepath.Glob(pattern) // a bad pattern finds nothing
		var texts []string
		for _, path := range paths {
			n, err := fileNotice(title, path)
			if err != nil {
				return notice{}, err
			}
			texts = append(texts, n.text)
		}
		if texts != nil {
			return notice{title, strings.Join(texts, "\n")}, nil
		}
	}
	return notice{}, fmt.Errorf("the terms of %s are in none of %q", title, patterns)
}
