// Package hosting is what a host does for its users, be it in their process or behind the API.
package hosting

import (
	"context"
	"io"

	"orca/chat"
)

// Front is either kind of host. [Of] makes one.
type Front interface {
	Commands
	Watch(id chat.ID, first chat.Range) Watch
	WatchStatuses() StatusWatch
}

// Commands are the methods that host.Host and api.Client have in common. The former documents them.
type Commands interface {
	Agents(ctx context.Context) ([]chat.Agent, error)
	Queueing(ctx context.Context) (bool, error)
	Probe(ctx context.Context, agent string) chat.Health
	Recover(ctx context.Context) (chat.Recovered, error)
	Untrusted(ctx context.Context, agent, dir string) ([]string, error)
	Withheld(ctx context.Context, agent, dir string) ([]string, error)
	SetTrust(ctx context.Context, dir string, trusted bool) error
	List(ctx context.Context, closed bool) ([]chat.Summary, error)
	Summary(ctx context.Context, id chat.ID) (chat.Summary, error)
	Closed(ctx context.Context) ([]chat.Record, error)
	Create(ctx context.Context, agent, dir string) (chat.Record, error)
	Send(ctx context.Context, id chat.ID, clientID string, content chat.Content) error
	Retry(ctx context.Context, id chat.ID, position chat.Position) error
	Answer(ctx context.Context, id chat.ID, position chat.Position, answer chat.Answer) error
	Stop(ctx context.Context, id chat.ID) error
	StopAll(ctx context.Context) error
	CloseChat(ctx context.Context, id chat.ID) error
	Reopen(ctx context.Context, id chat.ID) error
	Delete(ctx context.Context, id chat.ID) error
	StartAfresh(ctx context.Context, id chat.ID) error
	Rename(ctx context.Context, id chat.ID, name string) error
	Pin(ctx context.Context, id chat.ID, pinned bool) error
	MarkUnread(ctx context.Context, id chat.ID, unread bool) error
	Move(ctx context.Context, id chat.ID, dir string) error
	SetAgent(ctx context.Context, id chat.ID, agent string) error
	Whole(ctx context.Context, id chat.ID, position chat.Position) (chat.Item, error)
	Cards(ctx context.Context, id chat.ID) ([]chat.Item, error)
	Draft(ctx context.Context, id chat.ID) (chat.Content, error)
	SaveDraft(ctx context.Context, id chat.ID, draft chat.Content) error
	Steer(ctx context.Context, id chat.ID, followUp int64) error
	EditFollowUp(ctx context.Context, id chat.ID, followUp int64, content chat.Content) error
	DeleteFollowUp(ctx context.Context, id chat.ID, followUp int64) error
	Resume(ctx context.Context, id chat.ID) error
	Offer(ctx context.Context, agent, dir string) (chat.Offer, error)
	Files(ctx context.Context, dir, query string) (chat.Files, error)
	Folders(ctx context.Context, typed string) (chat.Folders, error)
	Discover(ctx context.Context, id chat.ID) (chat.Offer, error)
	SetOptions(ctx context.Context, id chat.ID, options chat.Options) error
	SetGoal(ctx context.Context, id chat.ID, goal *chat.Goal) error
	StopTask(ctx context.Context, id chat.ID, position chat.Position) error
	SendLater(ctx context.Context, id chat.ID, later *chat.Later) error
	Rewind(ctx context.Context, id chat.ID, position chat.Position, clientID string, content chat.Content) error
	Fork(ctx context.Context, id chat.ID, position chat.Position, name string) (chat.Record, error)
	Attach(ctx context.Context, id chat.ID, name string, data []byte) (chat.Image, error)
	Image(ctx context.Context, id chat.ID, image string) ([]byte, error)

	SendMail(ctx context.Context, from, to chat.ID, clientID, text string) error
	SetWorkers(ctx context.Context, id chat.ID, on bool) error
	Peers(ctx context.Context, id chat.ID) ([]chat.Summary, error)
	StartWorker(ctx context.Context, parent chat.ID, clientID string, job chat.Job) (chat.Record, error)

	Search(ctx context.Context, query chat.Query) (chat.Results, error)
	Find(ctx context.Context, id chat.ID, text string, from chat.Position) ([]chat.Occurrences, error)

	Export(ctx context.Context, id chat.ID, pictures bool, to io.Writer) error
	Backup(ctx context.Context, to io.Writer) error
	Importable(ctx context.Context) ([]string, error)
	Import(ctx context.Context, path, dir string) (chat.Import, error)
	Upload(ctx context.Context, name string, file io.Reader, dir string) (chat.Import, error)
	ImportProgress(ctx context.Context, id string) (chat.Import, error)
	CancelImport(ctx context.Context, id string) error
	OlderFiles(ctx context.Context) (chat.OlderFiles, error)
	DeleteOlderFiles(ctx context.Context) (chat.OlderFiles, error)
	Adoptable(ctx context.Context, dir string) (chat.Adoptables, error)
	Adopt(ctx context.Context, agent, dir, session string) (chat.Import, error)

	Changes(ctx context.Context, id chat.ID, scope chat.Scope) (chat.Changes, error)
	RevertFile(ctx context.Context, id chat.ID, path string) error
	UndoRevert(ctx context.Context, id chat.ID, path string) error
	Commit(ctx context.Context, id chat.ID, message string, paths []string) (hash string, err error)
	Push(ctx context.Context, id chat.ID) error

	PreviewRestore(ctx context.Context, id chat.ID, position chat.Position) (chat.Restoration, error)
	Restore(ctx context.Context, id chat.ID, position chat.Position, key string) (chat.Restoration, error)
	RewindWithFiles(ctx context.Context, id chat.ID, position chat.Position, clientID string, content chat.Content, key string) (chat.Restoration, error)

	Repository(ctx context.Context, dir string) (chat.Repository, error)
	SetSetup(ctx context.Context, dir, command string) error
	Removal(ctx context.Context, root string) (chat.Removal, error)
	RemoveWorktree(ctx context.Context, root, seal string) error
	AddWorktree(ctx context.Context, id chat.ID, branch, base string) error
	FinishWorktree(ctx context.Context, id chat.ID, skip bool) error
	MoveToWorktree(ctx context.Context, id chat.ID, root string) error
}

// Watch follows one history.
type Watch interface {
	Load(page chat.Range)
	Next(ctx context.Context) (chat.Update, error)
}

// StatusWatch follows the list of chats.
type StatusWatch interface {
	Next(ctx context.Context) (chat.Statuses, error)
}

// Of returns the front of a *host.Host or an *api.Client, whose watches differ only in type.
func Of[W Watch, S StatusWatch](h typed[W, S]) Front { return front[W, S]{h} }

type typed[W Watch, S StatusWatch] interface {
	Commands
	Watch(id chat.ID, first chat.Range) W
	WatchStatuses() S
}

type front[W Watch, S StatusWatch] struct{ typed[W, S] }

func (f front[W, S]) Watch(id chat.ID, first chat.Range) Watch { return f.typed.Watch(id, first) }
func (f front[W, S]) WatchStatuses() StatusWatch               { return f.typed.WatchStatuses() }
