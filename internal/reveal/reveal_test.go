//go:build unix

package reveal

import (
	"errors"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"

	"orca/internal/locate"
)

// machine is a PATH whose programs only report how they were called.
type machine struct {
	t         *testing.T
	env       locate.Environment
	dir, pipe string
}

func machineWith(t *testing.T, programs ...string) *machine {
	m := &machine{t: t, dir: t.TempDir()}
	m.pipe = filepath.Join(m.dir, "calls")
	if err := syscall.Mkfifo(m.pipe, 0o600); err != nil {
		t.Fatal(err)
	}
	for _, name := range programs {
		m.write(name, "#!/bin/sh\nprintf '%s\\n' \"${0##*/}\" \"$@\" > \"$CALLS\"\n")
	}
	m.env = locate.Environment{}.With(map[string]string{"PATH": m.dir, "HOME": m.dir, "CALLS": m.pipe})
	return m
}

func (m *machine) write(name, content string) string {
	path := filepath.Join(m.dir, name)
	if err := os.WriteFile(path, []byte(content), 0o700); err != nil {
		m.t.Fatal(err)
	}
	return path
}

func (m *machine) wantCall(err error, want ...string) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
	call, _ := os.ReadFile(m.pipe)
	if got := strings.Split(strings.TrimSpace(string(call)), "\n"); !slices.Equal(got, want) {
		m.t.Errorf("ran %q, want %q", got, want)
	}
}

func TestOnlyWebAndMailLinksOpen(t *testing.T) {
	opener := thisDesktop().link[0]
	m := machineWith(t, opener)
	for _, address := range []string{"https://example.com/?a=1&b=$(x)", "http://example.com", "mailto:a@example.com"} {
		link, _ := url.Parse(address)
		m.wantCall(Link(m.env, link), opener, address)
	}
	for _, address := range []string{"file:///bin/sh", "javascript:alert(1)", "ssh://example.com", "-x", "/bin/sh"} {
		if link, _ := url.Parse(address); !errors.Is(Link(m.env, link), ErrUnsafe) {
			t.Errorf("%s was not refused", address)
		}
	}
}

func TestScriptOpensInTheEditorAtItsLine(t *testing.T) {
	m := machineWith(t, "zed", "mine", "code")
	script := m.write("a b; $(c).sh", "#!/bin/sh\n")
	m.wantCall(File(m.env, nil, script, 7), "code", "--goto", script+":7")
	m.wantCall(File(m.env, []string{"zed"}, script, 0), "zed", script)
	m.wantCall(File(m.env, []string{"mine", "--new"}, script, 7), "mine", "--new", script)
}

func TestFileNeverGoesToTheGeneralOpener(t *testing.T) {
	m := machineWith(t, "xdg-open")
	script := m.write("run.desktop", "")
	if err := File(m.env, nil, script, 0); !errors.Is(err, ErrNoProgram) {
		t.Errorf("File = %v, want ErrNoProgram", err)
	}
	if err := Folder(m.env, script); !errors.Is(err, ErrUnsafe) {
		t.Errorf("Folder = %v, want ErrUnsafe", err)
	}
}

func TestFolderOpensInTheFileManager(t *testing.T) {
	manager := thisDesktop().folder
	m := machineWith(t, manager[0], "code")
	m.wantCall(File(m.env, nil, m.dir, 0), append(manager, m.dir)...)
}

func TestOddPathsAreRefused(t *testing.T) {
	m := machineWith(t, "code", "code.cmd")
	for path, want := range map[string]error{"--wait": ErrUnsafe, m.pipe: ErrUnsafe, filepath.Join(m.dir, "gone"): fs.ErrNotExist} {
		if err := File(m.env, nil, path, 0); !errors.Is(err, want) {
			t.Errorf("File(%q) = %v, want %v", path, err, want)
		}
	}
	if err := File(m.env, []string{"code.cmd"}, m.write("a&b", ""), 0); !errors.Is(err, ErrUnsafe) {
		t.Errorf("a batch file was given a command: %v", err)
	}
}
