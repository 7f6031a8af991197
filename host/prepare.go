package host

import (
	"context"
	"errors"
	"io"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"

	"orca/chat"
	"orca/host/internal/launch"
	"orca/host/internal/timeline"
	"orca/internal/agent"
	"orca/internal/agent/quote"
	"orca/internal/git"
	"orca/journal"
)

// The keys of a preparation's items.
const progressKey, setupKey = "progress", "setup"

var nextStep = map[chat.Preparation]chat.Preparation{chat.CheckOut: chat.CopyIgnored, chat.CopyIgnored: chat.RunSetup}

var progressNotes = map[chat.Preparation]chat.Reason{
	chat.CheckOut: chat.WorktreeMaking, chat.CopyIgnored: chat.WorktreeCopying, chat.RunSetup: chat.WorktreeSettingUp, "": chat.WorktreeSettingUp,
}

// FinishWorktree takes up the making of a chat's worktree where it failed or was
// stopped, as a message does too. With skip it leaves out that step, unless it is
// the checkout. A worktree whose folder is gone is made again from its branch. A
// message that was held back waits again. It does nothing to one that is under way.
func (h *Host) FinishWorktree(ctx context.Context, id chat.ID, skip bool) error {
	record, err := h.recordOf(ctx, id)
	if err == nil && record.Listed && lost(record.Worktree) {
		err = h.oweAgain(ctx, record)
	}
	if err != nil {
		return err
	}
	begin := func(c *conversation) error {
		switch record := c.entry.Record; {
		case !record.Listed:
			return chat.Refuse(chat.ChatClosed, chat.Facts{})
		case c.run == nil && record.Worktree.Unready():
			c.sink.Add(timeline.RequeueUnprepared)
			c.startPreparing(skip && record.Worktree.Owed != chat.CheckOut)
		case record.Worktree != nil && !record.Worktree.Unready(): // another chat may have made it again
			c.record(timeline.RequeueUnprepared)
		}
		return nil
	}
	var ending <-chan struct{}
	err = h.reach(ctx, id, chat.Changing, func(c *conversation) error {
		if c.run != nil && c.run.ending != nil {
			ending = c.run.decided
		}
		return begin(c)
	})
	if err != nil || ending == nil {
		return err
	}
	return h.doAfter(ctx, id, ending, chat.Changing, begin)
}

// preparation is a run that makes a worktree instead of starting an agent. So it
// is stopped, leased and proven gone as an agent is, and no agent runs beside it.
type preparation struct {
	*conversation
	run      *run
	project  string
	worktree chat.Worktree
}

func (c *conversation) startPreparing(skip bool) {
	record := c.entry.Record
	p := &preparation{conversation: c, run: c.newRun(), project: record.Project, worktree: *record.Worktree}
	if skip {
		p.worktree.Owed = nextStep[p.worktree.Owed]
	}
	c.record(p.reached(p.worktree)...)
	c.host.work.Go(func() {
		err := try(p.takeSteps)
		if !errors.Is(err, errUnproven) {
			c.post(func() { p.end(err) })
		}
	})
}

var errUnproven = errors.New("the host closed before the program was proven gone")

// reached stores the step that comes next, and has the open note name it.
func (p *preparation) reached(worktree chat.Worktree) journal.Transition {
	note := agent.Note{Key: progressKey, Cause: chat.Refuse(progressNotes[worktree.Owed], chat.Facts{Name: worktree.Branch}), Passing: true}
	return append(p.run.feed.Transition(note, time.Now()), editRecord(func(record *chat.Record) { record.Worktree = &worktree }))
}

// takeSteps runs beside the lane.
func (p *preparation) takeSteps() error {
	repo, err := p.host.project(p.run.ctx, p.project)
	for worktree := p.worktree; err == nil && worktree.Owed != ""; {
		switch worktree.Owed {
		case chat.CheckOut:
			err = p.checkOut(repo)
		case chat.CopyIgnored:
			err = p.copyIgnored(repo)
		default:
			err = p.setUp()
		}
		if err == nil {
			worktree.Owed = nextStep[worktree.Owed]
			steps := p.reached(worktree)
			p.post(func() { p.record(steps...) })
		}
	}
	return err
}

func (p *preparation) end(err error) {
	r := p.run
	if err == nil {
		ready := chat.Refuse(chat.WorktreeReady, chat.Facts{Name: p.worktree.Branch, Path: p.worktree.Root})
		p.sink.Add(r.feed.Transition(agent.Note{Key: progressKey, Cause: ready}, time.Now())...)
		p.endRun(r, chat.Completed, nil)
	} else if _, waits := timeline.Next(p.open); !waits && r.ending == nil { // else the message carries the cause
		p.sink.Add(timeline.Note(r.feed.Named(chat.RefusalOf(err)), time.Now()))
	}
	p.finish(r, chat.RefusalOf(err))
}

func (p *preparation) checkOut(repo git.Repo) error {
	ctx, w := p.run.ctx, p.worktree
	if err := p.host.write(ctx, p.id, func(tx *journal.Tx) error { // again, if it was removed meanwhile
		tx.ClaimWorktree(journal.OwnWorktree{Root: w.Root, Project: p.project, Base: w.Base})
		return nil
	}); err != nil {
		return err
	}
	if project, branch, _ := git.Linked(w.Root); git.CheckedOut(w.Root) { // by an attempt that was cut short
		if project == p.project && (branch == w.Branch || branch == "") {
			return nil
		}
	} else if err := repo.DropUnfinished(ctx, w.Root); err != nil {
		return err
	}
	command, err := repo.AddCommand(ctx, w.Root, w.Branch, w.Base)
	if err != nil {
		return err
	}
	job, err := p.host.launcher.Run(command)
	if err == nil {
		err = p.follow(job, io.Discard)
	}
	if hook := repo.SkippedHook(ctx); err == nil && hook != "" {
		p.run.emit(agent.Note{Cause: chat.Refuse(chat.HookUntrusted, chat.Facts{Path: hook})})
	}
	return failedAs(chat.WorktreeFailed, w.Branch, err)
}

func (p *preparation) copyIgnored(repo git.Repo) error {
	if _, _, err := findFolder(p.worktree.Root); err != nil {
		return err
	}
	copied, err := repo.CopyIncluded(p.run.ctx, p.worktree.Root)
	if copied.Count > 0 {
		const most = 8
		names := strings.Join(copied.First[:min(most, copied.Count)], ", ")
		if copied.Count > most {
			names += ", …"
		}
		p.run.emit(agent.Note{Cause: chat.Refuse(chat.WorktreeCopied, chat.Facts{Detail: quote.Detail(names)})})
	}
	return err
}

func (p *preparation) setUp() error {
	if _, _, err := findFolder(p.worktree.Root); err != nil {
		return err
	}
	j, err := p.host.storage.journal()
	if err != nil {
		return err
	}
	script, err := j.Setup(p.run.ctx, p.project)
	if script == "" || err != nil {
		return err
	}
	if !p.host.vouchedFor(p.run.ctx, p.project) {
		p.run.emit(agent.Note{Cause: chat.Refuse(chat.SetupUntrusted, chat.Facts{Detail: quote.Detail(script)})})
		return nil
	}
	call := agent.ToolCall{Key: setupKey, State: chat.Running, Tool: chat.Tool{Action: chat.Run, Subject: script}}
	p.run.emit(call)
	environment := p.host.launcher.Environment().With(map[string]string{"ORCA_PROJECT": p.project})
	job, err := p.host.launcher.Run(launch.Shell(environment, p.worktree.Root, script))
	if err == nil {
		err = p.follow(job, setupOutput{p.run})
	}
	if err == nil { // else settling ends the call, as stopped or failed
		call.State = chat.Done
		p.run.emit(call)
	}
	return failedAs(chat.SetupFailed, p.worktree.Branch, err)
}

type setupOutput struct{ run *run }

func (o setupOutput) Write(text []byte) (int, error) {
	o.run.emit(agent.Text{Key: setupKey, Kind: chat.KindTool, Delta: string(text)})
	return len(text), nil
}

// follow returns once a job has ended, or been ended, and is proven gone.
func (p *preparation) follow(job launch.Job, output io.Writer) error {
	p.post(func() { p.record(setLease(job.Lease())) })
	read := make(chan struct{})
	go func() {
		defer close(read)
		_, _ = io.Copy(output, unicode.UTF8.NewDecoder().Reader(job.Stdout())) // the exit says how it went
	}()
	select {
	case <-job.Exited():
	case <-p.run.ctx.Done():
	}
	if !p.prove(p.run, job) {
		return errUnproven
	}
	p.drain(p.run, read)
	if job.Succeeded() {
		return nil
	}
	return errors.New(job.Farewell())
}

func failedAs(reason chat.Reason, branch string, err error) error {
	if err == nil || errors.Is(err, errUnproven) {
		return err
	}
	return chat.Refuse(reason, chat.Facts{Name: branch, Detail: quote.Detail(err.Error())})
}
