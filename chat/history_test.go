package chat

import (
	"strings"
	"testing"
)

func page(from, to Position, positions ...Position) *Page {
	p := &Page{From: from, To: to}
	for _, position := range positions {
		p.Items = append(p.Items, Item{Position: position, State: Done, Text: string(rune('a' + position - 1))})
	}
	return p
}

func spell(items []Item) string {
	var texts []string
	for _, item := range items {
		texts = append(texts, item.Text)
	}
	return strings.Join(texts, " ")
}

func TestFold(t *testing.T) {
	open := Item{Position: 1, State: Running, Text: "a"}
	for name, test := range map[string]struct {
		update      Update
		items, open string
	}{
		"a new item":                {Update{Rows: []Row{{Position: 9, Item: &Item{State: Done, Text: "new"}}}}, "e f new", "a"},
		"a revision":                {Update{Rows: []Row{{Position: 5, Item: &Item{State: Done, Text: "E"}}}}, "E f", "a"},
		"a removal":                 {Update{Rows: []Row{{Position: 5}}}, "f", "a"},
		"text outside the window":   {Update{Rows: []Row{{Position: 1, Text: "1"}, {Position: 1, Text: "2"}}}, "e f", "a12"},
		"an end outside of it":      {Update{Rows: []Row{{Position: 1, Item: &Item{State: Done}}}}, "e f", ""},
		"a page that touches it":    {Update{Page: page(3, 5, 3, 4)}, "c d e f", "a"},
		"a page that doesn't":       {Update{Page: page(2, 4, 2, 3)}, "b c", "a"},
		"a snapshot of a new epoch": {Update{Fresh: true, Page: page(0, End, 2)}, "b", ""},
	} {
		t.Run(name, func(t *testing.T) {
			var h History
			h.Apply(Update{Fresh: true, Open: []Item{open}, Page: page(5, End, 5, 6)})
			h.Apply(test.update)
			if items, open := spell(h.Items()), spell(h.Open()); items != test.items || open != test.open {
				t.Errorf("items %q and open %q, want %q and %q", items, open, test.items, test.open)
			}
		})
	}
}

func TestAppendDoesNotCopyTheGrowingText(t *testing.T) {
	var h History
	h.Apply(Update{Fresh: true, Open: []Item{{Position: 1, State: Running, Text: strings.Repeat("x", 1<<20)}}})
	delta := Update{Rows: []Row{{Position: 1, Text: "more"}}}
	if allocations := testing.AllocsPerRun(1000, func() { h.Apply(delta) }); allocations > 0 {
		t.Errorf("an append allocates %v times", allocations)
	}
}
