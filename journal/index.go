package journal

import (
	"context"
	"strings"

	"orca/chat"
	"orca/internal/match"
)

// The search index holds terms and no text. A finished item is a document,
// whose number is never reused; a write only adds or deletes that number. The
// keeper indexes documents later, and a search reads those that it hasn't reached.
//
// FTS4 can't remove a document without its text, so the index is cut into
// shards, each a range of numbers under a language id of its own. A shard that
// has lost enough is emptied and filled again. Shards also bound each merge,
// and let a search stop before it has read a common word's every document.
const (
	// indexedBytes bounds each text: of a longer one, half is taken from each end.
	indexedBytes = 1 << 20
	// A batch ends after that much text or that many documents.
	batchBytes, batchDocuments = 256 << 10, 512
	// stepBytes of terms are written in one transaction.
	stepBytes = 24 << 10
	// mergeCommand has FTS4 write up to 64 pages of merged segments.
	mergeCommand = "INSERT INTO words (words) VALUES ('merge=64,4')"
	// ftsLevels is how many values of words_segdir.level each language id has.
	ftsLevels = 1024
)

// shardBytes of terms fill a shard.
var shardBytes = 8 << 20

// shard is the documents with after < number <= last, indexed up to through.
type shard struct {
	number, after, through, last int64
	bytes                        int
	wasteful                     bool
}

const unbounded = int64(chat.End)

// readShards returns the shards, the newest first.
func readShards(s *session) (shards []shard) {
	next := shard{last: unbounded}
	for range s.each([]any{&next.number, &next.after, &next.through, &next.bytes, &next.wasteful},
		"SELECT number, after, through, bytes, lost*4>held FROM shards ORDER BY after DESC") {
		shards = append(shards, next)
		next.last = next.after
	}
	return shards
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

const documentsBetween = "SELECT number, chat, position FROM documents WHERE number>? AND number<=? "

// indexChores reads what the index needs next, and returns the transactions that do it.
func (j *Journal) indexChores(ctx context.Context) (chores []chore, err error) {
	err = j.view(ctx, func(s *session) error {
		shards := readShards(s)
		for _, sh := range shards {
			if sh.last == unbounded && sh.bytes >= shardBytes && sh.through > sh.after {
				chores = []chore{sh.seal}
			} else {
				chores = sh.fill(s)
			}
			if chores != nil {
				return nil
			}
		}
		// Only now, so that a search never has more than one shard to read in full.
		for _, sh := range shards {
			if sh.wasteful {
				chores = []chore{sh.empty}
				break
			}
		}
		return nil
	})
	return chores, err
}

func (sh shard) seal(s *session) {
	s.exec("INSERT INTO shards (after, through) VALUES (?1, ?1)", sh.through)
}

// empty deletes the shard's segments, and gives it a language id that FTS4 knows nothing of.
func (sh shard) empty(s *session) {
	first, last := sh.number*ftsLevels, (sh.number+1)*ftsLevels-1
	s.exec(`DELETE FROM words_segments WHERE blockid IN (SELECT blockid FROM words_segdir CROSS JOIN words_segments
		WHERE level BETWEEN ? AND ? AND start_block>0 AND blockid BETWEEN start_block AND CAST(end_block AS INTEGER))`, first, last)
	s.exec("DELETE FROM words_segdir WHERE level BETWEEN ? AND ?", first, last)
	s.exec("DELETE FROM shards WHERE number=?", sh.number)
	s.exec("INSERT INTO shards (after, through) VALUES (?1, ?1)", sh.after)
}

// fill returns the chores that index the shard's next batch, if it has one.
func (sh shard) fill(s *session) (chores []chore) {
	var d document
	step, read := indexStep{shard: sh.number, through: sh.through}, 0
	for range s.each(d.columns(), documentsBetween+"ORDER BY number LIMIT ?", sh.through, sh.last, batchDocuments) {
		item, _ := history{session: s, number: d.chat}.whole(d.position)
		texts := bounded(match.Texts(item))
		for _, term := range match.Terms(texts...) {
			if step.bytes >= stepBytes {
				chores = append(chores, step.write)
				step = indexStep{shard: sh.number, through: step.through}
			}
			step.add(d.number, term)
		}
		step.through = d.number
		step.finished++
		for _, text := range texts {
			read += len(text)
		}
		if read >= batchBytes {
			break
		}
	}
	if step.finished > 0 {
		chores = append(chores, step.write)
	}
	return chores
}

func bounded(texts []string) []string {
	for i, text := range texts {
		if len(text) > indexedBytes {
			texts[i] = text[:indexedBytes/2] + "\n" + text[len(text)-indexedBytes/2:]
		}
	}
	return texts
}

// indexStep is one transaction's terms. A large document takes several steps,
// and counts as indexed with the last. To write a term twice does no harm.
type indexStep struct {
	shard, through  int64
	postings        []posting
	finished, bytes int
}

type posting struct {
	document int64
	terms    []string
}

func (step *indexStep) add(document int64, term string) {
	if n := len(step.postings); n == 0 || step.postings[n-1].document != document {
		step.postings = append(step.postings, posting{document: document})
	}
	last := &step.postings[len(step.postings)-1]
	last.terms = append(last.terms, term)
	step.bytes += len(term) + 1
}

func (step indexStep) write(s *session) {
	for _, p := range step.postings {
		// It may have been deleted since it was read. An INSERT with a SELECT would make FTS4 write a segment for each.
		if s.get([]any{new(int)}, "SELECT 1 FROM documents WHERE number=?", p.document) {
			s.exec("INSERT INTO words (docid, shard, terms) VALUES (?, ?, ?)", p.document, step.shard, strings.Join(p.terms, " "))
		}
	}
	s.exec("UPDATE shards SET through=?, held=held+?, bytes=bytes+? WHERE number=?", step.through, step.finished, step.bytes, step.shard)
	s.exec(mergeCommand)
}

// listDocuments makes the documents agree with salvaged rows. The index starts empty.
func listDocuments(s *session) {
	const finished = "SELECT chat, position FROM rows WHERE op='item' AND NOT open"
	s.exec("DELETE FROM documents WHERE (chat, position) NOT IN (" + finished + ")")
	s.exec("INSERT OR IGNORE INTO documents (chat, position) " + finished + " ORDER BY rowid")
}
