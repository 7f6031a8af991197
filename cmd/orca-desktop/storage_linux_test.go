package main

import (
	"bytes"
	"database/sql"
	"image"
	"net"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/sys/unix"

	"orca/chat"
	"orca/internal/testrig/desktop"
	"orca/journal"
)

// withHistory returns a user who has quit after one turn, and the path of the journal.
func withHistory(t *testing.T) (*user, string) {
	u := newScriptedUser(t)
	u.Launch(u.folder)
	u.awaitComposer()
	u.send("say Remember me")
	u.sees("Remember me", "Worked for")
	u.Quit()
	return u, filepath.Join(u.Profile, journal.FileName)
}

func (u *user) read(path string) []byte {
	u.Helper()
	data, err := os.ReadFile(path)
	u.must(err)
	return data
}

// limitFiles keeps the window's process from writing beyond that offset of any file.
func (u *user) limitFiles(size uint64) {
	connection, err := net.Dial("unix", filepath.Join(u.Profile, "host.sock"))
	u.must(err)
	defer connection.Close()
	socket, err := connection.(*net.UnixConn).File()
	u.must(err)
	defer socket.Close()
	window, err := unix.GetsockoptUcred(int(socket.Fd()), unix.SOL_SOCKET, unix.SO_PEERCRED)
	u.must(err)
	u.must(unix.Prlimit(int(window.Pid), unix.RLIMIT_FSIZE, &unix.Rlimit{Cur: size, Max: unix.RLIM_INFINITY}, nil))
}

func TestFullDisk(t *testing.T) {
	u := newScriptedUser(t)
	u.Launch(u.folder)
	u.awaitComposer()
	u.limitFiles(0)
	u.send("say Kept")
	u.AwaitColour(attention, bannerSize)
	u.hasDraft("say Kept")

	u.limitFiles(unix.RLIM_INFINITY)
	u.AwaitNoColour(attention, bannerSize)
	u.awaitChat("the draft to be stored", func(_ chat.Summary, draft string) bool { return draft == "say Kept" })
	u.Press("Return")
	u.sees("say Kept", "Kept", "Worked for")
	u.Quit()
}

func TestDamagedJournal(t *testing.T) {
	u, path := withHistory(t)
	damaged := u.read(path)
	copy(damaged, "not SQLite")
	u.must(os.WriteFile(path, damaged, 0o600))
	u.Launch()
	banner := u.AwaitColour(attention, bannerSize)
	u.Click(image.Pt(banner.Max.X-30, desktop.Centre(banner).Y))
	recoverButton := u.AwaitColour(accent, buttonSize)
	if !bytes.Equal(u.read(path), damaged) {
		t.Error("the file was changed unasked")
	}
	u.Click(desktop.Centre(recoverButton))
	u.AwaitNoColour(attention, bannerSize)
	u.AwaitColour(sidebar, image.Pt(200, 200))
	u.sees("Remember me", "Worked for")
	u.Quit()
	aside, _ := filepath.Glob(filepath.Join(u.Profile, "*.damaged-*.db"))
	if len(aside) != 1 || !bytes.Equal(u.read(aside[0]), damaged) {
		t.Errorf("the damaged file is not kept as it was among %q", aside)
	}
}

func TestUnavailableJournal(t *testing.T) {
	u, path := withHistory(t)
	u.must(os.Rename(path, path+".away"))
	u.must(os.Symlink(u.folder, path))
	u.Launch()
	banner := u.AwaitColour(attention, bannerSize)
	u.must(os.Rename(path+".away", path))
	u.Click(image.Pt(banner.Max.X-30, banner.Max.Y-12))
	u.AwaitNoColour(attention, bannerSize)
	u.sees("Remember me", "Worked for")
	u.Quit()
}

func TestNewerJournal(t *testing.T) {
	u, path := withHistory(t)
	db, err := sql.Open("sqlite3", path)
	u.must(err)
	_, err = db.Exec("PRAGMA user_version = 9999")
	u.must(err)
	u.must(db.Close())
	before := u.read(path)

	u.Launch()
	u.AwaitColour(attention, bannerSize)
	u.sees("Remember me", "Worked for")
	u.send("say More")
	u.hasDraft("say More")
	u.Quit()
	if !bytes.Equal(u.read(path), before) {
		t.Error("the file was changed")
	}
}
