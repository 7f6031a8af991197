package intake

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/google/uuid"

	"orca/chat"
)

// keptJobs is how many imports that have ended can still be asked about.
const keptJobs = 32

// Jobs is the imports of one profile.
type Jobs struct {
	scratch string
	swept   sync.Once

	mu   sync.Mutex
	jobs []*Job
}

// NewJobs returns those of the profile in dir. It touches no file.
func NewJobs(dir string) *Jobs { return &Jobs{scratch: filepath.Join(dir, "importing")} }

// Sweep removes the files that a crash left, unless an import has done so.
func (all *Jobs) Sweep() {
	all.swept.Do(func() { _ = os.RemoveAll(all.scratch) }) // else the next start does
}

// Add returns a job that the caller must End. It is cancelled when ctx ends.
func (all *Jobs) Add(ctx context.Context, name string) (*Job, error) {
	all.Sweep()
	job := &Job{ended: make(chan struct{}), state: chat.Import{ID: uuid.NewString(), Path: name, State: chat.Running}}
	job.Scratch = filepath.Join(all.scratch, job.state.ID)
	if err := os.MkdirAll(job.Scratch, 0o700); err != nil {
		return nil, cannotSave(err)
	}
	job.ctx, job.Cancel = context.WithCancel(ctx)
	all.mu.Lock()
	defer all.mu.Unlock()
	if i := slices.IndexFunc(all.jobs, func(job *Job) bool { return job.State().State != chat.Running }); i >= 0 && len(all.jobs) >= keptJobs {
		all.jobs = slices.Delete(all.jobs, i, i+1)
	}
	all.jobs = append(all.jobs, job)
	return job, nil
}

// Find returns the job with that id.
func (all *Jobs) Find(id string) (*Job, error) {
	all.mu.Lock()
	defer all.mu.Unlock()
	for _, job := range all.jobs {
		if job.State().ID == id {
			return job, nil
		}
	}
	return nil, chat.Refuse(chat.ImportNotFound, chat.Facts{})
}

// Job is the import of one file or folder.
type Job struct {
	// Scratch is a folder that lasts as long as the job.
	Scratch string
	Cancel  context.CancelFunc

	ctx   context.Context
	ended chan struct{}

	mu    sync.Mutex
	state chat.Import
	// path is what is read, which for an upload is not what the user named.
	path     string
	outcomes []chat.Imported
}

// State returns how far it has got.
func (j *Job) State() chat.Import {
	j.mu.Lock()
	defer j.mu.Unlock()
	return j.state
}

// Ended is closed by End.
func (j *Job) Ended() <-chan struct{} { return j.ended }

func (j *Job) update(change func(*chat.Import)) {
	j.mu.Lock()
	defer j.mu.Unlock()
	change(&j.state)
}

// Taker makes a conversation a chat, and reports the bytes that it has read. Its
// outcome tells of its error too.
type Taker func(ctx context.Context, from Conversation, report func(bytes int)) (chat.Imported, error)

// Run hands over each conversation that the first source to know the path has there.
func (j *Job) Run(sources []Source, path string, take Taker) error {
	j.path = path
	own := filepath.Join(j.Scratch, "source")
	if err := os.Mkdir(own, 0o700); err != nil {
		return cannotSave(err)
	}
	for _, source := range sources {
		found, err := source(j.ctx, path, own)
		if err != nil {
			return err
		}
		if found == nil {
			continue
		}
		if found.Close != nil {
			defer found.Close()
		}
		return j.takeAll(found.Conversations, take)
	}
	return chat.Refuse(chat.ImportUnknown, chat.Facts{Path: path})
}

func (j *Job) takeAll(conversations []Conversation, take Taker) error {
	// Even an empty conversation costs a few commits.
	share := func(c Conversation) float64 { return float64(max(c.Size, 0) + 64<<10) }
	var total, done float64
	for _, from := range conversations {
		total += share(from)
	}
	j.update(func(state *chat.Import) { state.Found = len(conversations) })
	for _, from := range conversations {
		var read float64
		outcome, err := take(j.ctx, from, func(bytes int) {
			read = min(read+float64(bytes), float64(max(from.Size, 0)))
			j.update(func(state *chat.Import) { state.Progress = (done + read) / total })
		})
		if err != nil && j.ctx.Err() != nil {
			return j.ctx.Err()
		}
		outcome.Cause = j.named(outcome.Cause)
		j.outcomes, done = append(j.outcomes, outcome), done+share(from)
		j.update(func(state *chat.Import) { state.Handled, state.Progress = len(j.outcomes), done/total })
	}
	return nil
}

// RunOne is Run for one conversation that no source has, whose failure is the job's.
func (j *Job) RunOne(take func(ctx context.Context, progress func(float64)) (chat.Imported, error)) error {
	j.update(func(state *chat.Import) { state.Found = 1 })
	outcome, err := take(j.ctx, func(part float64) { j.update(func(state *chat.Import) { state.Progress = part }) })
	if err == nil {
		j.outcomes = []chat.Imported{outcome}
		j.update(func(state *chat.Import) { state.Handled = 1 })
	}
	return err
}

// named has a refusal speak of the file as the user does.
func (j *Job) named(cause *chat.Refusal) *chat.Refusal {
	if cause != nil && j.path != "" && cause.Facts.Path == j.path {
		cause = new(*cause)
		cause.Facts.Path = j.State().Path
	}
	return cause
}

// End publishes the outcomes, and why there are no more if it failed.
func (j *Job) End(failure error) {
	_ = os.RemoveAll(j.Scratch) // else the next start does
	trouble := j.named(chat.RefusalOf(failure))
	j.update(func(state *chat.Import) {
		switch state.Chats = j.outcomes; {
		case failure == nil:
			state.State, state.Progress = chat.Done, 1
		case j.ctx.Err() != nil:
			state.State = chat.Cancelled
		default:
			state.State, state.Trouble = chat.Errored, trouble
		}
	})
	j.Cancel()
	close(j.ended)
}

// Receive stores an upload of up to limit bytes in a folder, and returns its path.
func Receive(dir, name string, upload io.Reader, limit int64) (string, error) {
	path := filepath.Join(dir, "upload.json")
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", cannotSave(err)
	}
	size, err := io.Copy(file, io.LimitReader(upload, limit+1))
	err = errors.Join(err, file.Close())
	switch failed, _ := errors.AsType[*fs.PathError](err); {
	case failed != nil && failed.Path == path:
		return "", cannotSave(err)
	case err != nil:
		return "", Unreadable(name, err)
	case size > limit:
		return "", chat.Refuse(chat.ImportTooLarge, chat.Facts{Limit: int(limit)})
	}
	return path, nil
}

// Unreadable is the refusal of a path that can't be read.
func Unreadable(path string, err error) error {
	facts := chat.Facts{Path: path}
	if failed, is := errors.AsType[*fs.PathError](err); is {
		err = failed.Err
	}
	if err != nil {
		facts.Detail = err.Error()
	}
	return chat.Refuse(chat.ImportUnreadable, facts)
}

func cannotSave(err error) error {
	return chat.Refuse(chat.CannotSave, chat.Facts{Detail: err.Error()})
}
