package torture

import (
	"database/sql"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"orca/chat"
	"orca/internal/chatfile"
	"orca/internal/testrig/headless"
	"orca/journal"
)

// The host's own tests kill an import at exact steps. This one kills `orca serve`
// again and again in one profile, so that it also dies while it clears up.
func TestImportIsWholeOrAbsentAfterEachKill(t *testing.T) {
	const items = 6000
	w := newWorld(t, 0)
	path := filepath.Join(w.Root, "chat.json")
	file, err := os.Create(path)
	w.must(err)
	defer file.Close()
	out := chatfile.NewWriter(file, chatfile.Head{Record: json.RawMessage(`{"id":"long","listed":true}`)})
	for i := range items {
		w.must(out.Item(fmt.Appendf(nil, `{"kind":"reply","state":"completed","text":"walrus %d"}`, i)))
	}
	w.must(out.Close())

	for _, rows := range []int{0, 1, items / 2, items} {
		before := w.count("SELECT coalesce(max(number), 0) FROM chats")
		begun, err := w.Client.Import(t.Context(), path, "")
		w.must(err)
		copied := fmt.Sprintf("SELECT count(*) FROM chats WHERE id='long' OR number>%d AND sequence>=%d", before, rows)
		for deadline := time.Now().Add(headless.Patience); w.count(copied) == 0; time.Sleep(time.Millisecond) {
			if time.Now().After(deadline) {
				t.Fatalf("%+v never had %d rows", begun, rows)
			}
		}
		w.Kill()
		w.Serve()
		list, err := w.Client.List(t.Context(), true)
		w.must(err)
		results, err := w.Client.Search(t.Context(), chat.Query{Text: "walrus"})
		w.must(err)
		whole := w.count("SELECT count(*) FROM rows JOIN chats ON number=chat WHERE id='long'") == items
		if t.Logf("killed at %d rows: whole is %t", rows, whole); len(list) > 1 || whole != (len(list) == 1) || whole != (len(results.Hits) > 0) {
			t.Fatalf("killed at %d rows: whole is %t, with %d listed and %d hits", rows, whole, len(list), len(results.Hits))
		}
	}
	w.Do("import", path)
	w.Await("one copy and no remains", func() bool {
		return w.count("SELECT count(*) FROM chats") == 1 && w.count("SELECT count(*) FROM rows") == items
	})
	if left, _ := os.ReadDir(filepath.Join(w.Profile, "importing")); len(left) > 0 {
		t.Errorf("the imports left %v", left)
	}
}

func (w *world) count(query string) (n int) {
	w.t.Helper()
	db, err := sql.Open("sqlite3", "file:"+filepath.Join(w.Profile, journal.FileName)+"?mode=ro")
	w.must(err)
	defer db.Close()
	w.must(db.QueryRow(query).Scan(&n))
	return n
}
