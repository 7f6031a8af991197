package journal

import (
	"cmp"
	"context"
	"iter"
	"slices"
	"time"

	quick "github.com/segmentio/encoding/json"

	"orca/chat"
	"orca/internal/match"
)

// Search finds chats by name and items by their words, as of the last commit.
func (j *Journal) Search(ctx context.Context, query chat.Query) (results chat.Results, err error) {
	if len(query.Text) > chat.MaxQuery {
		return results, queryTooLong()
	}
	limit := min(cmp.Or(max(query.Limit, 0), chat.DefaultHits), chat.MaxHits)
	err = j.view(ctx, func(s *session) error {
		in := search{session: s, query: match.Words(query.Text)}
		if query.Chat != "" {
			h, err := findHistory(s, query.Chat)
			if err != nil {
				return err
			}
			in.only = h.number
		}
		if !in.query.Empty() {
			results = in.run(ctx, limit)
		}
		return nil
	})
	return results, cmp.Or(ctx.Err(), err)
}

func queryTooLong() error { return chat.Refuse(chat.QueryTooLong, chat.Facts{Limit: chat.MaxQuery}) }

type search struct {
	*session
	query match.Query
	only  int64 // a chat's number, or 0 for all
}

// run gives names at most half the room that items could use.
func (s search) run(ctx context.Context, limit int) chat.Results {
	names := s.names(limit + 1)
	room := limit - min(len(names), (limit+1)/2)
	var items []chat.Hit
	for d := range s.candidates() {
		if hit, found := s.hit(d); found {
			items = append(items, hit)
		}
		if len(items) > room || ctx.Err() != nil {
			break
		}
	}
	more := len(names)+len(items) > limit
	items = items[:min(len(items), room)]
	return chat.Results{Hits: append(names[:min(len(names), limit-len(items))], items...), More: more}
}

func (s search) names(most int) (hits []chat.Hit) {
	var id chat.ID
	var body []byte
	var written int64
	for range s.each([]any{&id, &body, &written}, "SELECT id, record, written FROM chats WHERE ? IN (0, number)", s.only) {
		var named struct {
			Name string `json:"name"`
		}
		_ = quick.Unmarshal(body, &named) // else it has none
		if snippet, found := s.query.Snippet(named.Name); found {
			if record := decodeRecord(id, body); reachable(record, written) {
				hits = append(hits, s.hitIn(record, written, snippet))
			}
		}
	}
	slices.SortStableFunc(hits, func(a, b chat.Hit) int { return b.At.Compare(a.At) })
	return hits[:min(len(hits), most)]
}

// reachable is false of a chat that no list has: one closed while empty, or a fork that isn't finished.
func reachable(record chat.Record, written int64) bool { return record.Listed || written != 0 }

func (s search) hitIn(record chat.Record, written int64, snippet string) chat.Hit {
	hit := chat.Hit{
		Chat: record.ID, Name: record.Name, Project: cmp.Or(record.Project, record.Dir), Closed: !record.Listed,
		At: record.Created, Snippet: snippet, Matches: s.query.In(snippet),
	}
	if written != 0 {
		hit.At = time.UnixMilli(written)
	}
	return hit
}

// candidates yields every item that may match, the last written first: those
// that are open, those that the index lacks, and those that it names.
func (s search) candidates() iter.Seq[document] {
	return func(yield func(document) bool) {
		each := func(query string, args ...any) (more bool) {
			var d document
			for range s.each(d.columns(), query, args...) {
				if !yield(d) {
					return false
				}
			}
			return true
		}
		if !each("SELECT rowid, chat, position FROM rows INDEXED BY open_rows WHERE open AND ? IN (0, chat) ORDER BY rowid DESC", s.only) {
			return
		}
		shards, indexed, _ := readShards(s.session)
		if !each("SELECT number, chat, position "+documentsBetween+"AND ? IN (0, chat) ORDER BY number DESC", indexed, unbounded, s.only) {
			return
		}
		prefixes := s.query.Prefixes()
		for _, sh := range slices.Backward(s.withinReach(shards)) {
			if named := sh.named(s.session, prefixes); named != nil && !each(`SELECT number, chat, position
				FROM json_each(?) CROSS JOIN documents ON number=value WHERE ? IN (0, chat)`, string(encode(named)), s.only) {
				return
			}
		}
	}
}

// withinReach returns the shards that can have a hit.
func (s search) withinReach(shards []shard) []shard {
	if s.only == 0 {
		return shards
	}
	var first, last int64
	s.get([]any{&first, &last}, "SELECT coalesce(min(number), 0), coalesce(max(number), 0) FROM documents WHERE chat=?", s.only)
	return slices.DeleteFunc(shards, func(sh shard) bool { return sh.through < first || sh.after >= last })
}

// hit checks a candidate against its text.
func (s search) hit(d document) (hit chat.Hit, found bool) {
	for item := range (history{session: s.session, number: d.chat}).forms(d.position) {
		snippet, found := s.query.Snippet(match.Texts(item)...)
		if !found {
			continue
		}
		var id chat.ID
		var body []byte
		var written int64
		if !s.get([]any{&id, &body, &written}, "SELECT id, record, written FROM chats WHERE number=?", d.chat) {
			break // it is being deleted
		}
		record := decodeRecord(id, body)
		if !reachable(record, written) {
			break
		}
		hit = s.hitIn(record, written, snippet)
		hit.Position, hit.Kind, hit.At = d.position, item.Kind, cmp.Or(item.Ended, item.Began, hit.At)
		return hit, true
	}
	return hit, false
}

// forms yields an item's preview and then its whole.
func (h history) forms(position chat.Position) iter.Seq[chat.Item] {
	return func(yield func(chat.Item) bool) {
		var open bool
		var body []byte
		switch {
		case !h.get([]any{&open, &body}, "SELECT open, body "+itemRow, h.number, position):
		case open:
			item, _ := h.whole(position)
			yield(item)
		case !yield(decodeItem(body)):
		case h.get([]any{&body}, selectWhole, h.number, position):
			yield(decodeItem(body))
		}
	}
}
