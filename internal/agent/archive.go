package agent

import (
	"context"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"orca/chat"
)

// Archivist is an adapter whose program keeps its conversations where they can be read,
// those begun in a terminal too.
type Archivist interface {
	Archive(of Account) Archive
}

// Account is an agent as the settings configure it.
type Account struct {
	// Getenv reads the environment that its program is given.
	Getenv func(name string) string
	// Visit runs its program with a session for as long as use takes.
	Visit func(ctx context.Context, session Session, use func() error) error
}

// Folder returns the folder that a variable names, or else the usual one in the
// account's home. It is empty if there is no telling.
func (a Account) Folder(variable, usual string) string {
	home := "HOME"
	if runtime.GOOS == "windows" {
		home = "USERPROFILE"
	}
	folder := a.Getenv(variable)
	if folder == "" {
		folder = filepath.Join(a.Getenv(home), usual)
	}
	if !filepath.IsAbs(folder) {
		return ""
	}
	return filepath.Clean(folder)
}

// Archive is the conversations of one account. It changes none of them.
type Archive interface {
	// List returns the conversations of a folder, in any order, without those of
	// subagents and those that are unwanted. It reads none of them whole.
	List(ctx context.Context, dir string, wanted func(session string) bool) ([]Kept, error)

	// Size is how many bytes a conversation takes, which grows with it. It is zero for
	// one that is gone. Like Holders, it starts no program.
	Size(session string) int64

	// Holders counts the live processes that have a conversation open, Orca's among them.
	Holders(session string) int

	// Replay tells a conversation as the agent would resume it, in bounded memory, and
	// stops when ctx ends. Each turn opens with a TurnStarted. One that was cut short, or
	// still runs, has no TurnEnded. Text comes whole, and only a call is ever Running.
	Replay(ctx context.Context, dir, session string, emit func(at time.Time, event Event)) error
}

// Kept is a conversation in an [Archive].
type Kept struct {
	Session string
	Title   string // its name, or the start of its first message
	Active  time.Time
}

// Spellings returns the paths under which an agent may have recorded a folder.
func Spellings(dir string) []string {
	resolved, err := filepath.EvalSymlinks(dir)
	if err != nil {
		return []string{dir}
	}
	return slices.Compact([]string{dir, resolved})
}

// Only [Archive.Replay] emits these events.
type (
	// Said is a message of the user's. Any but the first of a turn steered it.
	Said struct {
		Text   string
		Images []Image // one with no data is gone
	}
	// Decided is a card with its answer.
	Decided struct {
		Asked
		Answer *chat.Answer
	}
	// Lost stands for a row that can't be read.
	Lost struct{}
)

func (Said) event()    {}
func (Decided) event() {}
func (Lost) event()    {}
