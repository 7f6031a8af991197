package claude

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"hash/maphash"
	"io"
	"slices"

	"orca/internal/agent/wire"
)

// A session's file is a tree that only grows: rewound branches stay in it. A tree
// holds a few bytes for each line, and says which lines the agent would resume.
type tree struct {
	lines []node
	tip   int32
	seed  maphash.Seed
	byID  map[uint64]int32
}

type node struct {
	// answer is the model's message that it is a block of, or a result for.
	answer uint64
	parent int32
	fate   fate
}

const noLine = -1

type fate uint8

const (
	passed  fate = iota // bookkeeping, or another branch
	told                // part of the conversation
	damaged             // no JSON, or too long
)

// link is the little of a row that places it.
type link struct {
	Type      string `json:"type"`
	UUID      string `json:"uuid"`
	Parent    string `json:"parentUuid"`
	Logical   string `json:"logicalParentUuid"` // across a compaction
	Sidechain bool   `json:"isSidechain"`
	Rewound   bool   `json:"rewound"`
	Leaf      string `json:"leafUuid"`
	Message   struct {
		ID string `json:"id"`
	} `json:"message"`
}

// readTree takes an unended last line of a file that is being written for no damage.
func readTree(ctx context.Context, file io.Reader, written bool) ([]node, error) {
	t := tree{tip: noLine, seed: maphash.MakeSeed(), byID: map[uint64]int32{}}
	err := wire.ReadRows(ctx, file, func(line wire.Row) bool {
		var l link
		if _, broken := errors.AsType[*json.SyntaxError](json.Unmarshal(line.Text, &l)); !broken {
			t.lines = append(t.lines, t.place(l, bytes.Contains(line.Text, []byte(`"tool_use_id"`))))
		} else if written && line.Unended {
			t.lines = append(t.lines, node{})
		} else {
			t.lines = append(t.lines, node{fate: damaged})
		}
		return true
	})
	t.walk()
	return t.lines, err
}

func (t *tree) place(l link, isResult bool) (n node) {
	if l.Type == "last-prompt" && l.Rewound {
		t.tip = t.find(l.Leaf)
	}
	id := maphash.String(t.seed, l.UUID)
	if _, repeated := t.byID[id]; repeated || l.UUID == "" || l.Sidechain {
		return n
	}
	n.parent = t.find(cmp.Or(l.Parent, l.Logical))
	if n.parent == noLine && !slices.Contains([]string{"user", "assistant", "system", "attachment"}, l.Type) {
		n.parent = t.tip // or an unknown row would pass for the start of the conversation
	}
	if l.Message.ID != "" {
		n.answer = maphash.String(t.seed, l.Message.ID)
	} else if isResult && n.parent != noLine {
		n.answer = t.lines[n.parent].answer
	}
	t.tip = int32(len(t.lines))
	t.byID[id] = t.tip
	return n
}

// find takes the newest row for one that is lost, so that all before it isn't lost too.
func (t *tree) find(id string) int32 {
	if id == "" {
		return noLine
	}
	if line, found := t.byID[maphash.String(t.seed, id)]; found {
		return line
	}
	return t.tip
}

// walk marks the way back from the tip, and then the parallel calls and results that hang off it.
func (t *tree) walk() {
	for line := t.tip; line != noLine; line = t.lines[line].parent {
		t.lines[line].fate = told
	}
	for line, n := range t.lines {
		if n.answer != 0 && n.parent != noLine && t.lines[n.parent].fate == told && t.lines[n.parent].answer == n.answer {
			t.lines[line].fate = told
		}
	}
}
