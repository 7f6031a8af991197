package host

import (
	"context"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/host/internal/launch"
	"orca/host/internal/timeline"
	"orca/internal/agent"
	"orca/journal"
)

const (
	handshakeLimit = time.Minute
	// drainLimit bounds how long quitting waits for a dead agent's last output.
	drainLimit = 2 * time.Second
)

// run is one process of an agent, from before its start until it is proven
// gone. Its plain fields belong to the conversation's lane.
type run struct {
	feed *timeline.Feed
	// ctx ends when the process is to end.
	ctx    context.Context
	cancel context.CancelFunc
	calls  lane // to the session, in order
	// spent says that the process takes no further turn.
	spent   atomic.Bool
	offer   atomic.Pointer[chat.Offer]
	retries chan struct{}
	// saw tells those who follow the chat's working tree of an event.
	saw func(agent.Event)

	// decided is closed when the next attempt to end the process has its result.
	decided       chan struct{}
	session       agent.Session // nil until the handshake is done
	folder        fs.FileInfo   // that it was started in
	inherited     bool          // an earlier Orca started it
	prompted      bool
	misconfigured bool               // it has yet to be given the chat's options
	confined      bool               // its mode is known to be within its parent's
	confining     string             // the mode that it was given for that, until it has taken it
	interrupted   chat.Position      // the last turn that it was asked to end
	ending        *timeline.Evidence // why the host is ending it
	outdated      bool               // it is spent because it was started the old way
	lost          []chat.Item        // the background work that ends with it
	lostTo        chat.Reason        // why that work ends; set once it is counted
	owed          bool               // its exit is unproven
	noted         bool               // and the history says so
	retrying      bool               // an attempt at the owed stop is under way
}

func (c *conversation) newRun() *run {
	r := &run{decided: make(chan struct{}), retries: make(chan struct{}, 1)}
	name := c.entry.Record.Agent
	r.feed = c.sink.Feed(timeline.Assembler{
		Process: uuid.NewString(), Agent: c.host.title(name), InAccount: c.host.launcher.Settings().Agent(name).InAccount,
		Equipped: c.entry.Record.Workers,
	})
	r.ctx, r.cancel = context.WithCancel(context.Background())
	r.saw = func(event agent.Event) {
		if c.host.checkpoints.saw(c.id, event); mayHaveWritten(event) {
			c.host.checkouts.Touch(c.id)
		}
	}
	c.run = r
	return r
}

func (r *run) decide() {
	close(r.decided)
	r.decided, r.retrying = make(chan struct{}), false
}

func (r *run) ready() bool { return r.session != nil && r.ctx.Err() == nil }

// outdate has the next turn start a new process, since this one was started the old way.
func (r *run) outdate() {
	r.outdated = true
	r.spent.Store(true)
}

// stopRun is endRun on purpose. Why is the TasksEnded reason for the work that goes with the process.
func (c *conversation) stopRun(r *run, why chat.Reason) {
	r.countLosses(c.open, why)
	c.endRun(r, chat.Stopped, nil)
}

// endRun is the one way to have a process ended. The first cause stands, and its moment.
func (c *conversation) endRun(r *run, verdict chat.Verdict, cause *chat.Refusal) {
	r.countLosses(c.open, chat.TasksEnded)
	if r.ending == nil {
		r.ending = &timeline.Evidence{Verdict: verdict, Cause: r.feed.Named(cause), At: time.Now(), ProcessEnded: true}
	}
	r.cancel()
}

func (r *run) emit(event agent.Event) {
	if ended, ok := event.(agent.TurnEnded); ok {
		if r.ctx.Err() != nil {
			return // a dying agent's verdict says nothing of why it is dying
		}
		if timeline.NeverStarted(ended.Cause) {
			r.spent.Store(true) // only a new process sees that the cause is fixed
		}
	}
	if offered, ok := event.(agent.Offered); ok {
		r.offer.Store(&offered.Offer)
	}
	r.feed.Emit(event)
	r.saw(event)
}

// tell calls the session beside the lane. An agent that can't be told is ended.
func (c *conversation) tell(r *run, call func(context.Context) error) {
	r.calls.post(func() {
		err := try(func() error { return call(r.ctx) })
		if err == nil || r.ctx.Err() != nil {
			return
		}
		slog.Warn("agent can't be reached", "chat", c.id, "error", err)
		if refusal, ok := errors.AsType[*chat.Refusal](err); ok {
			c.post(func() { c.endRun(r, chat.Failed, refusal) })
		} else {
			r.cancel() // its last words explain more than a broken pipe does
		}
	})
}

func (c *conversation) startRun() {
	if c.entry.Record.Worktree.Unready() {
		c.startPreparing(false)
		return
	}
	r, record := c.newRun(), c.entry.Record
	c.host.work.Go(func() { c.attend(r, record) })
}

// attend follows a process through its whole life, beside the lane.
func (c *conversation) attend(r *run, record chat.Record) {
	var session agent.Session
	var process launch.Process
	folder, _ := os.Stat(record.Dir) // without it the launch fails
	err := try(func() (err error) {
		session, process, err = c.host.launch(r.ctx, record, r.emit)
		return err
	})
	if err != nil {
		c.post(func() { c.finish(r, chat.RefusalOf(err)) })
		return
	}
	c.post(func() { c.record(setLease(process.Lease())) })

	var unreadable error
	served := make(chan struct{})
	go func() {
		defer close(served)
		unreadable = try(func() error { return session.Serve(process.Stdin(), process.Stdout()) })
	}()
	unstarted := handshake(r.ctx, session)
	if unstarted == nil {
		c.post(func() { r.session, r.folder = session, folder })
		select {
		case <-r.ctx.Done():
		case <-served:
		}
	}
	r.cancel()

	if !c.prove(r, process) {
		return
	}
	c.drain(r, served)
	c.post(func() { c.finish(r, explain(process, unstarted, unreadable)) })
}

func handshake(ctx context.Context, session agent.Session) error {
	limited, cancel := context.WithTimeout(ctx, handshakeLimit)
	defer cancel()
	err := try(func() error { return session.Handshake(limited) })
	if err != nil && errors.Is(limited.Err(), context.DeadlineExceeded) {
		return chat.Refuse(chat.AgentStartSlow, chat.Facts{})
	}
	return err
}

// drain waits until all that a dead agent wrote is in the sink.
func (c *conversation) drain(r *run, served <-chan struct{}) {
	select {
	case <-served:
		return
	case <-c.host.lifetime.Done():
	}
	giveUp := time.AfterFunc(drainLimit, r.feed.Shut)
	defer giveUp.Stop()
	<-served
}

// explain says why a process ended, for when the host didn't ask it to.
func explain(process launch.Process, unstarted, unreadable error) *chat.Refusal {
	if refusal, ok := errors.AsType[*chat.Refusal](errors.Join(unreadable, unstarted)); ok {
		return refusal
	}
	if unstarted != nil {
		return chat.Refuse(chat.AgentStartFailed, chat.Facts{Detail: process.Farewell()})
	}
	return chat.Refuse(chat.AgentExited, chat.Facts{Detail: process.Farewell()})
}

// finish settles what a process that is gone, or never began, leaves behind.
func (c *conversation) finish(r *run, cause *chat.Refusal) {
	c.endRun(r, chat.Failed, cause)
	if r.ending.Verdict == chat.Failed && !r.prompted {
		// Starting again at once would only fail again.
		c.sink.Add(timeline.Withdraw(r.ending.Cause))
		c.refuseErrands(r.ending.Cause)
	}
	c.run = nil
	c.record(timeline.Settle(*r.ending), setLease(nil), r.noteLosses)
	c.publish()
	r.decide()
	if c.unused() {
		c.letGo()
	}
}

func setLease(lease []byte) journal.Step {
	return func(tx *journal.Tx) error {
		tx.SetLease(lease)
		return nil
	}
}

func (r *run) unable() error { return r.feed.Named(chat.Refuse(chat.AgentUnable, chat.Facts{})) }
