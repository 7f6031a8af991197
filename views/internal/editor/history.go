package editor

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	// The oldest steps are forgotten past either limit, but never the newest.
	maxSteps        = 1000
	maxHistoryBytes = 64 << 20
	// maxRun bounds a run of keystrokes that is undone at once, in bytes.
	maxRun = 96
)

// gesture is how an edit came about. Only keystrokes of one kind are grouped.
type gesture int

const (
	command gesture = iota
	typing
	erasing
)

// step is one thing to undo.
type step struct {
	at                int
	removed, inserted string
	before            selection
	gesture           gesture
}

func (s step) bytes() int { return len(s.removed) + len(s.inserted) }

type history struct {
	steps []step
	done  int // the steps after these were undone
	bytes int
	open  bool // the last step may still grow
}

func (h *history) record(s step) {
	for _, undone := range h.steps[h.done:] {
		h.bytes -= undone.bytes()
	}
	clear(h.steps[h.done:])
	h.steps = h.steps[:h.done]
	h.bytes += s.bytes()
	if !h.open || !h.steps[h.done-1].absorb(s) {
		h.steps = append(h.steps, s)
	}
	for len(h.steps) > maxSteps || len(h.steps) > 1 && h.bytes > maxHistoryBytes {
		h.bytes -= h.steps[0].bytes()
		h.steps[0], h.steps = step{}, h.steps[1:]
	}
	h.done, h.open = len(h.steps), true
}

// absorb adds the next keystroke to s if it continues the same word or erasure.
func (s *step) absorb(next step) bool {
	switch {
	case next.gesture != s.gesture:
		return false
	case s.gesture == typing && len(s.inserted) < maxRun && next.removed == "" && next.at == s.at+len(s.inserted):
		if endsWord(s.inserted) && !endsWord(next.inserted) {
			return false
		}
		s.inserted += next.inserted
	case s.gesture == erasing && len(s.removed) < maxRun && next.at+len(next.removed) == s.at:
		s.at, s.removed = next.at, next.removed+s.removed
	case s.gesture == erasing && len(s.removed) < maxRun && next.at == s.at:
		s.removed += next.removed
	default:
		return false
	}
	return true
}

func endsWord(s string) bool {
	r, _ := utf8.DecodeLastRuneInString(s)
	return unicode.IsSpace(r) || strings.ContainsRune("、。，！？", r)
}

func (h *history) canUndo() bool { return h.done > 0 }
func (h *history) canRedo() bool { return h.done < len(h.steps) }

// Undo takes back the last edit, or the last word typed.
func (e *Editor) Undo() {
	if h := &e.history; h.canUndo() {
		h.done, h.open = h.done-1, false
		s := h.steps[h.done]
		e.apply(s.at, s.at+len(s.inserted), s.removed, s.before)
	}
}

// Redo repeats what Undo took back.
func (e *Editor) Redo() {
	if h := &e.history; h.canRedo() {
		s := h.steps[h.done]
		h.done, h.open = h.done+1, false
		e.apply(s.at, s.at+len(s.removed), s.inserted, caretAt(s.at+len(s.inserted)))
	}
}
