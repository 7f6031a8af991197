package editor

// place is where a caret can stand.
type place struct {
	offset int
	rowEnd bool
}

// motion finds where the caret would go.
type motion func(*Editor) place

func (r row) place(offset int) place { return place{offset, offset == r.end && r.wraps()} }

// moveTo moves the caret, and the anchor too unless the selection is extended.
func (e *Editor) moveTo(p place, extend bool) {
	s := selection{anchor: p.offset, caret: p.offset, rowEnd: p.rowEnd}
	if extend {
		s.anchor = e.selection.anchor
	}
	e.setSelection(s)
}

func previousGrapheme(e *Editor) place {
	return place{offset: e.buffer.previousGrapheme(e.selection.caret)}
}

func nextGrapheme(e *Editor) place { return place{offset: e.buffer.nextGrapheme(e.selection.caret)} }

func wordStart(e *Editor) place {
	caret := e.selection.caret
	from, _ := e.buffer.wordAt(max(0, caret-1))
	if from > 0 && e.buffer.blank(from, caret) {
		if earlier, _ := e.buffer.wordAt(from - 1); e.buffer.slice(from-1, from) != "\n" {
			from = earlier
		}
	}
	return place{offset: from}
}

func wordEnd(e *Editor) place {
	caret := e.selection.caret
	_, to := e.buffer.wordAt(caret)
	if end, _ := e.buffer.lineEnd(to, min(e.buffer.len(), to+2)); to < end && e.buffer.blank(caret, to) {
		_, to = e.buffer.wordAt(to)
	}
	return place{offset: to}
}

// nextWordStart is where Windows stops: past the spaces that follow a word.
func nextWordStart(e *Editor) place {
	_, to := e.buffer.wordAt(e.selection.caret)
	if _, further := e.buffer.wordAt(to); e.buffer.blank(to, further) {
		to = further
	}
	return place{offset: to}
}

func rowStart(e *Editor) place {
	if e.config.SingleLine {
		return textStart(e)
	}
	return place{offset: e.caretRow().start}
}

func rowEnd(e *Editor) place {
	if e.config.SingleLine {
		return textEnd(e)
	}
	r := e.caretRow()
	return r.place(r.end)
}

func lineStart(e *Editor) place { return place{offset: e.buffer.lineStart(e.selection.caret, 0)} }

func lineEnd(e *Editor) place {
	end, _ := e.buffer.lineEnd(e.selection.caret, e.buffer.len())
	return place{offset: end}
}

// lineUp goes to the start of the line, or from there to the start of the one before.
func lineUp(e *Editor) place {
	return place{offset: e.buffer.lineStart(max(0, e.selection.caret-1), 0)}
}

// lineDown goes to the end of the line, or from there to the end of the next.
func lineDown(e *Editor) place {
	end, _ := e.buffer.lineEnd(nextGrapheme(e).offset, e.buffer.len())
	return place{offset: end}
}

// restOfLine reaches the end of the line, or from there past its line break.
func restOfLine(e *Editor) place {
	return place{offset: max(lineEnd(e).offset, nextGrapheme(e).offset)}
}

func textStart(*Editor) place { return place{} }

func textEnd(e *Editor) place { return place{offset: e.buffer.len()} }

// action is what a key does. Shift makes a movement extend the selection.
type action func(e *Editor, shift bool)

func move(m motion) action {
	return func(e *Editor, shift bool) { e.moveTo(m(e), shift) }
}

// sideways is an arrow key, which goes the other way in right-to-left text.
func sideways(right bool, back, forward action) action {
	return func(e *Editor, shift bool) {
		if right != e.caretRow().line.RightToLeft() {
			forward(e, shift)
		} else {
			back(e, shift)
		}
	}
}

// stepBack and stepForward leave a selection at its edge.
func stepBack(e *Editor, shift bool) {
	if from, to := e.selection.bounds(); from < to && !shift {
		e.setSelection(caretAt(from))
		return
	}
	e.moveTo(previousGrapheme(e), shift)
}

func stepForward(e *Editor, shift bool) {
	if from, to := e.selection.bounds(); from < to && !shift {
		e.setSelection(caretAt(to))
		return
	}
	e.moveTo(nextGrapheme(e), shift)
}

// moveRows keeps the caret's column through rows that are too short for it.
// Past the first or last row it goes to that end of the text.
func (e *Editor) moveRows(n int, shift bool) {
	from, goal := e.caretRow(), e.goal
	if goal < 0 {
		goal = from.x(e.selection.caret)
	}
	switch to, steps := e.rows.step(from, n); {
	case steps > 0 && !e.config.SingleLine:
		e.moveTo(to.place(to.offsetAt(goal)), shift)
	case n < 0:
		e.moveTo(textStart(e), shift)
	default:
		e.moveTo(textEnd(e), shift)
	}
	e.goal = goal
}

func byRow(direction int) action {
	return func(e *Editor, shift bool) { e.moveRows(direction, shift) }
}

func byPage(direction int) action {
	return func(e *Editor, shift bool) {
		n := direction * max(1, e.capacity()-1)
		e.scroll(n)
		e.moveRows(n, shift)
	}
}

// erase removes the selection, or else what lies between the caret and where m leads.
func erase(m motion, how gesture) action {
	return func(e *Editor, _ bool) {
		if !e.selection.empty() {
			e.Insert("")
			return
		}
		from, to := selection{anchor: m(e).offset, caret: e.selection.caret}.bounds()
		e.edit(from, to, "", how)
	}
}
