package journal

import (
	"context"
	"slices"

	"orca/chat"
	"orca/internal/match"
)

// The search index holds terms and no text. A finished item is a document,
// whose number is never reused; a write only adds or deletes that number. The
// keeper indexes documents later, and a search reads those that it hasn't reached.
//
// The index is in shards, each for a range of numbers. A shard never changes:
// the keeper makes it in memory, stores it a few blocks at a time, and then has
// it take the place of any that it covers. So the writer does no indexing, and a
// search can stop before it has read a common word's every document.
const (
	// indexedBytes bounds each text: of a longer one, half is taken from each end.
	indexedBytes = 1 << 20
	// documentBytes is what a document weighs apart from its text.
	documentBytes = 128
	// viewBytes are read in one view, since the log can't be emptied past a reader.
	viewBytes = 512 << 10
	// stepBlocks are stored or deleted in one transaction.
	stepBlocks = 32
	// Small shards are joined into ones of that many sizes, each sizeRatio times the one below.
	shardSizes, sizeRatio = 5, 8
	// allLost has a shard built again, however much it holds.
	allLost = int64(1) << 40
)

// shardBytes of text fill a shard.
var shardBytes = 16 << 20

// shard indexes the documents with after < number <= through.
type shard struct {
	number, after, through int64
	bytes                  int
	wasteful               bool
}

const unbounded = int64(chat.End)

// readShards returns the shards, the oldest first, and the last number that they cover. Each
// counts from the end of the one before, so if one's range can't be right there are none.
func readShards(s *session) (shards []shard, indexed int64, sound bool) {
	var next shard
	var held, newest int64
	s.get([]any{&newest}, "SELECT seq FROM sqlite_sequence WHERE name='documents'")
	for range s.each([]any{&next.number, &next.through, &next.bytes, &held, &next.wasteful},
		"SELECT number, through, bytes, held, lost*4>held FROM shards ORDER BY through") {
		if next.through <= indexed || next.through > newest || next.through-indexed < held {
			return nil, 0, false
		}
		next.after, indexed = indexed, next.through
		shards = append(shards, next)
	}
	return shards, indexed, true
}

func (h history) addDocument(item chat.Item, position chat.Position) {
	if !item.Open() && len(match.Texts(item)) > 0 {
		h.exec("INSERT INTO documents (chat, position) VALUES (?, ?)", h.number, position)
	}
}

// document is an item's place among all histories.
type document struct {
	number, chat int64
	position     chat.Position
}

func (d *document) columns() []any { return []any{&d.number, &d.chat, &d.position} }

const documentsBetween = "FROM documents WHERE number>? AND number<=? "

// indexChores does the reading for what the index needs next, and returns the
// transactions that finish it. It leaves the documents past last for later.
func (j *Journal) indexChores(ctx context.Context, last int64) ([]chore, error) {
	var scrapped int64
	var next *draft
	sound := true
	err := j.view(ctx, func(s *session) error {
		if !s.get([]any{&scrapped}, "SELECT shard FROM scrap") {
			next, sound = nextDraft(s, last)
		}
		return nil
	})
	if scrapped != 0 {
		return []chore{func(s *session) { sweep(s, scrapped) }}, err
	}
	if !sound {
		return []chore{scrapIndex}, err
	}
	if next == nil {
		return nil, err
	}
	for more := true; more && err == nil; {
		err = j.view(ctx, func(s *session) error {
			more = next.read(s)
			return nil
		})
	}
	return next.chores(), err
}

// scrapIndex has the index built again from nothing.
func scrapIndex(s *session) {
	s.exec("INSERT OR IGNORE INTO scrap (shard) SELECT number FROM shards")
	s.exec("DELETE FROM shards")
}

// sweep deletes some blocks of a shard that was replaced, or never finished.
func sweep(s *session, number int64) {
	s.exec("DELETE FROM words WHERE rowid IN (SELECT rowid FROM words WHERE shard=? LIMIT ?)", number, stepBlocks)
	s.exec("DELETE FROM scrap WHERE shard=?1 AND NOT EXISTS (SELECT 1 FROM words WHERE shard=?1)", number)
}

// draft is a shard in the making.
type draft struct {
	shard
	// growing is set if it covers new documents, and so may end early.
	growing bool
	reached int64 // the last document that was read
	held    int
	terms   termSet
}

func nextDraft(s *session, last int64) (next *draft, sound bool) {
	shards, indexed, sound := readShards(s)
	next = &draft{}
	s.get([]any{&next.number}, "SELECT coalesce(max(number), 0)+1 FROM shards")
	if s.get([]any{&next.through}, "SELECT number "+documentsBetween+"ORDER BY number DESC LIMIT 1", indexed, last) {
		next.after, next.growing = indexed, true
	} else if old := dueShards(shards); old != nil {
		next.after, next.through = old[0].after, old[len(old)-1].through
	} else {
		return nil, sound
	}
	next.reached = next.after
	return next, sound
}

// dueShards returns neighbours that should become one shard, or one that has lost too much.
func dueShards(shards []shard) []shard {
	for size, n := shardBytes/2, 0; n < shardSizes; size, n = size/sizeRatio, n+1 {
		from, total := 0, 0
		for i, sh := range shards {
			switch total += sh.bytes; {
			case sh.bytes >= size && i-from > 1: // nothing more will join those before it
				return shards[from:i]
			case sh.bytes >= size:
				from, total = i+1, 0
			case total >= size:
				return shards[from : i+1]
			}
		}
	}
	if i := slices.IndexFunc(shards, func(sh shard) bool { return sh.wasteful }); i >= 0 {
		return shards[i : i+1]
	}
	return nil
}

// read takes in the next few documents, and reports whether there may be more.
func (d *draft) read(s *session) (more bool) {
	var next document
	enough := d.bytes + viewBytes
	for range s.each(next.columns(), "SELECT number, chat, position "+documentsBetween+"ORDER BY number", d.reached, d.through) {
		item, _ := history{session: s, number: next.chat}.whole(next.position)
		texts := bounded(match.Texts(item))
		d.terms.add(uint32(next.number-d.after), match.Terms(texts...))
		d.reached, d.held, d.bytes = next.number, d.held+1, d.bytes+documentBytes
		for _, text := range texts {
			d.bytes += len(text)
		}
		if d.growing && d.bytes >= shardBytes {
			d.through = d.reached
			return false
		}
		if d.bytes >= enough {
			return true
		}
	}
	return false
}

func bounded(texts []string) []string {
	for i, text := range texts {
		if len(text) > indexedBytes {
			texts[i] = text[:indexedBytes/2] + "\n" + text[len(text)-indexedBytes/2:]
		}
	}
	return texts
}

// chores store the draft. It is scrap until the last, so to stop early does no harm.
func (d *draft) chores() (chores []chore) {
	store := func(s *session, blocks []block) {
		s.exec("INSERT OR IGNORE INTO scrap (shard) VALUES (?)", d.number)
		for _, b := range blocks {
			s.exec("INSERT INTO words (shard, last, block) VALUES (?, ?, ?)", d.number, b.last, b.data)
		}
	}
	blocks := d.terms.blocks()
	d.terms = termSet{}
	for ; len(blocks) > stepBlocks; blocks = blocks[stepBlocks:] {
		some := blocks[:stepBlocks]
		chores = append(chores, func(s *session) { store(s, some) })
	}
	return append(chores, func(s *session) {
		store(s, blocks)
		d.publish(s)
	})
}

func (d *draft) publish(s *session) {
	const covered = "FROM shards WHERE through>? AND through<=?"
	s.exec("DELETE FROM scrap WHERE shard=?", d.number)
	s.exec("INSERT INTO scrap (shard) SELECT number "+covered, d.after, d.through)
	s.exec("DELETE "+covered, d.after, d.through)
	// A document that has gone since it was read may have been a deleted chat's.
	s.exec("INSERT INTO shards (number, through, bytes, held, lost) SELECT ?, ?, ?, ?, iif(count(*)<?, ?, 0) "+documentsBetween,
		d.number, d.through, d.bytes, d.held, d.held, allLost, d.after, d.through)
}

// listDocuments makes the documents agree with salvaged rows. The index starts empty.
func listDocuments(s *session) {
	const finished = "SELECT chat, position FROM rows WHERE op='item' AND NOT open"
	s.exec("DELETE FROM documents WHERE (chat, position) NOT IN (" + finished + ")")
	s.exec("INSERT OR IGNORE INTO documents (chat, position) " + finished + " ORDER BY rowid")
}
