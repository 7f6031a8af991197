package desktop

import (
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"slices"
	"strings"

	"orca/internal/process"
	"orca/internal/testrig/realagent"
)

// UseJapaneseInput starts uim with Anthy, which the next launch types through.
// It passes keys on as they are until Shift+Space switches it to hiragana.
func (a *App) UseJapaneseInput() {
	a.t.Helper()
	for _, tool := range []string{"uim-xim", "xprop"} {
		if _, err := exec.LookPath(tool); err != nil {
			realagent.Missing(a.t, tool+" is not installed")
		}
	}
	// Only the name of the locale matters to uim, and few systems have it compiled.
	dir := a.t.TempDir()
	config := filepath.Join(dir, "uim.scm")
	a.must(os.Symlink("/usr/lib/locale/C.utf8", filepath.Join(dir, "ja_JP.UTF-8")))
	a.must(os.WriteFile(config, []byte("(define uim-xim-use-xft-font? #t)\n"), 0o600))
	japanese := []string{"LANG=ja_JP.UTF-8", "LOCPATH=" + dir}

	account, err := user.Current()
	a.must(err)
	uim := a.command("uim-xim", "--engine=anthy-utf8")
	uim.Env = slices.Concat(uim.Env, japanese, []string{"HOME=" + dir, "XDG_RUNTIME_DIR=" + dir, "LIBUIM_USER_SCM_FILE=" + config})
	a.run(a.hiding(account.HomeDir, uim)) // where Anthy keeps what it learns, whatever HOME says
	a.Await("the input method", func() bool {
		servers, _ := a.try("xprop", "-root", "XIM_SERVERS")
		return strings.Contains(servers, "@server=uim")
	})
	a.Env = slices.Concat(a.Env, japanese, []string{"XMODIFIERS=@im=uim"})
}

// HideFonts has the next launch find none of the system's fonts.
func (a *App) HideFonts() { a.noFonts = true }

// hiding returns a command that runs with a folder empty, in a mount namespace
// of its own. It skips the test on a system that grants none.
func (d *Display) hiding(dir string, command process.Command) process.Command {
	d.t.Helper()
	hide := []string{"--map-root-user", "--mount", "/bin/sh", "-c", `/bin/mount -t tmpfs none "$0" && exec "$@"`, dir}
	if _, err := d.try("unshare", append(hide, "/bin/true")...); err != nil {
		d.t.Skipf("%s can't be hidden: %v", dir, err)
	}
	command.Path, command.Args = d.command("unshare").Path, slices.Concat(hide, []string{command.Path}, command.Args)
	return command
}

func (d *Display) must(err error) {
	d.t.Helper()
	if err != nil {
		d.t.Fatal(err)
	}
}
