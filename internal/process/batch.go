package process

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// shimTarget matches the line of an npm, pnpm or Yarn shim that passes the
// arguments to a file beside it.
var shimTarget = regexp.MustCompile(`"%(?:dp0%|~dp0)\\?([^"%]+)"\s+%\*`)

// withoutBatch keeps arguments away from cmd.exe, which Windows runs a batch
// file with and which no quoting is safe from. A package manager's shim is
// replaced by what it would run. Any other batch file takes only arguments
// that mean nothing to cmd.exe.
func withoutBatch(command Command) (Command, error) {
	if !isBatch(command.Path) {
		return command, nil
	}
	script, err := os.ReadFile(command.Path)
	if err != nil {
		return Command{}, fmt.Errorf("read batch file: %w", err)
	}
	if match := shimTarget.FindSubmatch(script); match != nil && !isBatch(string(match[1])) {
		dir := filepath.Dir(command.Path)
		target := filepath.Join(dir, strings.ReplaceAll(string(match[1]), `\`, "/"))
		if strings.EqualFold(filepath.Ext(target), ".exe") {
			command.Path = target
			return command, nil
		}
		if node := findNode(dir, command.Env); node != "" && strings.Contains(string(script), "node.exe") {
			command.Path, command.Args = node, slices.Concat([]string{target}, command.Args)
			return command, nil
		}
	}
	return command, checkBatch(command.Path, command.Args)
}

// checkBatch refuses what means something to cmd.exe.
func checkBatch(path string, args []string) error {
	for _, arg := range append([]string{path}, args...) {
		if strings.ContainsAny(arg, "\"%!^&|<>\r\n") {
			return fmt.Errorf("cmd.exe would interpret %q: name the program that %s runs", arg, path)
		}
	}
	return nil
}

func isBatch(path string) bool {
	extension := strings.ToLower(filepath.Ext(strings.TrimRight(path, ". ")))
	return extension == ".cmd" || extension == ".bat"
}

// findNode looks where a shim does: beside itself, then on the child's PATH.
func findNode(shimDir string, env []string) string {
	var path string
	for _, entry := range env {
		if name, value, _ := strings.Cut(entry, "="); strings.EqualFold(name, "PATH") {
			path = value
		}
	}
	for _, dir := range append([]string{shimDir}, filepath.SplitList(path)...) {
		node := filepath.Join(dir, "node.exe")
		if _, err := os.Stat(node); err == nil && filepath.IsAbs(node) {
			return node
		}
	}
	return ""
}
