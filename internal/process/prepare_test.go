package process

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// unprepared matches the ways to start a program that would open a console
// window. Fyne's two also hand their text to a shell.
var unprepared = regexp.MustCompile(`exec\.Command(Context)?\(|exec\.Cmd\{|\.(Start|Create)Process\(|\.SysProcAttr = |\.(OpenURL|SendNotification)\(`)

var unshipped = []string{".git", ".tools", "packaging", "internal/testrig", "internal/bench"}

func TestEveryProgramOnWindowsIsPrepared(t *testing.T) {
	const root = "../.."
	windows := build.Default
	windows.GOOS, windows.CgoEnabled = "windows", true
	var found []string
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && slices.Contains(unshipped, name):
			return fs.SkipDir
		case !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		source, err := os.ReadFile(path.Join(root, name))
		if err != nil || !unprepared.Match(source) {
			return err
		}
		built, err := windows.MatchFile(path.Split(path.Join(root, name)))
		if built {
			found = append(found, name)
		}
		return err
	})
	if want := []string{"internal/process/prepare.go", "internal/process/prepare_windows.go"}; err != nil || !slices.Equal(found, want) {
		t.Errorf("programs are started in %q, %v; all but %q must call process.Prepare", found, err, want)
	}
}
