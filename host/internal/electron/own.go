package electron

import (
	"bytes"
	"context"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/natefinch/atomic"

	"orca/chat"
	"orca/host/internal/intake"
)

// The parts that [Own] adds to a profile.
const (
	findingsName = "older-histories.json"
	scratchName  = "copying"
)

// Own is the per-chat files inside one of our own profiles. It is safe for concurrent use.
type Own struct {
	profile string
	swept   sync.Once

	mu       sync.Mutex
	findings map[string]finding // by key; nil until they are needed
}

// finding is what is remembered of a file, so that it is only read again once it has been written to.
type finding struct {
	Look    string `json:"look,omitempty"`
	Stamp   string `json:"stamp,omitempty"`
	Partial bool   `json:"partial,omitempty"`
	// Deleted is the origin of its chat, once the user has deleted that.
	Deleted *chat.Origin `json:"deleted,omitempty"`
}

// NewOwn reads nothing yet.
func NewOwn(profile string) *Own { return &Own{profile: profile} }

// Files lists them, and opens none.
func (o *Own) Files() []File { return Files(o.profile) }

// Find returns the file of a conversation.
func (o *Own) Find(key string) (File, bool) {
	files := o.Files()
	if i := slices.IndexFunc(files, func(f File) bool { return f.Key == key }); i >= 0 {
		return files[i], true
	}
	return File{}, false
}

// Unlisted outlines the files whose chats neither exist nor were deleted.
func (o *Own) Unlisted(exists func(chat.ID) bool) []intake.Conversation {
	return outlines(slices.DeleteFunc(o.Files(), func(f File) bool { return exists(f.Chat()) || o.Deleted(f) != nil }))
}

// Open reads a file from a private copy.
func (o *Own) Open(ctx context.Context, f File) (Opened, error) {
	scratch := o.Sweep()
	if err := os.MkdirAll(scratch, 0o700); err != nil {
		return Opened{}, cannotSave(err)
	}
	look := f.look() // first, so that a write meanwhile is found next time
	opened, err := f.open(ctx, scratch)
	if err == nil {
		_ = o.remember(f, func(found *finding) { found.Look, found.Stamp, found.Partial = look, opened.Stamp, opened.Partial }) // else it is read again
	}
	return opened, err
}

// Sweep removes, once, the private copies that a crash left, and returns their folder.
func (o *Own) Sweep() string {
	scratch := filepath.Join(o.profile, scratchName)
	o.swept.Do(func() { _ = os.RemoveAll(scratch) }) // else the next start does
	return scratch
}

// Examine returns a file's stamp, and whether a copy of it holds all that it does.
func (o *Own) Examine(ctx context.Context, f File) (stamp string, whole bool, err error) {
	if found := o.recall(f); found.Stamp != "" && found.Look == f.look() {
		return found.Stamp, !found.Partial, nil
	}
	opened, err := o.Open(ctx, f)
	if err != nil {
		return "", false, err
	}
	opened.Close()
	return opened.Stamp, !opened.Partial, nil
}

// Dismiss keeps a file from being listed again, before its chat is deleted.
func (o *Own) Dismiss(f File, origin chat.Origin) error {
	return o.remember(f, func(found *finding) { found.Deleted = &origin })
}

// Deleted returns the origin that a file was dismissed with, or nil.
func (o *Own) Deleted(f File) *chat.Origin { return o.recall(f).Deleted }

// Remove deletes a file if, read once more, it still holds just what a copy with that stamp does.
func (o *Own) Remove(ctx context.Context, f File, stamp string) (removed bool, err error) {
	look := f.look()
	opened, err := o.Open(ctx, f)
	if err != nil {
		return false, err
	}
	if opened.Close(); opened.Stamp != stamp || opened.Partial || f.look() != look {
		return false, nil
	}
	return true, f.remove()
}

func (o *Own) recall(f File) finding {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.loaded()[f.Key]
}

func (o *Own) remember(f File, change func(*finding)) error {
	o.mu.Lock()
	defer o.mu.Unlock()
	before := o.loaded()[f.Key]
	found := before
	if change(&found); found == before {
		return nil
	}
	o.findings[f.Key] = found
	text, _ := json.Marshal(o.findings) // its types all encode
	if err := atomic.WriteFile(filepath.Join(o.profile, findingsName), bytes.NewReader(text)); err != nil {
		o.findings[f.Key] = before
		return cannotSave(err)
	}
	return nil
}

func (o *Own) loaded() map[string]finding {
	if o.findings == nil {
		text, _ := os.ReadFile(filepath.Join(o.profile, findingsName)) // without it, files are only read and listed again
		if json.Unmarshal(text, &o.findings) != nil || o.findings == nil {
			o.findings = map[string]finding{}
		}
	}
	return o.findings
}
