package host

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/uuid"
	"pgregory.net/rapid"

	"orca/chat"
	"orca/journal"
)

// rig is a host on a real journal, whose agents and failures a test steers.
// It runs on synctest's clock, and each call returns once all is quiet.
type rig struct {
	tester
	*Host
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
		r.must(r.Close())
	}()
	tell(r)
}

func (r *rig) launch() {
	r.Host = open(r.profile, r.seams(), nil)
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

// talk is one chat of a rig.
type talk struct {
	*rig
	id chat.ID
}

func (r *rig) newChat() talk {
	r.Helper()
	record, err := r.Create(r.Context(), puppetAgent, r.folder)
	r.must(err)
	return talk{r, record.ID}
}

// workingChat has sent "first", which its agent has accepted.
func (r *rig) workingChat() talk {
	r.Helper()
	c := r.newChat()
	c.send("first")
	c.agent().begin()
	return c
}

func (c talk) agent() *puppet { return c.puppets.last() }

func (c talk) send(text string) {
	c.Helper()
	c.must(c.Send(c.Context(), c.id, uuid.NewString(), text))
}

func (c talk) stop() {
	c.Helper()
	c.must(c.Stop(c.Context(), c.id))
}

func (c talk) items() []chat.Item {
	c.Helper()
	items, err := readAll(c.Context(), c.Host, c.id)
	c.must(err)
	return items
}

func readAll(ctx context.Context, h *Host, id chat.ID) ([]chat.Item, error) {
	update, err := h.Watch(id, chat.Range{At: chat.End, Before: 10000}).Next(ctx)
	if err != nil {
		return nil, err
	}
	return update.Page.Items, nil
}

func (c talk) last(kind chat.Kind) chat.Item {
	c.Helper()
	for _, item := range slices.Backward(c.items()) {
		if item.Kind == kind {
			return item
		}
	}
	c.Fatalf("no %s in the history", kind)
	return chat.Item{}
}

// wantHistory compares the history with one line for each item.
func (c talk) wantHistory(want ...string) {
	c.Helper()
	var got []string
	for _, item := range c.items() {
		got = append(got, describe(item))
	}
	if !slices.Equal(got, want) {
		c.Fatalf("the history is\n\t%s\nwant\n\t%s", strings.Join(got, "\n\t"), strings.Join(want, "\n\t"))
	}
}

func describe(item chat.Item) string {
	line := fmt.Sprintf("%s %s", item.Kind, item.State)
	if item.Kind == chat.KindTurn && !item.Open() {
		line = "turn " + string(item.Turn.Verdict)
	}
	if item.Text != "" {
		line += ": " + item.Text
	}
	if item.Cause != nil {
		line += " (" + string(item.Cause.Reason) + ")"
	}
	return line
}

func (c talk) summary() chat.Summary {
	c.Helper()
	for _, summary := range c.list().Changed {
		if summary.ID == c.id {
			return summary
		}
	}
	c.Fatal("the chat is not listed")
	return chat.Summary{}
}

func (c talk) wantStatus(status chat.Status, verdict chat.Verdict) {
	c.Helper()
	if got := c.summary(); got.Status != status || got.Verdict != verdict {
		c.Fatalf("the chat is %q, last %q; want %q, last %q", got.Status, got.Verdict, status, verdict)
	}
}

func (r *rig) wantProcesses(started, alive int) {
	r.Helper()
	if gotStarted, gotAlive := r.puppets.count(); gotStarted != started || gotAlive != alive {
		r.Fatalf("%d processes started and %d alive, want %d and %d", gotStarted, gotAlive, started, alive)
	}
}

func (c talk) wantHeard(want ...string) {
	c.Helper()
	if got := c.agent().heard(); !slices.Equal(got, want) {
		c.Fatalf("the agent heard %q, want %q", got, want)
	}
}

func (c talk) queue() chat.Queue {
	c.Helper()
	update, err := c.Watch(c.id, latest).Next(c.Context())
	c.must(err)
	return *update.Queue
}

// The states of a queue, for wantQueue.
const flowing, paused = false, true

func (c talk) wantQueue(isPaused bool, want ...string) {
	c.Helper()
	queue := c.queue()
	var got []string
	for _, followUp := range queue.FollowUps {
		got = append(got, followUp.Text)
	}
	if !slices.Equal(got, want) || queue.Paused != isPaused {
		c.Fatalf("the queue is %q, paused %t; want %q, paused %t", got, queue.Paused, want, isPaused)
	}
}
