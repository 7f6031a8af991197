package claude

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/google/uuid"

	"orca/internal/agent"
	"orca/internal/agent/quote"
	"orca/internal/agent/wire"
	"orca/internal/process"
	"orca/internal/smallfile"
)

// archive is an account's folder, or empty if that isn't known.
type archive string

// Archive implements [agent.Archivist].
func (Adapter) Archive(of agent.Account) agent.Archive {
	return archive(of.Folder("CLAUDE_CONFIG_DIR", ".claude"))
}

func (a archive) List(ctx context.Context, dir string, wanted func(string) bool) (kept []agent.Kept, err error) {
	account, dirs := os.DirFS(string(a)), agent.Spellings(dir)
	if _, err := fs.ReadDir(account, "projects"); a == "" || errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	seen := map[string]bool{}
	for _, spelling := range dirs {
		files, _ := fs.Glob(account, "projects/"+projectPattern(spelling)+"/*.jsonl") // the pattern is sound
		for _, file := range files {
			session := strings.TrimSuffix(filepath.Base(file), ".jsonl")
			if uuid.Validate(session) != nil || seen[session] || !wanted(session) {
				continue
			}
			// Several folders may share one name there.
			if about := skim(ctx, filepath.Join(string(a), file)); about.spoken && slices.Contains(dirs, about.dir) {
				seen[session] = true
				kept = append(kept, agent.Kept{Session: session, Title: cmp.Or(about.named, about.titled, about.opening), Active: about.active})
			}
		}
	}
	return kept, ctx.Err()
}

// projectPattern matches the name under which the agent keeps a folder's sessions.
func projectPattern(dir string) string {
	const longest = 200 // a longer name is cut, and gets a hash
	var name []byte
	for _, unit := range utf16.Encode([]rune(dir)) {
		if (unit < '0' || unit > '9') && (unit < 'a' || unit > 'z') && (unit < 'A' || unit > 'Z') {
			unit = '-'
		}
		name = append(name, byte(unit))
	}
	if len(name) > longest {
		return string(name[:longest]) + "*"
	}
	return string(name)
}

// outline is what the two ends of a session's file say of it.
type outline struct {
	dir                    string
	named, titled, opening string
	spoken                 bool // the model was asked something
	active                 time.Time
}

// skim reads as far as the first message, and then the end, where the agent repeats the title.
func skim(ctx context.Context, path string) (about outline) {
	const head, tail = 64 << 20, 256 << 10
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return about
	}
	file, err := os.Open(path)
	if err != nil {
		return about
	}
	defer file.Close()
	about.active = info.ModTime()
	_ = wire.ReadRows(ctx, io.LimitReader(file, head), func(line wire.Row) bool { // what can't be read says nothing
		about.read(wire.Lenient[row](line.Text))
		return !about.spoken
	})
	_ = wire.ReadRows(ctx, io.NewSectionReader(file, max(0, info.Size()-tail), tail), func(line wire.Row) bool {
		if bytes.Contains(line.Text, []byte(`-title"`)) {
			about.entitle(wire.Lenient[row](line.Text))
		}
		return true
	})
	return about
}

func (o *outline) read(r row) {
	if o.entitle(r); r.Sidechain {
		return
	}
	o.dir = cmp.Or(o.dir, r.Dir)
	switch text := r.Message.Content.text(); {
	case r.Type == "assistant":
		o.spoken = true
	case r.Type != "user" || r.hidden():
	case command(text) != "":
		o.opening = quote.FirstLine(command(text))
	case !isMarkup(text):
		o.opening, o.spoken = quote.FirstLine(text), true
	}
}

func (o *outline) entitle(r row) {
	o.named, o.titled = cmp.Or(r.CustomTitle, o.named), cmp.Or(r.AITitle, o.titled)
}

func (a archive) open(session string) (*os.File, error) {
	if a == "" || uuid.Validate(session) != nil {
		return nil, fs.ErrNotExist
	}
	return openSession(string(a), session)
}

func (a archive) Size(session string) int64 {
	file, err := a.open(session)
	if err != nil {
		return 0
	}
	defer file.Close()
	size, _ := file.Seek(0, io.SeekEnd)
	return size
}

// Holders goes by the file that each process keeps of itself, which a killed one leaves behind.
func (a archive) Holders(session string) (count int) {
	files, _ := fs.Glob(os.DirFS(string(a)), "sessions/*.json") // the pattern is sound
	for _, file := range files {
		data, _ := smallfile.Read(filepath.Join(string(a), file), maxFile) // one that has just gone holds nothing
		holder := wire.Lenient[struct {
			PID     int    `json:"pid"`
			Session string `json:"sessionId"`
			Started int64  `json:"startedAt"`
			Ticks   string `json:"procStart"`
		}](data)
		ticks, _ := strconv.ParseUint(holder.Ticks, 10, 64) // on other systems it is a date
		if holder.Session == session && (process.Stranger{PID: holder.PID, Ticks: ticks, Seen: time.UnixMilli(holder.Started)}).Runs() {
			count++
		}
	}
	return count
}
