// Notices prints the licences of all that is linked into Orca's programs, on
// any of the three systems. It runs in the repository's root, and fails if a
// module has no licence. With -mingw it adds the C runtime of the Windows programs.
package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
)

const preface = `Third-party notices

Orca's programs contain the works below, each under its own terms. Some are
only in the programs for one system.
`

var targets = []string{"linux/amd64", "linux/arm64", "darwin/amd64", "darwin/arm64", "windows/amd64"}

// linked is a package, as `go list` describes it.
type linked struct {
	ImportPath, Dir string
	EmbedFiles      []string
	Module          *module
}

type module struct {
	Path, Version, Dir string
	Main               bool
}

// notice is the terms of one work.
type notice struct{ title, text string }

func main() {
	log.SetFlags(0)
	mingw := flag.Bool("mingw", false, "add the terms of the installed MinGW-w64")
	flag.Parse()
	notices, err := collect(*mingw)
	if err != nil {
		log.Fatal(err)
	}
	if _, err := os.Stdout.WriteString(format(notices)); err != nil {
		log.Fatal(err)
	}
}

func collect(mingw bool) ([]notice, error) {
	notices, err := toolchainNotices(mingw)
	if err != nil {
		return nil, err
	}
	byTitle := map[string]notice{}
	for _, target := range targets {
		packages, err := list(target)
		if err != nil {
			return nil, err
		}
		for _, p := range packages {
			found, err := p.notices()
			if err != nil {
				return nil, fmt.Errorf("%s: %w", p.ImportPath, err)
			}
			for _, n := range found {
				byTitle[n.title] = n
			}
		}
	}
	for _, title := range slices.Sorted(maps.Keys(byTitle)) {
		notices = append(notices, byTitle[title])
	}
	return notices, nil
}

// list returns other modules' packages in the programs for a target.
func list(target string) ([]linked, error) {
	system, processor, _ := strings.Cut(target, "/")
	cmd := exec.Command("go", "list", "-deps", "-json=ImportPath,Dir,EmbedFiles,Module", "./cmd/orca", "./cmd/orca-desktop")
	cmd.Env, cmd.Stderr = append(os.Environ(), "GOOS="+system, "GOARCH="+processor, "CGO_ENABLED=1"), os.Stderr
	output, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("list the packages for %s: %w", target, err)
	}
	var packages []linked
	for decoder := json.NewDecoder(bytes.NewReader(output)); decoder.More(); {
		var p linked
		if err := decoder.Decode(&p); err != nil {
			return nil, err
		}
		if p.Module != nil && !p.Module.Main {
			packages = append(packages, p)
		}
	}
	return packages, nil
}

func format(notices []notice) string {
	var all strings.Builder
	all.WriteString(preface)
	rule := strings.Repeat("=", 78)
	for _, n := range notices {
		fmt.Fprintf(&all, "\n%s\n%s\n%s\n\n%s\n", rule, n.title, rule, strings.Trim(strings.ReplaceAll(n.text, "\r\n", "\n"), "\n"))
	}
	return all.String()
}
