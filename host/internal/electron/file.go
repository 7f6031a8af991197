package electron

import (
	"cmp"
	"context"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"time"

	"orca/chat"
	"orca/host/internal/intake"
)

// File is a per-chat file.
type File struct {
	Key  string // of its conversation
	Path string

	profile, workspace string
}

// Files lists a profile's per-chat files from the names of their folders. Of two
// for one chat, as after a move to another workspace, it gives the later.
func Files(profile string) []File {
	files := map[string]File{}
	root := filepath.Join(profile, perChatName)
	workspaces, _ := os.ReadDir(root) // what can't be listed isn't there
	for _, workspace := range workspaces {
		sessions, _ := os.ReadDir(filepath.Join(root, workspace.Name()))
		for _, session := range sessions {
			file := File{
				Key: keyPrefix + session.Name(), Path: filepath.Join(root, workspace.Name(), session.Name(), "journal.db"),
				profile: profile, workspace: workspace.Name(),
			}
			if _, err := os.Stat(file.Path); errors.Is(err, fs.ErrNotExist) || !session.IsDir() {
				continue
			}
			if other, twice := files[file.Key]; !twice || file.written().After(other.written()) {
				files[file.Key] = file
			}
		}
	}
	return slices.SortedFunc(maps.Values(files), func(a, b File) int { return cmp.Compare(a.Key, b.Key) })
}

// Chat returns the id that its chat has in any profile.
func (f File) Chat() chat.ID { return intake.Conversation{Key: f.Key}.ID() }

// look changes whenever the file is written to, and sometimes when its content stays the same.
func (f File) look() string { return outside(f.Path) }

func (f File) each(visit func(fs.FileInfo)) {
	for _, suffix := range []string{"", "-wal"} {
		if info, err := os.Stat(f.Path + suffix); err == nil {
			visit(info)
		}
	}
}

// Size counts the log too.
func (f File) Size() (bytes int64) {
	f.each(func(info fs.FileInfo) { bytes += info.Size() })
	return bytes
}

func (f File) written() (at time.Time) {
	f.each(func(info fs.FileInfo) {
		if info.ModTime().After(at) {
			at = info.ModTime()
		}
	})
	return at
}

// outlines describes files of one profile without opening them, so with no Stamp or Read.
func outlines(files []File) (all []intake.Conversation) {
	if len(files) == 0 {
		return nil
	}
	p := &profile{chats: map[string]*parts{}}
	_ = p.addRecords(files[0].profile) // without records the files still speak for themselves
	for _, file := range files {
		c := p.chat(file.Key)
		c.workspace = file.workspace
		outline := c.conversation()
		outline.Stamp, outline.Read, outline.Active = "", nil, cmp.Or(outline.Active, file.written())
		all = append(all, outline)
	}
	return all
}

// Opened is a per-chat file as it was at one moment.
type Opened struct {
	intake.Conversation
	// Partial says that the file holds something that a copy won't.
	Partial bool
	Close   func()
}

// open reads the file from a copy, which it makes in the folder scratch.
func (f File) open(ctx context.Context, scratch string) (Opened, error) {
	h, err := f.history(ctx, scratch)
	if err != nil {
		return Opened{}, err
	}
	p := &profile{chats: map[string]*parts{}}
	_ = p.addRecords(f.profile) // as in outlines
	c := p.chat(f.Key)
	c.workspace, c.history = f.workspace, h
	return Opened{Conversation: c.conversation(), Partial: h.partial, Close: h.close}, nil
}

func (f File) history(ctx context.Context, scratch string) (*history, error) {
	s, err := takeSnapshot(ctx, f.Path, scratch, true)
	if err != nil {
		return nil, err
	}
	s.SetMaxIdleConns(0) // a profile may have more files than a process may keep open
	h := &history{snapshot: s}
	epochs, err := s.usableSessions()
	for _, session := range slices.Sorted(maps.Keys(epochs)) {
		if h.session == "" || keyPrefix+hashed(session) == f.Key {
			h.session, h.epoch = session, epochs[session]
		}
	}
	if err == nil {
		err = h.survey(ctx)
	}
	if err != nil {
		s.close()
		return nil, err
	}
	return h, nil
}

// remove deletes the file, and then the folders that this leaves empty.
func (f File) remove() error {
	for _, suffix := range []string{"", "-wal", "-shm"} { // a log without its file is no chat
		if err := os.Remove(f.Path + suffix); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return cannotSave(err)
		}
	}
	for dir := filepath.Dir(f.Path); dir != filepath.Clean(f.profile) && os.Remove(dir) == nil; dir = filepath.Dir(dir) {
		continue
	}
	return nil
}
