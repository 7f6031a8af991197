// Package editor is the widget in which text is typed. It keeps text byte for
// byte, and a keystroke costs the same however long the text is.
package editor

import (
	"image/color"
	"math"
	"runtime"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/i18n"
	"orca/views/internal/copying"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Config is an editor's look and limits.
type Config struct {
	Style                   text.Style
	Muted, Selection, Caret color.NRGBA
	Placeholder             string
	MinLines, MaxLines      int  // it grows between the two, and then scrolls
	SingleLine              bool // scrolls sideways, and line breaks become spaces
	Words                   *i18n.Words
	// Tell says why a copy was declined.
	Tell func(message string)
	// ShowMenu shows the context menu at a position on the canvas.
	ShowMenu func(owner fyne.CanvasObject, at fyne.Position, items ...*fyne.MenuItem)
}

// Editor is an editing widget with no border or background of its own.
type Editor struct {
	widget.BaseWidget

	OnChanged func() // after any change to the text, SetText's too
	OnResized func() // an edit changed HeightFor
	OnFocus   func(focused bool)
	// OnKey is asked first about every key and chord, except those meant for an
	// input method.
	OnKey func(fyne.KeyName, fyne.KeyModifier) (handled bool)
	// OnKeyUp is called when any key is released.
	OnKeyUp func()
	// OnMoved is called when the caret or the selection moves without an edit.
	OnMoved func()
	// OnPaste is asked first about every paste, even one with no text.
	OnPaste func(text string) (handled bool)
	// OnCopy returns what a selection that is copied or cut stands for.
	OnCopy func(selected string) string
	// KeepsTab gives Tab to OnKey. Otherwise Tab moves the focus.
	KeepsTab bool

	config  Config
	keymap  keymap
	buffer  buffer
	rows    rows
	history history
	guard   guard
	view    view
	pointer pointer
	blink   blink
	clock   clock

	selection selection
	goal      float32 // the x that Up and Down aim for; negative for the caret's own
	lines     int     // how many the text asked for when last counted
	focused   bool
	shift     bool
}

// selection runs from where it began to the caret, which may come first.
type selection struct {
	anchor, caret int
	rowEnd        bool // where a line wraps, the caret stands on the earlier row
}

func caretAt(offset int) selection { return selection{anchor: offset, caret: offset} }

func (s selection) bounds() (from, to int) { return min(s.anchor, s.caret), max(s.anchor, s.caret) }

func (s selection) empty() bool { return s.anchor == s.caret }

// New returns an empty editor.
func New(engine *text.Engine, config Config) *Editor {
	config.MinLines = max(config.MinLines, 1)
	config.MaxLines = max(config.MaxLines, config.MinLines)
	if config.SingleLine {
		config.MinLines, config.MaxLines = 1, 1
	}
	e := &Editor{config: config, keymap: keymapFor(runtime.GOOS), clock: eventLoop{}, goal: -1, lines: config.MinLines}
	lineHeight := float32(math.Round(1.5 * float64(config.Style.Size)))
	e.rows = rows{engine: engine, style: config.Style, options: text.Options{LineHeight: lineHeight}, buffer: &e.buffer}
	e.ExtendBaseWidget(e)
	return e
}

// Text returns the whole text. It costs its length.
func (e *Editor) Text() string { return e.buffer.slice(0, e.buffer.len()) }

// Start returns up to most bytes from the start of the text.
func (e *Editor) Start(most int) string { return e.buffer.slice(0, min(most, e.buffer.len())) }

// Empty reports whether there is no text.
func (e *Editor) Empty() bool { return e.buffer.len() == 0 }

// Len returns the length of the text in bytes.
func (e *Editor) Len() int { return e.buffer.len() }

// SelectedText returns the selection's text.
func (e *Editor) SelectedText() string { return e.buffer.slice(e.selection.bounds()) }

// SetText replaces the text, puts the caret at its end and forgets what could be undone.
func (e *Editor) SetText(s string) {
	s = e.admit(s)
	e.history = history{}
	e.apply(0, e.buffer.len(), s, caretAt(len(s)))
}

// Insert replaces the selection, as one step to undo.
func (e *Editor) Insert(s string) {
	from, to := e.selection.bounds()
	e.edit(from, to, e.admit(s), command)
}

// Replace replaces a range of bytes, as one step to undo.
func (e *Editor) Replace(from, to int, with string) { e.edit(from, to, e.admit(with), command) }

// BeforeCaret returns up to most bytes that end at the caret, and where they
// start. It returns none while there is a selection.
func (e *Editor) BeforeCaret(most int) (before string, start int) {
	caret := e.selection.caret
	if !e.selection.empty() {
		return "", caret
	}
	start = max(0, caret-most)
	return e.buffer.slice(start, caret), start
}

// SelectAll selects the whole text.
func (e *Editor) SelectAll() { e.setSelection(selection{caret: e.buffer.len()}) }

// SetPlaceholder sets what shows while there is no text.
func (e *Editor) SetPlaceholder(s string) {
	if s != e.config.Placeholder {
		e.config.Placeholder = s
		e.Refresh()
	}
}

// Copy puts the selection on the clipboard.
func (e *Editor) Copy() { e.copyTo(fyne.CurrentApp().Clipboard()) }

// Cut moves the selection to the clipboard.
func (e *Editor) Cut() { e.cutTo(fyne.CurrentApp().Clipboard()) }

// Paste replaces the selection with the clipboard's text, if it has any.
func (e *Editor) Paste() { e.pasteFrom(fyne.CurrentApp().Clipboard()) }

func (e *Editor) copyTo(clipboard fyne.Clipboard) (copied bool) {
	selected := e.SelectedText()
	if e.OnCopy != nil {
		selected = e.OnCopy(selected)
	}
	return selected != "" && copying.To(clipboard, selected, e.config.Words, e.config.Tell)
}

func (e *Editor) cutTo(clipboard fyne.Clipboard) {
	if e.copyTo(clipboard) {
		e.Insert("")
	}
}

func (e *Editor) pasteFrom(clipboard fyne.Clipboard) {
	s := clipboard.Content()
	if handled := e.OnPaste != nil && e.OnPaste(s); !handled && s != "" {
		e.Insert(s)
	}
}

var joinLines = strings.NewReplacer("\r\n", " ", "\n", " ", "\r", " ")

func (e *Editor) admit(s string) string {
	if e.config.SingleLine {
		return joinLines.Replace(strings.TrimRight(s, "\r\n"))
	}
	return s
}

// edit makes a change that can be undone.
func (e *Editor) edit(from, to int, with string, how gesture) {
	if from == to && with == "" {
		return
	}
	e.history.record(step{at: from, removed: e.buffer.slice(from, to), inserted: with, before: e.selection, gesture: how})
	e.apply(from, to, with, caretAt(from+len(with)))
}

func (e *Editor) apply(from, to int, with string, after selection) {
	e.buffer.replace(from, to, with)
	e.selection, e.goal = after, -1
	e.view.top = min(e.view.top, from)
	e.view.following = true
	if lines := e.countLines(e.Size().Width); lines != e.lines {
		e.lines = lines
		if e.OnResized != nil {
			e.OnResized()
		}
	}
	e.wake()
	if e.OnChanged != nil {
		e.OnChanged()
	}
}

func (e *Editor) setSelection(s selection) {
	e.selection, e.goal = s, -1
	e.history.open = false
	e.view.following = true
	e.wake()
	if e.OnMoved != nil {
		e.OnMoved()
	}
}

// FocusGained is part of fyne.Focusable.
func (e *Editor) FocusGained() { e.setFocused(true) }

// FocusLost is part of fyne.Focusable.
func (e *Editor) FocusLost() { e.setFocused(false) }

func (e *Editor) setFocused(focused bool) {
	e.focused, e.shift, e.guard = focused, false, guard{}
	e.wake()
	if e.OnFocus != nil {
		e.OnFocus(focused)
	}
}

func (e *Editor) canvas() fyne.Canvas { return paint.CanvasOf(e) }
