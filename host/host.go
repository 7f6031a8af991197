// Package host runs a profile's chats: it takes commands, owns the agents'
// processes, and publishes what the journal has committed.
//
// Every method is safe for concurrent use and may block. Every error is a
// *chat.Refusal, or the error of the caller's context.
package host

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"orca/chat"
	"orca/host/internal/checkout"
	"orca/host/internal/electron"
	"orca/host/internal/intake"
	"orca/host/internal/launch"
	"orca/host/internal/saved"
	"orca/host/internal/status"
	"orca/internal/agent"
	"orca/internal/awake"
	"orca/internal/git"
	"orca/internal/locate"
	"orca/internal/process"
	"orca/internal/settings"
	"orca/journal"
)

// Host is the chats of one profile.
type Host struct {
	profile   string
	launcher  launcher
	storage   *storage
	statuses  status.Feed
	saved     *saved.File
	fleet     fleet
	followers followers
	removals  removals
	checkouts *checkout.Tracker
	altered   alteredTrees
	arrivals  arrivals
	older     *electron.Own
	owed      owedHistories
	imports   *intake.Jobs
	resumers  resumers
	programs  programs

	checkpoints checkpoints

	// lifetime ends when Close begins.
	lifetime context.Context
	quit     context.CancelFunc
	// starting ends when every chat has its status, or commands may wait no longer.
	starting context.Context
	started  context.CancelFunc
	// work counts all that runs beside the lanes, which Close waits for.
	work        sync.WaitGroup
	leaseChecks chan struct{}
	// stoppingAll counts the calls of StopAll that are under way.
	stoppingAll atomic.Int32

	mu    sync.Mutex
	chats map[chat.ID]*conversation
}

// seams are the parts of a host that tests steer.
type seams struct {
	launcher launcher
	write    writeFunc
	awake    wakeLock
}

func realSeams(dir string) seams {
	return seams{launcher: launch.New(dir), write: (*journal.Journal).Write, awake: &awake.Keeper{}}
}

// launcher finds and starts agents. Tests give one whose processes they steer.
type launcher interface {
	Settings() settings.Settings
	Environment() locate.Environment
	Agents() []chat.Agent
	Probe(ctx context.Context, name string) chat.Health
	ProjectFiles(name, dir string) []string
	Start(ctx context.Context, name string, how agent.Launch, emit func(agent.Event)) (agent.Session, launch.Process, error)
	Run(command process.Command) (launch.Job, error)
	Tools(id chat.ID) (agent.Server, error)
	Archive(name string) (agent.Archive, error)
	Leased(lease []byte) launch.Remains
}

// Open starts a host on the profile in dir, whose lock the caller holds. It
// returns at once: the list, or the reason why there is none, comes through
// [Host.WatchStatuses].
func Open(dir string) *Host { return open(dir, realSeams(dir), nil) }

// OpenReadOnly reads the profile in dir without its lock. It changes nothing,
// starts nothing, and refuses every command with HostAbsent. Work that was left
// open is shown as the next start will settle it.
func OpenReadOnly(dir string) *Host {
	return open(dir, realSeams(dir), chat.Refuse(chat.HostAbsent, chat.Facts{}))
}

func open(dir string, parts seams, absent *chat.Refusal) *Host {
	h := &Host{
		profile: dir, launcher: parts.launcher, saved: saved.Load(dir), fleet: fleet{awake: parts.awake},
		leaseChecks: make(chan struct{}, leaseChecksAtOnce), chats: map[chat.ID]*conversation{}, imports: intake.NewJobs(dir),
	}
	h.checkpoints.take, h.checkpoints.failed = git.Repo.Checkpoint, map[string]time.Time{}
	h.older = electron.NewOwn(dir)
	h.owed.open = h.older.Open
	h.lifetime, h.quit = context.WithCancel(context.Background())
	h.starting, h.started = context.WithTimeout(h.lifetime, commandHold)
	h.checkouts = h.trackCheckouts(absent != nil)
	if absent != nil {
		h.saved.Freeze()
	}
	h.storage = &storage{
		path: filepath.Join(dir, journal.FileName), write: parts.write, absent: absent,
		statuses: &h.statuses, opened: h.start, unopened: h.showSaved,
	}
	h.work.Go(func() { h.storage.keepTrying(h.lifetime) })
	h.work.Go(h.checkIdleChats)
	return h
}

// Close ends every agent, settles what that cuts short, and closes the journal.
func (h *Host) Close() error {
	h.mu.Lock()
	h.quit()
	h.mu.Unlock()

	chats := h.inUse()
	inEach(chats, (*conversation).quit)
	h.work.Wait()
	inEach(chats, func(c *conversation) {
		c.flush()
		c.publish()
	})
	h.saved.Close()
	h.fleet.awake.Close()
	return h.storage.close()
}

func (h *Host) inUse() []*conversation {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.chats))
}

// spawn runs work that Close waits for, unless Close has begun.
func (h *Host) spawn(work func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.lifetime.Err() == nil {
		h.work.Go(work)
	}
}

// attended runs work on its caller's goroutine. Close calls it off, and waits for it.
func (h *Host) attended(ctx context.Context, work func(context.Context) error) error {
	h.mu.Lock()
	if h.lifetime.Err() != nil {
		h.mu.Unlock()
		return closedRefusal()
	}
	h.work.Add(1)
	h.mu.Unlock()
	defer h.work.Done()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(h.lifetime, cancel)()
	err := work(ctx)
	if errors.Is(err, context.Canceled) && h.lifetime.Err() != nil {
		return closedRefusal()
	}
	return err
}

// inEach runs a job in each chat's own order, and waits for all.
func inEach(chats []*conversation, job func(*conversation)) {
	var done sync.WaitGroup
	for _, c := range chats {
		done.Add(1)
		c.lane.post(func() {
			defer done.Done()
			if c.loaded {
				_ = c.guard(func() { job(c) })
			}
		})
	}
	done.Wait()
}

// do runs a command in its chat's order, and waits for the answer.
func (h *Host) do(ctx context.Context, id chat.ID, command func(*conversation) error) error {
	if _, err := h.storage.writable(); err != nil {
		return err
	}
	if err := h.awaitStartup(ctx); err != nil {
		return err
	}
	answer := make(chan error, 1)
	if !h.post(id, func(c *conversation) {
		var err error
		fault := c.guard(func() {
			if err = c.load(); err == nil {
				c.used = time.Now()
				err = command(c)
			}
			c.publish()
		})
		answer <- cmp.Or(fault, err)
		runtime.Gosched() // or the caller queues behind what the command made due, such as starting processes
	}) {
		return closedRefusal()
	}
	select {
	case err := <-answer:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// write is do for a command that is one step.
func (h *Host) write(ctx context.Context, id chat.ID, command journal.Step) error {
	return h.do(ctx, id, func(c *conversation) error { return c.commit(command) })
}

// post reports false, and does nothing, once Close has begun. So no job comes
// after a chat's quit.
func (h *Host) post(id chat.ID, job func(*conversation)) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.lifetime.Err() != nil {
		return false
	}
	c := h.chats[id]
	if c == nil {
		c = newConversation(h, id)
		h.chats[id] = c
	}
	c.post(func() { job(c) })
	return true
}

func closedRefusal() error { return chat.Refuse(chat.HostClosed, chat.Facts{}) }

// pause reports false if the host began to close first.
func (h *Host) pause(d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-h.lifetime.Done():
		return false
	}
}
