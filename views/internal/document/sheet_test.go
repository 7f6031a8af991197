package document

import (
	"hash/maphash"
	"strings"
	"testing"

	"orca/views/internal/control/controltest"
)

func TestAGrowingParagraphLeavesFewOfItsFormerSelves(t *testing.T) {
	s := &sheet{Kit: controltest.New(t, "en").Kit, seed: maphash.MakeSeed()}
	for words := range 250 {
		s.beginFrame()
		s.word(strings.Repeat("word ", words), s.Small())
	}
	kept := 0
	for _, generation := range []map[uint64]*paragraph{s.recent, s.older} {
		for _, p := range generation {
			kept += len(p.text)
		}
	}
	if kept > 3*generationBytes {
		t.Errorf("%d bytes of text are still laid out", kept)
	}
}
