package torture

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"orca/chat"
)

// Each rule is broken for real, behind Orca's back, in a world that has just passed.
func TestEveryCheckCanFail(t *testing.T) {
	for _, test := range []struct {
		rule  string
		spoil func(*world)
	}{
		{"lost send", tamper(`DELETE FROM rows WHERE CAST(body AS TEXT) LIKE '%"kind":"message"%'`)},
		{"lost item", tamper(`DELETE FROM rows WHERE CAST(body AS TEXT) LIKE '%"kind":"reply"%'`)},
		{"lost item", rewrite("picked", "pi")},
		{"lost answer", rewrite(`"answered"`, `"cancelled"`)},
		{"false state", rewrite(`"accepted"`, `"not_sent"`)},
		{"integrity", tamper(`PRAGMA writable_schema=ON; UPDATE sqlite_schema SET sql = replace(sql, 'position, sequence', 'sequence, position')`)},
		{"delivered twice", func(w *world) {
			for _, text := range w.users[0].acknowledged {
				w.Do("chat", "send", string(w.users[0].id), text)
				w.Run("chat", "wait", string(w.users[0].id))
				break
			}
			w.restart()
		}},
		{"false status", func(w *world) { w.Do("chat", "send", string(w.users[0].id), "hang") }},
		{"doubled agent", func(w *world) {
			w.Do("chat", "send", string(w.users[0].id), "say first", "--wait")
			twin := w.Do("chat", "new", "--agent", "actor")
			w.exec(`UPDATE chats SET record = CAST(json_set(CAST(record AS TEXT), '$.session',
				(SELECT json_extract(CAST(record AS TEXT), '$.session') FROM chats WHERE number = 1)) AS BLOB)`)
			w.Do("chat", "send", twin, "say second", "--wait")
			w.restart()
		}},
		{"survivor", func(w *world) {
			stray := exec.CommandContext(w.t.Context(), "sleep", "600")
			stray.Dir = filepath.Join(w.Root, "deeper")
			w.must(os.Mkdir(stray.Dir, 0o700))
			w.must(stray.Start())
			w.t.Cleanup(func() { _ = stray.Wait() })
		}},
	} {
		t.Run(test.rule, func(t *testing.T) {
			w := passedWorld(t)
			test.spoil(w)
			w.patience = 0
			if broken := w.check(); !slices.ContainsFunc(broken, func(finding string) bool { return strings.HasPrefix(finding, test.rule+":") }) {
				t.Errorf("found only %q", broken)
			}
		})
	}
}

// passedWorld has one chat with a message, a reply and an answered card.
func passedWorld(t *testing.T) *world {
	w := newWorld(t, 1)
	u := w.users[0]
	w.must(u.send(t.Context(), u.message("ask ls")))
	w.Run("chat", "wait", string(u.id))
	history, err := w.history(u.id)
	w.must(err)
	u.answered = []chat.Position{history.Open()[len(history.Open())-1].Position}
	w.Do("chat", "answer", string(u.id), "allow")
	w.Do("chat", "wait", string(u.id))
	w.restart()
	if broken := w.check(); broken != nil {
		t.Fatalf("before any sabotage: %q", broken)
	}
	return w
}

func (w *world) restart() {
	w.Quit()
	w.Serve()
}

func (w *world) exec(statements string, args ...any) {
	db := w.openJournal("rw")
	defer db.Close()
	_, err := db.Exec(statements, args...)
	w.must(err)
}

func tamper(statements string, args ...any) func(*world) {
	return func(w *world) {
		w.Quit()
		w.exec(statements, args...)
		w.Serve()
	}
}

func rewrite(before, after string) func(*world) {
	return tamper(`UPDATE rows SET body = CAST(replace(CAST(body AS TEXT), ?, ?) AS BLOB)`, before, after)
}
