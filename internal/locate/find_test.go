package locate

import (
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
)

// program is a name that no machine has.
const program = "orca-test-agent"

func install(t *testing.T, path, script string) string {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(script), 0o700)); err != nil {
		t.Fatal(err)
	}
	return path
}

func pathOf(dirs ...string) string {
	return "PATH=" + strings.Join(dirs, string(filepath.ListSeparator))
}

func wantFound(t *testing.T, e Environment, program, want string) {
	t.Helper()
	if got, looked := e.Find(program); got != want {
		t.Errorf("%s: found %q, having looked in %v; want %q", program, got, looked, want)
	}
}

func unixOnly(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix permissions")
	}
}

func TestPathComesBeforeTheUsualFolders(t *testing.T) {
	unixOnly(t)
	home, bin := t.TempDir(), t.TempDir()
	e := Of([]string{"HOME=" + home, pathOf(bin)})
	install(t, filepath.Join(home, ".nvm/versions/node/v9.1.0/bin", program), "")
	wantFound(t, e, program, install(t, filepath.Join(home, ".nvm/versions/node/v22.1.0/bin", program), ""))
	wantFound(t, e, program, install(t, filepath.Join(home, ".local/bin", program), ""))
	wantFound(t, e, program, install(t, filepath.Join(bin, program), ""))
}

func TestMissingProgramSaysWhereItWasSought(t *testing.T) {
	unixOnly(t)
	home := t.TempDir()
	folder, plain := filepath.Join(home, "a"), filepath.Join(home, "b")
	install(t, filepath.Join(folder, program, "inside"), "")
	if err := os.Chmod(install(t, filepath.Join(plain, program), ""), 0o600); err != nil {
		t.Fatal(err)
	}
	path, looked := Of([]string{"HOME=" + home, pathOf(folder, plain, folder)}).Find(program)
	if path != "" || !slices.Equal(looked[:3], []string{folder, plain, filepath.Join(home, ".local/bin")}) {
		t.Errorf("found %q, having looked in %v", path, looked)
	}
	if i := slices.IndexFunc(looked, func(dir string) bool { return !strings.HasPrefix(dir, home) }); i >= 0 {
		t.Errorf("without a SHELL, looked in %s", looked[i])
	}
}

func TestPathsAreOnlyCheckedAndNeverRelative(t *testing.T) {
	unixOnly(t)
	home := t.TempDir()
	t.Chdir(home)
	path := install(t, filepath.Join(home, program), "")
	e := Of([]string{"HOME=" + home, pathOf(".", "")})
	wantFound(t, e, path, path)
	wantFound(t, e, "~/"+program, path)
	wantFound(t, e, filepath.Join(home, "elsewhere", program), "")
	wantFound(t, e, program, "")
	wantFound(t, e, "./"+program, "")
	wantFound(t, e, "", "")
}

func TestWindowsProgramsNeedAnExtensionOfPATHEXT(t *testing.T) {
	data := filepath.Join(t.TempDir(), "Test User")
	e := Environment{windows: true}.overlaid([]string{"AppData=" + data, "PathExt=.EXE;;.CMD"})
	bare := install(t, filepath.Join(data, "npm", program), "#!/bin/sh")
	install(t, bare+".bat", "")
	wantFound(t, e, program, "")

	script := install(t, bare+".cmd", "")
	for _, name := range []string{program, program + ".cmd", bare, script} {
		wantFound(t, e, name, script)
	}
	wantFound(t, e, program, install(t, bare+".exe", ""))
}
