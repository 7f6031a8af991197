package journal

import (
	"cmp"
	"database/sql"
	"errors"
	"fmt"
	"runtime/debug"
	"time"

	"orca/chat"
)

// Step is one change to a chat, made whole or not at all. It may be run again
// after a failed commit, so it decides from what it reads through the Tx.
type Step func(*Tx) error

// Transition is steps that no other write comes between. A step that fails
// ends it: the earlier steps stay, and the later ones don't run.
type Transition []Step

// Write applies the transitions to a chat in order, and returns once they are
// on the disk. If storage failed, nothing was written and [Unsaved] holds for
// the error. Any other error is that of the first step that failed.
func (j *Journal) Write(id chat.ID, transitions ...Transition) error {
	var fault error
	err := j.write(func(s *session) (changed chat.ID) {
		for _, transition := range transitions {
			for _, step := range transition {
				wrote, err := runStep(s, id, step)
				if wrote {
					changed = id
				}
				if err != nil {
					if fault == nil {
						fault = err
					}
					break
				}
			}
		}
		return changed
	})
	if err != nil {
		return err
	}
	return fault
}

// Unsaved reports whether a write failed through storage, and so wrote
// nothing and may work when tried again.
func Unsaved(err error) bool {
	refusal, ok := errors.AsType[*chat.Refusal](err)
	return ok && refusal.Code == chat.CodeStorage
}

// Probe is a step that changes nothing and still writes to the disk. A commit
// with nothing to write would succeed on a disk that is full.
func Probe(tx *Tx) error {
	tx.history.exec(fmt.Sprintf("PRAGMA application_id=%d", applicationID))
	return nil
}

// runStep reports whether the step changed the history, and its own fault.
// A failure of storage stays in the session.
func runStep(s *session, id chat.ID, step Step) (wrote bool, fault error) {
	s.exec("SAVEPOINT step")
	tx := &Tx{}
	if tx.history, fault = findHistory(s, id); fault == nil {
		fault = guarded(step, tx)
		tx.finish()
	}
	fault = cmp.Or(s.takeFault(), fault)
	if fault != nil {
		s.exec("ROLLBACK TO step")
	}
	s.exec("RELEASE step")
	return fault == nil && tx.wrote, fault
}

// guarded keeps one chat's bug from ending the writer that all chats share.
func guarded(step Step, tx *Tx) (fault error) {
	defer func() {
		if cause := recover(); cause != nil {
			fault = fmt.Errorf("step panicked: %v\n%s", cause, debug.Stack())
		}
	}()
	return step(tx)
}

// job is one caller's share of a transaction. Its run returns the chat whose
// history it changed, if any.
type job struct {
	run  func(*session) chat.ID
	done chan error
}

func (j *Journal) write(run func(*session) chat.ID) error {
	if j.frozen != nil {
		return j.frozen
	}
	return j.submit(j.writer.jobs, run)
}

func (j *Journal) submit(queue chan<- job, run func(*session) chat.ID) error {
	next := job{run: run, done: make(chan error, 1)}
	select {
	case queue <- next:
		return j.refusal(<-next.done, chat.CannotSave)
	case <-j.writer.stopped:
		return chat.Refuse(chat.JournalUnavailable, chat.Facts{Path: j.path})
	}
}

const (
	idleBeforeVacuum = 2 * time.Second
	vacuumPause      = 10 * time.Millisecond
	vacuumPages      = 128
)

// writer is the one goroutine that writes.
type writer struct {
	db       *sql.DB
	announce func(chat.ID)
	jobs     chan job
	chores   chan job
	wrote    chan struct{} // holds a token once jobs have been committed
	stop     chan struct{}
	stopped  chan struct{}
}

func startWriter(db *sql.DB, announce func(chat.ID)) *writer {
	w := &writer{
		db: db, announce: announce, jobs: make(chan job), chores: make(chan job),
		wrote: make(chan struct{}, 1), stop: make(chan struct{}), stopped: make(chan struct{}),
	}
	go w.run()
	return w
}

func (w *writer) close() error {
	close(w.stop)
	<-w.stopped
	return w.db.Close()
}

func (w *writer) run() {
	defer close(w.stopped)
	idle := time.NewTimer(idleBeforeVacuum)
	defer idle.Stop()
	for {
		select {
		case first := <-w.jobs:
			w.commitJobs(first)
			idle.Reset(idleBeforeVacuum)
		case alone := <-w.chores:
			w.commit([]job{alone})
			select { // ahead of the next chore, so that a write waits for one at most
			case first := <-w.jobs:
				w.commitJobs(first)
			default:
			}
			idle.Reset(idleBeforeVacuum)
		case <-idle.C:
			if w.vacuumStep() {
				idle.Reset(vacuumPause)
			}
		case <-w.stop:
			return
		}
	}
}

func (w *writer) commitJobs(first job) {
	w.commit(w.gather(first))
	select {
	case w.wrote <- struct{}{}:
	default:
	}
}

// gather adds every job that is waiting, so that all share one fsync.
func (w *writer) gather(first job) []job {
	jobs := []job{first}
	for {
		select {
		case next := <-w.jobs:
			jobs = append(jobs, next)
		default:
			return jobs
		}
	}
}

func (w *writer) commit(jobs []job) {
	changed := make([][]chat.ID, len(jobs))
	err := w.use(func(s *session) {
		s.exec("BEGIN IMMEDIATE")
		for i, next := range jobs {
			own := next.run(s)
			changed[i], s.posted = append(s.posted, own), nil
		}
		s.exec("COMMIT")
	})
	for i, next := range jobs {
		if err == nil {
			for _, id := range changed[i] {
				w.announce(id)
			}
		}
		next.done <- err
	}
}

// vacuumStep gives a few free pages back to the disk and reports whether it
// did. A failure only leaves them for the next idle spell.
func (w *writer) vacuumStep() bool {
	free := 0
	err := w.use(func(s *session) {
		s.get([]any{&free}, "PRAGMA freelist_count")
		if free < vacuumPages {
			return
		}
		// The pragma frees one page for each row that is read from it.
		for range s.each(nil, fmt.Sprintf("PRAGMA incremental_vacuum(%d)", vacuumPages)) {
			continue
		}
		if free < 2*vacuumPages {
			s.exec("PRAGMA wal_checkpoint(PASSIVE)") // the file shrinks only now
		}
	})
	return err == nil && free >= vacuumPages
}

func (w *writer) use(work func(*session)) error { return use(w.db, work) }
