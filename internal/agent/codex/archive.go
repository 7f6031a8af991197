package codex

import (
	"cmp"
	"context"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
	"github.com/google/uuid"

	"orca/internal/agent"
	"orca/internal/agent/quote"
	"orca/internal/agent/wire"
)

// archive asks Codex itself for its threads: a fork's or a reverted thread's
// history is spread over several files.
type archive struct {
	account agent.Account
	home    string // empty if it isn't known
}

// Archive implements [agent.Archivist].
func (Adapter) Archive(of agent.Account) agent.Archive {
	return archive{of, of.Folder("CODEX_HOME", ".codex")}
}

// visit runs Codex in no project, and opens no thread.
func (a archive) visit(ctx context.Context, emit func(agent.Event), use func(*session) error) error {
	s := newSession(agent.Launch{Dir: a.home}, emit)
	return a.account.Visit(ctx, s, func() error {
		err := s.initialize(ctx)
		if err == nil {
			err = use(s)
		}
		return startFailure(err)
	})
}

// pages calls each for every element of a list that Codex gives in pages.
func pages[T any](ctx context.Context, s *session, method string, query any, cursor *string, each func(T) error) error {
	for {
		var page struct {
			Data       []lenient[T]
			NextCursor string
		}
		if err := s.conn.Call(ctx, method, query, &page); err != nil {
			return err
		}
		for _, element := range page.Data {
			if err := each(element.value); err != nil {
				return err
			}
		}
		if page.NextCursor == "" || page.NextCursor == *cursor {
			return nil
		}
		*cursor = page.NextCursor
	}
}

// lenient keeps a member of an unexpected type from costing its page.
type lenient[T any] struct{ value T }

func (l *lenient[T]) UnmarshalJSON(data []byte) error {
	l.value = wire.Lenient[T](data)
	return nil
}

type storedThread struct {
	ID, Name, Preview, Originator, HistoryMode, Path string
	UpdatedAt                                        int64
}

func (a archive) List(ctx context.Context, dir string, wanted func(string) bool) (kept []agent.Kept, err error) {
	if _, err := fs.Stat(os.DirFS(a.home), "sessions"); err != nil {
		return nil, nil //nolint:nilerr // it has never kept one, and starting it would make its home
	}
	query := &struct {
		Dirs      []string `json:"cwd"`
		Sources   []string `json:"sourceKinds"`
		Providers []string `json:"modelProviders"` // none means any
		Limit     int      `json:"limit"`
		Cursor    string   `json:"cursor,omitempty"`
	}{Dirs: agent.Spellings(dir), Sources: []string{"cli", "exec", "vscode", "appServer"}, Providers: []string{}, Limit: 100}
	err = a.visit(ctx, func(agent.Event) {}, func(s *session) error {
		return pages(ctx, s, "thread/list", query, &query.Cursor, func(t storedThread) error {
			if t.Originator != clientName && wanted(t.ID) {
				kept = append(kept, agent.Kept{Session: t.ID, Title: quote.FirstLine(cmp.Or(t.Name, t.Preview)), Active: time.Unix(t.UpdatedAt, 0)})
			}
			return nil
		})
	})
	return kept, err
}

func (a archive) Size(thread string) (size int64) {
	if uuid.Validate(thread) != nil {
		return 0
	}
	home := os.DirFS(a.home)
	files, _ := fs.Glob(home, "sessions/*/*/*/rollout-*-"+thread+"*") // the pattern is sound
	for _, file := range files {
		if info, err := fs.Stat(home, file); err == nil {
			size += info.Size()
		}
	}
	return size
}

// Holders tries the lock that a thread's one writer holds, which the system frees however that ends.
func (a archive) Holders(thread string) int {
	if a.home == "" || uuid.Validate(thread) != nil {
		return 0
	}
	lock := flock.New(filepath.Join(a.home, "thread-writer-locks", thread+".lock"), flock.SetFlag(os.O_RDONLY))
	defer lock.Close()
	if free, err := lock.TryRLock(); free || err != nil { // where this can't tell, Codex refuses by itself
		return 0
	}
	return 1
}
