// Package takeout takes chats out of a host, be it in this process or on another
// machine: as Markdown, as JSON, and as a backup, into a file on this machine.
package takeout

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/natefinch/atomic"

	"orca/chat"
	"orca/journal"
)

// mostLinks is as many as the systems follow.
const mostLinks = 40

// File is a place to save to.
type File struct {
	Path string
	// Replace lets it take the place of a file that is there.
	Replace bool
	// Profile is this machine's, whose journal is never replaced.
	Profile string
}

// Save makes a private file of what write gives, and returns its size once it is on the
// disk and has been read back. After any failure the path and its folder are as they were.
func (f File) Save(ctx context.Context, write func(io.Writer) error) (size int64, err error) {
	target, err := f.target()
	if err != nil {
		return 0, err
	}
	partial, err := os.CreateTemp(filepath.Dir(target), ".orca-*.partial")
	if err != nil {
		return 0, f.unwritten(err)
	}
	defer os.Remove(partial.Name())
	defer partial.Close()
	written := sha256.New()
	if err := write(io.MultiWriter(refusingWriter{partial, f}, written)); err != nil {
		return 0, err
	}
	if size, err = seal(partial, written.Sum(nil)); err != nil {
		return 0, f.unwritten(err)
	}
	if err := cmp.Or(ctx.Err(), f.check(target)); err != nil { // much time may have passed
		return 0, err
	}
	if err := atomic.ReplaceFile(partial.Name(), target); err != nil {
		return 0, f.unwritten(err)
	}
	if dir, err := os.Open(filepath.Dir(target)); err == nil {
		_ = dir.Sync() // Windows and some network drives can't
		_ = dir.Close()
	}
	return size, nil
}

func seal(file *os.File, digest []byte) (size int64, err error) {
	if err := file.Sync(); err != nil {
		return 0, err
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return 0, err
	}
	read := sha256.New()
	if size, err = io.Copy(read, file); err != nil {
		return 0, err
	}
	if !bytes.Equal(read.Sum(nil), digest) {
		return 0, errors.New("the disk gave back other bytes than it was given")
	}
	return size, file.Close()
}

// target follows links, also one that leads to no file yet.
func (f File) target() (string, error) {
	path := f.Path
	for range mostLinks {
		dir, name := filepath.Split(path)
		dir, err := filepath.EvalSymlinks(cmp.Or(dir, "."))
		if err != nil {
			return "", f.unwritten(err)
		}
		path = filepath.Join(dir, name)
		next, err := os.Readlink(path)
		if err != nil {
			return path, f.check(path)
		}
		if path = next; !filepath.IsAbs(next) {
			path = dir + string(filepath.Separator) + next
		}
	}
	return "", chat.Refuse(chat.NotAFile, chat.Facts{Path: f.Path})
}

func (f File) check(target string) error {
	facts := chat.Facts{Path: f.Path}
	switch info, err := os.Lstat(target); {
	case f.isJournal(target):
		return chat.Refuse(chat.FileIsJournal, facts)
	case errors.Is(err, fs.ErrNotExist):
		return nil
	case err != nil:
		return f.unwritten(err)
	case !info.Mode().IsRegular():
		return chat.Refuse(chat.NotAFile, facts)
	case !f.Replace:
		return chat.Refuse(chat.FileExists, facts)
	}
	return nil
}

// isJournal knows the profile's journal and its side files by any name, and those
// of another profile by the log that a journal has while it is open.
func (f File) isJournal(target string) bool {
	dir := filepath.Dir(target)
	_, err := os.Lstat(filepath.Join(dir, journal.FileName+"-wal"))
	inProfile := err == nil || sameFile(dir, f.Profile)
	return slices.ContainsFunc([]string{"", "-wal", "-shm", "-journal"}, func(suffix string) bool {
		name := journal.FileName + suffix
		return inProfile && strings.EqualFold(filepath.Base(target), name) || sameFile(target, filepath.Join(f.Profile, name))
	})
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	second, err2 := os.Stat(b)
	return err == nil && err2 == nil && os.SameFile(first, second)
}

func (f File) unwritten(err error) error {
	if isFull(err) {
		return chat.Refuse(chat.DiskFull, chat.Facts{Path: f.Path})
	}
	if failure, has := errors.AsType[*fs.PathError](err); has { // whose path may be the partial file's
		err = failure.Err
	}
	return chat.Refuse(chat.FileNotWritten, chat.Facts{Path: f.Path, Detail: err.Error()})
}

// refusingWriter fails with a refusal that names the file.
type refusingWriter struct {
	to   io.Writer
	file File
}

func (w refusingWriter) Write(data []byte) (int, error) {
	n, err := w.to.Write(data)
	if err != nil {
		return n, w.file.unwritten(err)
	}
	return n, nil
}

// Spool gives a writer what write gives, once that is whole. So a reader that
// dawdles, as a pager does, keeps no old state of the journal from being dropped.
func Spool(to io.Writer, write func(io.Writer) error) error {
	folder := File{Path: os.TempDir()}
	spool, err := os.CreateTemp("", "orca-export-")
	if err != nil {
		return folder.unwritten(err)
	}
	if os.Remove(spool.Name()) != nil { // Windows keeps a file that is open
		defer os.Remove(spool.Name())
	}
	defer spool.Close()
	if err := write(refusingWriter{spool, folder}); err != nil {
		return err
	}
	if _, err := spool.Seek(0, io.SeekStart); err != nil {
		return folder.unwritten(err)
	}
	_, err = io.Copy(to, spool)
	return err
}
