// Package saved keeps last-status.json, from which startup shows each listed
// chat's status without opening its history.
package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/natefinch/atomic"
	quick "github.com/segmentio/encoding/json" // reads four times as fast, and a launch waits for it

	"orca/chat"
)

// FileName is the file's name in a profile.
const FileName = "last-status.json"

const section = "structuredSessions"

// File is the saved statuses of one profile. It is safe for concurrent use,
// and only Close waits for a write.
type File struct {
	path   string
	saving sync.WaitGroup
	pace   pace

	mu sync.Mutex
	// others and stored hold what was read as it was read.
	others  map[string]json.RawMessage
	stored  map[chat.ID]json.RawMessage
	entries map[chat.ID]entry // those that this build can parse
	frozen  bool
	dirty   bool
	due     bool // a change that must not wait for Close
	busy    bool
}

// Load starts to read a profile's file, which every method waits for. One that
// can't be read is empty and frozen.
func Load(dir string) *File {
	f := &File{path: filepath.Join(dir, FileName), pace: newPace()}
	f.mu.Lock()
	go func() {
		defer f.mu.Unlock()
		f.load()
	}()
	return f
}

func (f *File) load() {
	if err := f.read(); err != nil && !errors.Is(err, fs.ErrNotExist) {
		slog.Warn("saved statuses are unreadable, and left alone", "error", err)
		f.stored, f.frozen = nil, true
	}
	if f.stored == nil {
		f.stored = map[chat.ID]json.RawMessage{}
	}
	f.entries = make(map[chat.ID]entry, len(f.stored))
	for id, raw := range f.stored {
		if e, ok := parse(raw); ok {
			f.entries[id] = e
		}
	}
}

func (f *File) read() error {
	data, err := os.ReadFile(f.path)
	if f.pace.size = len(data); err == nil {
		err = quick.Unmarshal(data, &f.others)
	}
	if err != nil || f.others[section] == nil {
		return err
	}
	defer delete(f.others, section) // stored has its own copy
	return quick.Unmarshal(f.others[section], &f.stored)
}

// Freeze keeps the file from being written from now on.
func (f *File) Freeze() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.frozen = true
}

// Idle completes a summary from its entry, if that says idle and was saved at
// this point of the history.
func (f *File) Idle(summary chat.Summary, point chat.Point) (chat.Summary, bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	e, found := f.entries[summary.ID]
	if !found || e.Status != chat.Idle || e.Point != point {
		return summary, false
	}
	return e.fill(summary), true
}

// List is the list as it was saved, for when the journal can't be read. Work
// that was under way has no status.
func (f *File) List() (list []chat.Summary) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for id, e := range f.entries {
		summary := chat.Summary{Record: e.record(id), Active: moment(e.Active)}
		if e.Status == chat.Idle {
			summary = e.fill(summary)
		}
		list = append(list, summary)
	}
	return list
}

// Put saves a chat's summary: at once if its status, verdict or listing
// changed, and else by Close.
func (f *File) Put(summary chat.Summary, point chat.Point) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.put(summary, point)
}

// Mend is Put for a status that was read and didn't change, so it leaves an
// entry alone that this build can't parse.
func (f *File) Mend(summary chat.Summary, point chat.Point) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if _, parsed := f.entries[summary.ID]; parsed || f.stored[summary.ID] == nil {
		f.put(summary, point)
	}
}

// Keep drops the entries of chats that are not listed.
func (f *File) Keep(listed func(chat.ID) bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	for id := range f.entries {
		if !listed(id) {
			f.drop(id)
		}
	}
}

// Close writes what is unsaved, and is the last write.
func (f *File) Close() {
	f.mu.Lock()
	f.changed(f.dirty)
	f.mu.Unlock()
	f.pace.end()
	f.saving.Wait()
	f.Freeze()
}

func (f *File) put(summary chat.Summary, point chat.Point) {
	old, known := f.entries[summary.ID]
	switch next := entryOf(summary, point); {
	case !summary.Listed && known:
		f.drop(summary.ID)
	case summary.Listed && summary.Status != "" && !next.equal(old):
		f.entries[summary.ID] = next
		f.stored[summary.ID], _ = json.Marshal(next) // plain data
		f.dirty = true
		f.changed(next.Status != old.Status || next.Verdict != old.Verdict)
	}
}

func (f *File) drop(id chat.ID) {
	delete(f.entries, id)
	delete(f.stored, id)
	f.dirty = true
	f.changed(true)
}

func (f *File) changed(urgently bool) {
	f.due = !f.frozen && (f.due || urgently)
	if f.due && !f.busy {
		f.busy = true
		f.saving.Go(f.save)
	}
}

// save writes until nothing is due, so a burst of changes costs two writes.
func (f *File) save() {
	f.mu.Lock()
	defer f.mu.Unlock()
	for f.due {
		f.mu.Unlock()
		f.pace.wait()
		f.mu.Lock()
		f.due, f.dirty = false, false
		stored := maps.Clone(f.stored)
		f.mu.Unlock()
		err := f.write(stored)
		f.mu.Lock()
		if err != nil { // the journal is the truth, so this only costs the next start some reading
			slog.Warn("statuses not saved", "error", err)
			f.dirty = true
		}
	}
	f.busy = false
}

func (f *File) write(stored map[chat.ID]json.RawMessage) error {
	whole := map[string]json.RawMessage{}
	maps.Copy(whole, f.others)
	whole[section] = object(stored)
	data := append(object(whole), '\n')
	f.pace.size = len(data)
	return atomic.WriteFile(f.path, bytes.NewReader(data))
}

// object joins members that are known to be JSON. An encoder would parse each again.
func object[K ~string](members map[K]json.RawMessage) []byte {
	const spare = 48 // for a name
	size := spare
	for _, value := range members {
		size += len(value) + spare
	}
	out := append(make([]byte, 0, size), '{')
	for i, name := range slices.Sorted(maps.Keys(members)) {
		if i > 0 {
			out = append(out, ',')
		}
		quoted, _ := json.Marshal(name) // strings always encode
		out = append(append(append(out, quoted...), ':'), members[name]...)
	}
	return append(out, '}')
}
