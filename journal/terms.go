package journal

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"iter"
	"slices"

	"orca/internal/match"
)

// A shard is its terms in order, cut into blocks that fill a page. A term is
// stored as three parts: how many bytes it shares with the one before it in the
// block, the rest of it, and the gaps between its documents. Numbers are varints,
// and the last two parts follow their lengths. A document is its distance from
// the shard's start.
const blockBytes = pageSize - 96

type block struct {
	last []byte // of its terms
	data []byte
}

// termKey is a term padded with zeros, which no term has. It sorts as the term
// does, and a map of these has no pointers to follow or collect.
type termKey [2]uint64

func keyOf(term string) termKey {
	var padded [match.LongestTerm]byte
	copy(padded[:], term)
	return termKey{binary.BigEndian.Uint64(padded[:]), binary.BigEndian.Uint64(padded[8:])}
}

func (k termKey) term() []byte {
	return bytes.TrimRight(binary.BigEndian.AppendUint64(binary.BigEndian.AppendUint64(nil, k[0]), k[1]), "\x00")
}

// termSet gathers the documents of each term. Its cost is in cache misses, so
// postings are only appended, and sorted once at the end.
type termSet struct {
	ids      map[termKey]uint32
	postings []posting
	// recent spares the map most of a document's repeats. Those that slip through only cost a posting.
	recent [1 << recentBits]termKey
}

const recentBits = 11

type posting struct{ term, document uint32 }

// add takes the terms of a document that comes after all so far. They may repeat.
func (t *termSet) add(document uint32, terms iter.Seq[string]) {
	if t.ids == nil {
		t.ids = map[termKey]uint32{}
	}
	clear(t.recent[:])
	for term := range terms {
		const scatter = 0x9e3779b97f4a7c15
		key := keyOf(term)
		mixed := key[0] ^ key[1]*scatter
		recent := &t.recent[(mixed^mixed>>32)*scatter>>(64-recentBits)]
		if *recent == key {
			continue
		}
		id, known := t.ids[key]
		if !known {
			id = uint32(len(t.ids))
			t.ids[key] = id
		}
		*recent, t.postings = key, append(t.postings, posting{id, document})
	}
}

type termList struct {
	key      termKey
	from, to uint32
}

// lists returns the terms in order, each with its part of the documents.
func (t *termSet) lists() (lists []termList, documents []uint32) {
	next := make([]uint32, len(t.ids)+1) // a counting sort
	for _, p := range t.postings {
		next[p.term+1]++
	}
	for id := range len(t.ids) {
		next[id+1] += next[id]
	}
	lists = make([]termList, 0, len(t.ids))
	for key, id := range t.ids {
		lists = append(lists, termList{key, next[id], next[id+1]})
	}
	documents = make([]uint32, len(t.postings))
	for _, p := range t.postings {
		documents[next[p.term]] = p.document
		next[p.term]++
	}
	slices.SortFunc(lists, func(a, b termList) int {
		return cmp.Or(cmp.Compare(a.key[0], b.key[0]), cmp.Compare(a.key[1], b.key[1]))
	})
	return lists, documents
}

func (t *termSet) blocks() (blocks []block) {
	lists, documents := t.lists()
	var gaps []byte
	for _, list := range lists {
		var before uint32
		gaps = gaps[:0]
		for _, document := range slices.Compact(documents[list.from:list.to]) {
			gaps, before = binary.AppendUvarint(gaps, uint64(document-before)), document
		}
		if n := len(blocks); n == 0 || len(blocks[n-1].data)+len(gaps) > blockBytes {
			blocks = append(blocks, block{data: make([]byte, 0, pageSize)})
		}
		blocks[len(blocks)-1].add(list.key.term(), gaps)
	}
	return blocks
}

func (b *block) add(term, gaps []byte) {
	shared := 0
	for shared < min(len(b.last), len(term)) && b.last[shared] == term[shared] {
		shared++
	}
	b.data = binary.AppendUvarint(b.data, uint64(shared))
	b.data = append(binary.AppendUvarint(b.data, uint64(len(term)-shared)), term[shared:]...)
	b.data = append(binary.AppendUvarint(b.data, uint64(len(gaps))), gaps...)
	b.last = term
}

// named returns the documents that have a term with each of the prefixes, the
// last first. A block that is damaged rules nothing out.
func (sh shard) named(s *session, prefixes []string) (numbers []int64) {
	met := make([]uint8, sh.through-sh.after+1) // how many prefixes in a row each document has
	var round uint8
	for _, prefix := range prefixes {
		left := false
		sound := sh.eachList(s, []byte(prefix), func(gaps *blockReader) {
			for document := uint64(0); len(gaps.rest) > 0; {
				if document += gaps.number(); document >= uint64(len(met)) {
					gaps.fail()
				} else if met[document] >= round {
					met[document], left = round+1, true
				}
			}
		})
		if sound && !left {
			return nil
		} else if sound {
			round++
		}
	}
	for document := len(met) - 1; document > 0; document-- {
		if met[document] >= round {
			numbers = append(numbers, sh.after+int64(document))
		}
	}
	return numbers
}

// eachList visits the gaps of each term that has a prefix, and reports whether all could be read.
func (sh shard) eachList(s *session, prefix []byte, visit func(gaps *blockReader)) (sound bool) {
	var b, gaps blockReader
	var term []byte
	for range s.each([]any{&b.rest}, "SELECT block FROM words WHERE shard=? AND last>=? ORDER BY last", sh.number, prefix) {
		for len(b.rest) > 0 {
			shared := b.number()
			if shared > uint64(len(term)) {
				return false
			}
			term, gaps.rest = append(term[:shared], b.part()...), b.part()
			if bytes.HasPrefix(term, prefix) {
				visit(&gaps)
			} else if bytes.Compare(term, prefix) > 0 {
				return !b.damaged
			}
			if b.damaged || gaps.damaged {
				return false
			}
		}
	}
	return true
}

// blockReader has nothing left once it has met damage.
type blockReader struct {
	rest    []byte
	damaged bool
}

func (r *blockReader) fail() { r.rest, r.damaged = nil, true }

func (r *blockReader) number() uint64 {
	number, length := binary.Uvarint(r.rest)
	if length <= 0 {
		r.fail()
		return 0
	}
	r.rest = r.rest[length:]
	return number
}

func (r *blockReader) part() (part []byte) {
	length := r.number()
	if length > uint64(len(r.rest)) {
		r.fail()
		return nil
	}
	part, r.rest = r.rest[:length], r.rest[length:]
	return part
}
