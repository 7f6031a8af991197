package journal

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"orca/chat"
)

func padded(i int) string { return strconv.Itoa(i) + strings.Repeat(".", 300) }

// salvage recovers a file with these bytes, and returns what its chats then hold.
func salvage(t *testing.T, path string, damaged []byte) (recovered chat.Recovered, items []chat.Item) {
	t.Helper()
	must(t, removeFiles(path))
	must(t, os.WriteFile(path, damaged, 0o600))
	recovered, err := Salvage(path, func() {})
	must(t, err)
	if aside, err := os.ReadFile(recovered.Aside); err != nil || !bytes.Equal(aside, damaged) {
		t.Fatal("the damaged file was not set aside as it was: ", err)
	}
	must(t, os.Remove(recovered.Aside))
	_, err = Salvage(path, func() {})
	wantReason(t, err, chat.NothingToRecover)

	j, err := Open(path)
	must(t, err)
	defer func() { must(t, j.Close()) }()
	entries, err := j.Entries(t.Context())
	must(t, err)
	for _, entry := range entries {
		must(t, j.Write(entry.Record.ID, Transition{add("more")}))
		update, err := j.Read(t.Context(), entry.Record.ID, chat.Point{}, nil, everything)
		must(t, err)
		items = append(items, update.Page.Items[:len(update.Page.Items)-1]...)
	}
	return recovered, items
}

func TestLostPageCostsOnlyItsOwnRows(t *testing.T) {
	const items, perPage = 400, pageSize / 300
	path := closedJournal(t, func(j *Journal) { fill(t, j, items, padded) })
	sound := contents(t, path)
	var leaves []int // the pages that hold rows, and the one with the chat's record
	for at := pageSize; at < len(sound); at += pageSize {
		if page := sound[at : at+pageSize]; page[0] == 0x0d && (bytes.Contains(page, []byte(`"reply"`)) || bytes.Contains(page, []byte(`"listed"`))) {
			leaves = append(leaves, at)
		}
	}
	for _, at := range []int{leaves[0], leaves[1], leaves[len(leaves)/2], leaves[len(leaves)-1]} {
		damaged := bytes.Clone(sound)
		clear(damaged[at : at+pageSize])
		recovered, got := salvage(t, path, damaged)
		if len(got) < items-perPage || recovered.Items != len(got) || recovered.Chats != 1 {
			t.Errorf("without page %d, recovered %+v and read %d", at/pageSize, recovered, len(got))
		}
	}
}

func TestLostHeaderOrEndCostsNoOtherRow(t *testing.T) {
	const items = 1000 // so that they, and not the empty tables, are most of the file
	path := closedJournal(t, func(j *Journal) { fill(t, j, items, padded) })
	sound := contents(t, path)
	empty := len(contents(t, closedJournal(t, func(*Journal) {}))) // so that half is half of the rows, however many tables there are
	for name, test := range map[string]struct {
		damaged []byte
		least   int
	}{
		"header":     {slices.Concat(make([]byte, 16), sound[16:]), items},
		"first page": {slices.Concat(bytes.Repeat([]byte{0xee}, pageSize), sound[pageSize:]), items},
		"last half":  {sound[:(empty+len(sound))/2+1], items / 4},
		"everything": {[]byte("not a database at all"), 0},
	} {
		if _, got := salvage(t, path, test.damaged); len(got) < test.least {
			t.Errorf("without its %s, %d items were recovered", name, len(got))
		}
	}
	if left, _ := filepath.Glob(path + ".*"); len(left) > 0 {
		t.Errorf("%q are left behind", left)
	}
}

func TestAnyDamagedPageLeavesASoundJournalWithNothingInvented(t *testing.T) {
	path := closedJournal(t, func(j *Journal) { fill(t, j, 60, padded) })
	sound := contents(t, path)
	for at := 0; at < len(sound); at += pageSize {
		damaged := bytes.Clone(sound)
		copy(damaged[at:], bytes.Repeat([]byte{0xee}, pageSize))
		_, items := salvage(t, path, damaged)
		if slices.Contains(schemaPages(sound), extent{at, pageSize}) && len(items) != 60 {
			t.Errorf("without page %d of the schema, %d items are left", at/pageSize, len(items))
		}
		for _, item := range items {
			if item.Text != padded(int(item.Position)-1) {
				t.Fatalf("without page %d, item %d is %q", at/pageSize, item.Position, item.Text)
			}
		}
	}
}
