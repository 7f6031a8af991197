package process

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestBatchFilesNeverInterpretArguments(t *testing.T) {
	dir, nodeDir := filepath.Join(t.TempDir(), "Test User"), t.TempDir()
	node := filepath.Join(nodeDir, "node.exe")
	if os.Mkdir(dir, 0o700) != nil || os.WriteFile(node, nil, 0o600) != nil {
		t.Fatal("can't lay out the folders")
	}
	batch := filepath.Join(dir, "claude.cmd")
	const hostile = `a&b "c" %X%`
	for name, test := range map[string]struct {
		script, arg string
		want        []string // nil when refused
	}{
		"shim of a program": {
			`"%dp0%\node_modules\x\claude.exe"   %*`, hostile,
			[]string{filepath.Join(dir, "node_modules", "x", "claude.exe"), hostile},
		},
		"shim of a script": {
			"IF EXIST \"%dp0%\\node.exe\" (SET _prog=node)\r\n\"%_prog%\"  \"%dp0%\\x\\cli.js\" %*\r\n", hostile,
			[]string{node, filepath.Join(dir, "x", "cli.js"), hostile},
		},
		"other file, plain argument":   {`agent.exe %*`, "--verbose", []string{batch, "--verbose"}},
		"other file, hostile argument": {`agent.exe %*`, hostile, nil},
		"shim of a batch file":         {`"%~dp0\inner.cmd" %*`, hostile, nil},
	} {
		if err := os.WriteFile(batch, []byte(test.script), 0o600); err != nil {
			t.Fatal(err)
		}
		command, err := withoutBatch(Command{Path: batch, Args: []string{test.arg}, Env: []string{"Path=" + nodeDir}})
		var got []string
		if err == nil {
			got = append([]string{command.Path}, command.Args...)
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, test.want)
		}
	}
}
