package takeout

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"orca/chat"
	"orca/journal"
)

func writing(text string) func(io.Writer) error {
	return func(to io.Writer) error {
		_, err := io.WriteString(to, text)
		return err
	}
}

func wantRefusal(t *testing.T, err error, want chat.Reason) {
	t.Helper()
	if got := chat.RefusalOf(err); got == nil || got.Reason != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func wantOnly(t *testing.T, path, content string) {
	t.Helper()
	got, _ := os.ReadFile(path)
	if all, _ := os.ReadDir(filepath.Dir(path)); len(all) != 1 || string(got) != content {
		t.Errorf("the file holds %q, want %q; its folder has %v", got, content, all)
	}
}

func TestFileIsSavedWholeOrNotAtAll(t *testing.T) {
	file := File{Path: filepath.Join(t.TempDir(), "out")}
	if size, err := file.Save(t.Context(), writing("old")); size != 3 || err != nil {
		t.Fatal(size, err)
	}
	if info, _ := os.Stat(file.Path); info.Mode() != 0o600 && runtime.GOOS != "windows" {
		t.Errorf("its mode is %v", info.Mode())
	}
	_, err := file.Save(t.Context(), writing("new"))
	wantRefusal(t, err, chat.FileExists)

	file.Replace = true
	_, err = file.Save(t.Context(), func(to io.Writer) error {
		return errors.Join(writing("half")(to), chat.Refuse(chat.HostLost, chat.Facts{}))
	})
	wantRefusal(t, err, chat.HostLost)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err = file.Save(ctx, writing("new")); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled, it gave %v", err)
	}
	wantOnly(t, file.Path, "old")
	_, _ = file.Save(t.Context(), writing("new"))
	wantOnly(t, file.Path, "new")
}

func TestFileThatAppearsMeanwhileIsKept(t *testing.T) {
	file := File{Path: filepath.Join(t.TempDir(), "out")}
	_, err := file.Save(t.Context(), func(io.Writer) error { return os.WriteFile(file.Path, []byte("theirs"), 0o600) })
	wantRefusal(t, err, chat.FileExists)
	wantOnly(t, file.Path, "theirs")
}

func TestJournalIsNeverReplacedUnderAnyName(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege")
	}
	profile, other := t.TempDir(), t.TempDir()
	t.Chdir(t.TempDir())
	live := filepath.Join(profile, journal.FileName)
	if err := errors.Join(
		os.WriteFile(live, []byte("chats"), 0o600), os.WriteFile(filepath.Join(other, journal.FileName+"-wal"), nil, 0o600),
		os.Symlink(live, "soft"), os.Link(live, "hard"), os.Symlink(live+"-wal", "dangling"), os.Symlink("dangling", "twice"),
		os.Symlink(profile, "folder"), os.Symlink("loop", "loop"), os.Symlink(filepath.Join(other, "fine"), "elsewhere"),
	); err != nil {
		t.Fatal(err)
	}
	save := func(path string) error {
		_, err := File{Path: path, Replace: true, Profile: profile}.Save(t.Context(), writing("backup"))
		return err
	}
	for _, path := range []string{
		live, live + "-wal", live + "-shm", "soft", "hard", "dangling", "twice", "folder/" + journal.FileName + "-WAL",
		"folder/../" + filepath.Base(profile) + "/" + journal.FileName, filepath.Join(other, journal.FileName),
	} {
		wantRefusal(t, save(path), chat.FileIsJournal)
	}
	wantOnly(t, live, "chats")
	wantRefusal(t, save("folder"), chat.NotAFile)
	wantRefusal(t, save("loop"), chat.NotAFile)
	wantRefusal(t, save("missing/out"), chat.FileNotWritten)
	err := save("elsewhere")
	if got, _ := os.ReadFile(filepath.Join(other, "fine")); string(got) != "backup" {
		t.Errorf("the link's file holds %q (%v)", got, err)
	}
}

func TestFullDiskIsNamed(t *testing.T) {
	full, err := os.OpenFile("/dev/full", os.O_WRONLY, 0)
	if err != nil {
		t.Skip("only Linux has a device that is always full")
	}
	defer full.Close()
	wantRefusal(t, writing("x")(refusingWriter{full, File{Path: "out"}}), chat.DiskFull)
}
