package journal

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"orca/chat"
	"orca/internal/match"
)

// untended returns a journal whose index moves only when the test says so.
func untended(t testing.TB, shard int) *Journal {
	usual := shardBytes
	t.Cleanup(func() { shardBytes = usual })
	shardBytes = shard
	j := openWithChat(t)
	j.stopKeeper()
	return j
}

func snippets(t testing.TB, j *Journal, text string) (found []string) {
	t.Helper()
	results, err := j.Search(t.Context(), chat.Query{Text: text})
	must(t, err)
	for _, hit := range results.Hits {
		found = append(found, hit.Snippet)
	}
	return found
}

func wantSnippets(t *testing.T, j *Journal, text string, want ...string) {
	t.Helper()
	if got := snippets(t, j, text); !slices.Equal(got, want) {
		t.Errorf("%q finds %q, want %q", text, got, want)
	}
}

func count(t failer, j *Journal, query string) (n int) {
	t.Helper()
	must(t, use(j.readers, func(s *session) { s.get([]any{&n}, query) }))
	return n
}

func TestEveryKindIsFoundBeforeAndAfterItIsIndexed(t *testing.T) {
	j := untended(t, shardBytes)
	write(t, j, func(tx *Tx) {
		tx.EditRecord(func(record *chat.Record) { record.Name = "Needle in a name" })
		for _, item := range []chat.Item{
			{Kind: chat.KindMessage, State: chat.Accepted, Text: `needle "OR" message*`},
			{Kind: chat.KindReasoning, State: chat.Done, Text: "needle 理由を考える"},
			{Kind: chat.KindTool, State: chat.Done, Tool: &chat.Tool{Action: chat.Run, Subject: "grep -r needle"}, Text: "a != b"},
			{Kind: chat.KindTool, State: chat.Done, Tool: &chat.Tool{Changes: []chat.Change{{Path: "a/b.go", Patch: "@@\n+findNeedle()"}}}},
			{Kind: chat.KindQuestion, State: chat.Pending, Card: &chat.Card{Questions: []chat.Question{{Text: "Which needle?"}}}},
		} {
			tx.Add("", item)
		}
		running := tx.Add("", reply(chat.Running, "a nee"))
		tx.Append(running, "dle streams")
	})
	for range 2 {
		wantSnippets(t, j, "NEEDLE", "Needle in a name", "a needle streams", "Which needle?", "+findNeedle()", "grep -r needle", "needle 理由を考える", `needle "OR" message*`)
		wantSnippets(t, j, "理由", "needle 理由を考える")
		wantSnippets(t, j, "!=", "a != b")
		wantSnippets(t, j, `"or" message*`, `needle "OR" message*`)
		for _, syntax := range []string{"", " ", "\x00", "grep OR message", "grep NEAR needle", "needle -grep", "nee*", `"needle`, "terms:needle", "^needle", "(needle", "'", "%"} {
			wantSnippets(t, j, syntax)
		}
		must(t, j.tend(t.Context()))
	}
	if n := count(t, j, "SELECT held FROM shards"); n != 4 {
		t.Errorf("%d items are indexed, want the 4 that are finished", n)
	}
	results, err := j.Search(t.Context(), chat.Query{Text: "needle", Limit: 2})
	if err != nil || len(results.Hits) != 2 || !results.More || !slices.Equal(results.Hits[1].Matches, []chat.Span{{From: 2, To: 8}}) {
		t.Errorf("got %+v, %v", results, err)
	}
	_, err = j.Search(t.Context(), chat.Query{Text: strings.Repeat("x", chat.MaxQuery+1)})
	wantReason(t, err, chat.QueryTooLong)
}

func numberedWords(prefix string, n int) string {
	var text []byte
	for i := range n {
		text = fmt.Appendf(text, "%s%d\n", prefix, i)
	}
	return string(text)
}

func TestLongOutputIsIndexedUpToItsBoundAndFoundInFull(t *testing.T) {
	if testing.Short() {
		t.Skip("it indexes a megabyte")
	}
	j := untended(t, shardBytes)
	filler := strings.Repeat("................................ ", indexedBytes/2/32)
	output := numberedWords("line", 6000) + "inside\n" + filler + "\nbeyond\n" + filler + "\nlast"
	write(t, j, func(tx *Tx) { tx.Add("", chat.Item{Kind: chat.KindTool, State: chat.Done, Text: output}) })
	must(t, j.tend(t.Context()))
	for text, want := range map[string]int{"line1 line2999 line5999 inside last": 1, "beyond": 0} {
		if got := snippets(t, j, text); len(got) != want {
			t.Errorf("%q finds %q", text, got)
		}
	}
	if found, err := j.Find(t.Context(), testChat, "eyon", 0); err != nil || len(found) != 1 {
		t.Errorf("found %v, %v", found, err)
	}
}

const secretBlocks = "SELECT count(*) FROM words WHERE instr(block, CAST('secret' AS BLOB))"

func TestDeleteThatWasCutShortHidesTheChatAndIsFinishedLater(t *testing.T) {
	if testing.Short() {
		t.Skip("it stores and recovers a thousand items")
	}
	j := untended(t, 4<<10)
	fill(t, j, 2*purgeRows+1, func(i int) string { return fmt.Sprint("secret", i) })
	must(t, j.Create(chat.Record{ID: "other"}))
	must(t, j.Write("other", Transition{add("kept")}))
	must(t, j.tend(t.Context()))
	commits := 0
	onCommit(t, j, func() bool {
		commits++
		return commits == 2
	})
	must(t, j.Delete(testChat))
	wantSnippets(t, j, "secret")
	if count(t, j, "SELECT count(*) FROM rows") < purgeRows {
		t.Fatal("the delete was not cut short")
	}

	must(t, j.writer.use(func(s *session) { s.get([]any{new(int), new(int), new(int)}, "PRAGMA wal_checkpoint(TRUNCATE)") }))
	damaged := contents(t, j.path)
	clear(damaged[:16])
	path := filepath.Join(t.TempDir(), FileName)
	if recovered, _ := salvage(t, path, damaged); recovered.Chats != 1 {
		t.Errorf("recovery brings back %+v", recovered)
	}
	salvaged := openAt(t, path)
	salvaged.stopKeeper()
	must(t, salvaged.tend(t.Context()))
	wantSnippets(t, salvaged, "kept", "kept")

	must(t, j.tend(t.Context()))
	wantSnippets(t, j, "kept", "kept")
	for query, want := range map[string]int{
		"SELECT count(*) FROM rows": 1, "SELECT count(*) FROM documents": 1, "SELECT count(*) FROM deleted": 0,
		"SELECT count(*) FROM words": 1, secretBlocks: 0,
	} {
		if got := count(t, j, query); got != want {
			t.Errorf("%s: %d", query, got)
		}
	}
}

func TestDeletedWordsLeaveAShardThatHasGrownSince(t *testing.T) {
	j := untended(t, shardBytes)
	must(t, j.Write(testChat, Transition{add("secret")}))
	must(t, j.tend(t.Context()))
	must(t, j.Delete(testChat))
	must(t, j.Create(chat.Record{ID: testChat}))
	fill(t, j, 20, func(int) string { return "kept" })
	must(t, j.tend(t.Context()))
	if n := count(t, j, secretBlocks); n != 0 {
		t.Errorf("%d blocks still hold the word", n)
	}
}

func TestForkThatWasCutShortHasNoHits(t *testing.T) {
	j := openWithChat(t)
	must(t, j.Write(testChat, Transition{add("needle")}))
	must(t, j.Create(chat.Record{ID: "fork"}))
	must(t, j.Copy(testChat, "fork", 1, chat.End))
	wantSnippets(t, j, "needle", "needle")
}

func TestFindCountsACallAndItsApprovalOnce(t *testing.T) {
	j := openWithChat(t)
	run := &chat.Tool{Action: chat.Run, Subject: "make test"}
	write(t, j, func(tx *Tx) {
		tx.Add("", chat.Item{Kind: chat.KindApproval, State: chat.Answered, Tool: run, Card: &chat.Card{Answer: &chat.Answer{}}})
		tx.Add("", chat.Item{Kind: chat.KindTool, State: chat.Done, Tool: run, Text: "the latest TÉST"})
		tx.Add("", chat.Item{Kind: chat.KindApproval, State: chat.Pending, Tool: run})
		tx.Append(tx.Add("", reply(chat.Running, "te")), "sting")
	})
	for from, want := range map[chat.Position][]chat.Occurrences{0: {{Position: 2, Count: 3}, {Position: 4, Count: 1}}, 3: {{Position: 4, Count: 1}}} {
		if got, err := j.Find(t.Context(), testChat, "test", from); err != nil || !slices.Equal(got, want) {
			t.Errorf("from %d: %v, %v", from, got, err)
		}
	}
}

// library changes some chats at random.
type library struct {
	j     *Journal
	chats []chat.ID
	made  int
}

var phrases = rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
	"retry", "Backoff", "max_", "pkg.", "Été", "日本", "語", "한국", "*", `"`, "OR", "-", " ", " ", " ",
}), 1, 6), func(parts []string) string { return strings.Join(parts, "") })

func (l *library) newID() chat.ID {
	l.made++
	l.chats = append(l.chats, chat.ID(fmt.Sprint("chat", l.made)))
	return l.chats[len(l.chats)-1]
}

func (l *library) pick(t *rapid.T) chat.ID {
	if len(l.chats) == 0 {
		must(t, l.j.Create(chat.Record{ID: l.newID()}))
	}
	return rapid.SampledFrom(l.chats).Draw(t, "chat")
}

func (l *library) edit(t *rapid.T) {
	var steps Transition
	for _, e := range rapid.SliceOfN(edits, 1, 5).Draw(t, "edits") {
		e.Text = phrases.Draw(t, "text")
		steps = append(steps, func(tx *Tx) error {
			_, err := e.apply(tx, tx.Page(everything).Items)
			return err
		})
	}
	if err := l.j.Write(l.pick(t), steps); Unsaved(err) {
		t.Fatal(err)
	}
}

func (l *library) reshape(t *rapid.T) {
	switch id := l.pick(t); rapid.SampledFrom([]string{"fork", "clear", "delete", "delete"}).Draw(t, "how") {
	case "fork":
		entry, err := l.j.Entry(context.Background(), id)
		must(t, err)
		fork := l.newID()
		must(t, l.j.Create(chat.Record{ID: fork, Listed: true}))
		must(t, l.j.Copy(id, fork, entry.Point.Epoch, chat.End))
	case "clear":
		must(t, l.j.Write(id, Transition{step(func(tx *Tx) { tx.Shelve(chat.Record{ID: l.newID(), Listed: true}) })}))
	default:
		must(t, l.j.Delete(id))
		l.chats = slices.DeleteFunc(l.chats, func(other chat.ID) bool { return other == id })
	}
}

// index does some of the keeper's work, with an edit between its reading and its writing.
func (l *library) index(t *rapid.T) {
	for range rapid.IntRange(1, 4).Draw(t, "batches") {
		chores, err := l.j.indexChores(context.Background(), unbounded)
		must(t, err)
		if rapid.Bool().Draw(t, "raced") {
			l.edit(t)
		}
		for _, c := range chores {
			must(t, l.j.doChore(c))
		}
	}
}

func (l *library) compare(t *rapid.T) {
	query := chat.Query{Text: rapid.OneOf(phrases, rapid.SampledFrom([]string{"re", "back", "ete", "本", "*"})).Draw(t, "query"), Limit: chat.MaxHits}
	if rapid.Bool().Draw(t, "one chat") {
		query.Chat = l.pick(t)
	}
	var got, want []string
	for _, id := range l.chats {
		update, err := l.j.Read(context.Background(), id, chat.Point{}, nil, everything)
		must(t, err)
		for _, item := range update.Page.Items {
			if _, found := match.Words(query.Text).Snippet(item.Text); found && (query.Chat == "" || query.Chat == id) {
				want = append(want, fmt.Sprint(id, " ", item.Position))
			}
		}
	}
	results, err := l.j.Search(context.Background(), query)
	must(t, err)
	for _, hit := range results.Hits {
		got = append(got, fmt.Sprint(hit.Chat, " ", hit.Position))
	}
	if diff := cmp.Diff(slices.Sorted(slices.Values(want)), slices.Sorted(slices.Values(got))); diff != "" {
		t.Fatalf("(-read +searched):\n%s", diff)
	}
}

func TestSearchEqualsReadingEverythingAfterAnyChanges(t *testing.T) {
	if testing.Short() {
		t.Skip("it commits thousands of times")
	}
	l := &library{j: untended(t, 8*documentBytes)}
	shards := 0
	rapid.Check(t, func(t *rapid.T) {
		for _, id := range l.chats {
			must(t, l.j.Delete(id))
		}
		l.chats = nil
		for range 8 {
			rapid.SampledFrom([]func(*rapid.T){l.edit, l.edit, l.index, l.index, l.reshape}).Draw(t, "action")(t)
			l.compare(t)
			shards = max(shards, count(t, l.j, "SELECT count(*) FROM shards"))
		}
	})
	if health := Check(l.j.path); health.Trouble != nil || shards < 2 {
		t.Errorf("the index had one shard, or %v", health.Trouble)
	}
}
