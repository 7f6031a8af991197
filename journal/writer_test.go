package journal

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/mattn/go-sqlite3"

	"orca/chat"
)

// onCommit has SQLite ask before each commit whether to fail it.
func onCommit(t failer, j *Journal, fail func() bool) {
	t.Helper()
	j.stopKeeper() // whose commits are not the test's
	must(t, j.writer.use(func(s *session) {
		s.err = s.conn.Raw(func(raw any) error {
			raw.(*sqlite3.SQLiteConn).RegisterCommitHook(func() int {
				if fail() {
					return 1
				}
				return 0
			})
			return nil
		})
	}))
}

// limitPages makes SQLite report a full disk past that many pages.
func limitPages(t failer, j *Journal, pages int) {
	t.Helper()
	must(t, j.writer.use(func(s *session) { s.get([]any{new(int)}, fmt.Sprintf("PRAGMA max_page_count=%d", pages)) }))
}

func add(text string) Step { return step(func(tx *Tx) { tx.Add("", reply(chat.Done, text)) }) }

func TestFailingStepEndsOnlyItsTransition(t *testing.T) {
	for name, fail := range map[string]func(*Tx) error{
		"error":         func(*Tx) error { return errors.New("no") },
		"panic":         func(*Tx) error { panic("no") },
		"duplicate key": step(func(tx *Tx) { tx.Add("key", reply(chat.Done, "twin")) }),
	} {
		t.Run(name, func(t *testing.T) {
			j := openWithChat(t)
			faulty := func(tx *Tx) error {
				tx.Add("key", reply(chat.Done, "undone"))
				return fail(tx)
			}
			err := j.Write(testChat, Transition{add("earlier"), faulty, add("later")}, Transition{add("next")})
			if err == nil || Unsaved(err) {
				t.Errorf("got %v, want the step's fault", err)
			}
			if got := texts(t, j); got != "earlier next" {
				t.Errorf("the history is %q", got)
			}
		})
	}
}

func TestFullDiskWritesNothingAndClearsByItself(t *testing.T) {
	j := openWithChat(t)
	changed := j.Changed(testChat)
	both := Transition{add("small"), add(strings.Repeat("x", 1<<20))}
	limitPages(t, j, 1)
	if err := j.Write(testChat, both); !Unsaved(err) || texts(t, j) != "" {
		t.Fatalf("got %v and %d bytes", err, len(texts(t, j)))
	}
	select {
	case <-changed:
		t.Fatal("a failed write was announced")
	default:
	}

	limitPages(t, j, 1<<30)
	must(t, j.Write(testChat, both))
	<-changed
}

func TestWaitingWritesShareACommit(t *testing.T) {
	const writers = 20
	j := openWithChat(t)
	commits := 0
	onCommit(t, j, func() bool {
		commits++
		return false
	})
	// A buffer lets the test queue them all before the writer looks.
	waiting := &writer{jobs: make(chan job, writers)}
	var all sync.WaitGroup
	for range writers {
		done := make(chan error, 1)
		waiting.jobs <- job{done: done, run: func(s *session) chat.ID {
			_, _ = runStep(s, testChat, add("x"))
			return testChat
		}}
		all.Go(func() {
			if err := <-done; err != nil {
				t.Error(err)
			}
		})
	}
	j.writer.commit(waiting.gather(<-waiting.jobs))
	all.Wait()
	if got := strings.Count(texts(t, j), "x"); got != writers || commits != 1 {
		t.Errorf("%d writes took %d commits", got, commits)
	}
}

func pages(t *testing.T, j *Journal) (count int) {
	t.Helper()
	must(t, j.writer.use(func(s *session) { s.get([]any{&count}, "PRAGMA page_count") }))
	return count
}

func TestStreamedReplyCostsItsContentAndIsGivenBack(t *testing.T) {
	const pieces = 20000
	piece := strings.Repeat("x", 52)
	j := openWithChat(t)
	empty := pages(t, j)
	shrunk := func() int {
		for j.writer.vacuumStep() {
			continue
		}
		return (pages(t, j) - empty) * pageSize
	}
	write(t, j, func(tx *Tx) {
		position := tx.Add("", reply(chat.Running, ""))
		for range pieces {
			tx.Append(position, piece)
		}
		item, _ := tx.Item(position)
		item.State = chat.Done
		tx.Revise(item)
	})
	const slack = (vacuumPages + 8) * pageSize
	if size := shrunk(); size > pieces*len(piece)+slack {
		t.Errorf("%d bytes of text take %d", pieces*len(piece), size)
	}
	must(t, j.Delete(testChat))
	if size := shrunk(); size > slack {
		t.Errorf("%d bytes are left after the delete", size)
	}
}
