package journal

import (
	"fmt"
	"runtime"
	"testing"

	"orca/chat"
)

// pagesRead counts what work has SQLite read on this thread, to the nearest page.
func pagesRead(t *testing.T, work func()) int {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	read := func() (bytes int) {
		_, err := fmt.Sscanf(string(contents(t, "/proc/thread-self/io")), "rchar: %d", &bytes)
		must(t, err)
		return bytes
	}
	before := read()
	work()
	return (read() - before) / pageSize
}

func TestOpeningAChatReadsNoMoreOfALongHistory(t *testing.T) {
	toOpen := func(items int) int {
		j := openAt(t, closedJournal(t, func(j *Journal) {
			write(t, j, func(tx *Tx) {
				tx.history.exec(`WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<?)
					INSERT INTO rows (chat, sequence, position, op, open, body) SELECT ?, i, i, 'item', 0, ? FROM n`,
					items, tx.history.number, encode(reply(chat.Done, numberedWords("word", 30))))
				tx.history.point.Sequence, tx.wrote = int64(items), true
			})
		}))
		return pagesRead(t, func() {
			if got := len(readPage(t, j, chat.Range{At: chat.End, Before: 60}).Page.Items); got != 60 {
				t.Errorf("the page has %d items", got)
			}
		})
	}
	const deeperTrees = 6
	if short, long := toOpen(100), toOpen(20_000); short == 0 || long > short+deeperTrees {
		t.Errorf("100 items take %d pages to open, and 20,000 take %d", short, long)
	}
}
