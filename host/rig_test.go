package host

import (
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"pgregory.net/rapid"

	"orca/chat"
	"orca/journal"
)

// rig is a host on a real journal, whose agents and failures a test steers.
// It runs on synctest's clock, and each call returns once all is quiet.
type rig struct {
	tester
	front
	profile, folder string
	puppets         *puppets
	awake           lamp
	// failWrite is asked before each commit.
	failWrite atomic.Pointer[func() bool]
}

// tester is what a test and a property have in common.
type tester interface {
	rapid.TB
	Context() context.Context
}

func story(t *testing.T, tell func(*rig)) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) { withRig(t, t.TempDir(), tell) })
}

func withRig(t tester, dir string, tell func(*rig)) {
	r := &rig{tester: t, profile: dir, folder: filepath.Join(dir, "project"), puppets: newPuppets()}
	r.must(os.Mkdir(r.folder, 0o700))
	logbook.take()
	r.launch()
	defer func() {
		if r.Failed() {
			r.Log(logbook.take())
		}
		r.puppets.releaseAll()
		defer r.hangUp()
		r.must(r.Close())
	}()
	tell(r)
}

func (r *rig) launch() {
	r.face(open(r.profile, r.seams(), nil))
	synctest.Wait()
}

func (r *rig) seams() seams {
	return seams{launcher: r.puppets, awake: &r.awake, write: func(j *journal.Journal, id chat.ID, transitions ...journal.Transition) error {
		if fail := r.failWrite.Load(); fail != nil && (*fail)() {
			return chat.Refuse(chat.CannotSave, chat.Facts{Detail: "disk full"})
		}
		return j.Write(id, transitions...)
	}}
}

// lamp shows whether the machine is being kept awake.
type lamp struct{ on, ever atomic.Bool }

func (l *lamp) Set(on bool) {
	l.on.Store(on)
	l.ever.CompareAndSwap(false, on)
}

func (l *lamp) Close() { l.Set(false) }

func (r *rig) failWrites(fail bool) { r.failWrite.Store(new(func() bool { return fail })) }

func (r *rig) restart() {
	r.Helper()
	r.must(r.Close())
	r.launch()
}

// crash leaves the journal as it is at this moment and the processes alive,
// calls meanwhile, and starts another host.
func (r *rig) crash(meanwhile func()) {
	r.Helper()
	synctest.Wait()
	r.failWrites(true)
	r.puppets.orphanAll()
	r.must(r.Close())
	r.failWrites(false)
	meanwhile()
	r.launch()
}

func (r *rig) must(err error) {
	r.Helper()
	if err != nil {
		r.Fatal(err)
	}
	synctest.Wait()
}

func (r *rig) wantRefusal(err error, reason chat.Reason) {
	r.Helper()
	if refusal, ok := errors.AsType[*chat.Refusal](err); !ok || refusal.Reason != reason {
		r.Fatalf("got %v, want the refusal %s", err, reason)
	}
	synctest.Wait()
}

func (r *rig) pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func (r *rig) list() chat.Statuses {
	r.Helper()
	list, err := r.WatchStatuses().Next(r.Context())
	r.must(err)
	return list
}

func (r *rig) wantProcesses(started, alive int) {
	r.Helper()
	if gotStarted, gotAlive := r.puppets.count(); gotStarted != started || gotAlive != alive {
		r.Fatalf("%d processes started and %d alive, want %d and %d", gotStarted, gotAlive, started, alive)
	}
}

// wantTrouble checks what the list says of storage; "" is nothing.
func (r *rig) wantTrouble(want chat.Reason) {
	r.Helper()
	var got chat.Reason
	if trouble := r.list().Trouble; trouble != nil {
		got = trouble.Reason
	}
	if got != want {
		r.Fatalf("the trouble is %q, want %q", got, want)
	}
}

func (r *rig) wantNoneInMemory() {
	r.Helper()
	if got := len(r.inUse()); got != 0 {
		r.Fatalf("%d chats are in memory", got)
	}
}

// file reads a file of the profile.
func (r *rig) file(name string) string {
	r.Helper()
	data, err := os.ReadFile(filepath.Join(r.profile, name))
	r.must(err)
	return string(data)
}

func (r *rig) writeFile(name, content string) {
	r.Helper()
	r.must(os.WriteFile(filepath.Join(r.profile, name), []byte(content), 0o600))
}

// tamper runs SQL on the journal as another program would.
func (r *rig) tamper(query string) {
	r.Helper()
	db, err := sql.Open("sqlite3", filepath.Join(r.profile, journal.FileName))
	r.must(err)
	_, err = db.Exec(query)
	r.must(errors.Join(err, db.Close()))
}

// wantUnchanged checks that these files of the profile are the same after act.
func (r *rig) wantUnchanged(act func(), names ...string) {
	r.Helper()
	before := map[string]string{}
	for _, name := range names {
		before[name] = r.file(name)
	}
	act()
	for _, name := range names {
		if r.file(name) != before[name] {
			r.Fatalf("%s was changed", name)
		}
	}
}
