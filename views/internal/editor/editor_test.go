package editor

import (
	"image/color"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"orca/i18n"
	"orca/views/internal/text"
)

const family = "👨\u200d👩\u200d👧\u200d👦"

var (
	engine = text.NewEngine("en")
	style  = text.Style{Size: 14, Mono: true, Color: color.NRGBA{A: 0xff}}
	// column is the width of one character.
	column = engine.Width("m", style)
)

// desk is a focused editor, twenty characters wide, that grows to four rows.
type desk struct {
	*Editor
	t      testing.TB
	window fyne.Window
	time   time.Time
	timers []func()
}

func newDesk(t testing.TB, adjust ...func(*Config)) *desk {
	test.NewTempApp(t)
	config := Config{
		Style: style, MaxLines: 4, Words: i18n.New("fr"),
		Caret: color.NRGBA{R: 0xff, A: 0xff}, Selection: color.NRGBA{B: 0xff, A: 0xff}, Muted: color.NRGBA{G: 0xff, A: 0xff},
	}
	for _, f := range adjust {
		f(&config)
	}
	d := &desk{Editor: New(engine, config), t: t}
	d.keymap, d.clock = keymapFor("linux"), d
	d.window = test.NewTempWindow(t, container.NewWithoutLayout(d.Editor))
	d.window.SetPadded(false)
	d.window.Resize(fyne.NewSize(400, 300))
	d.setWidth(20*column + gutter)
	d.OnResized = func() { d.setWidth(d.Size().Width) }
	d.window.Canvas().Focus(d.Editor)
	return d
}

func singleLine(c *Config) { c.SingleLine = true }

func (d *desk) setWidth(width float32) { d.Resize(fyne.NewSize(width, d.HeightFor(width))) }

func (d *desk) now() time.Time { return d.time }

func (d *desk) after(_ time.Duration, f func()) { d.timers = append(d.timers, f) }

// tick runs the timers that are set, and reports whether there were any.
func (d *desk) tick() bool {
	due := d.timers
	d.timers, d.time = nil, d.time.Add(time.Second)
	for _, f := range due {
		f()
	}
	return len(due) > 0
}

// press sends chords such as "ctrl+shift+Left" as Fyne's window does.
func (d *desk) press(chords string) {
	modifiers := map[string]fyne.KeyModifier{"shift": shift, "ctrl": control, "alt": option, "cmd": cmd}
	for written := range strings.FieldsSeq(chords) {
		var c chord
		for part := range strings.SplitSeq(written, "+") {
			c.key, c.modifiers = fyne.KeyName(part), c.modifiers|modifiers[part]
		}
		switch c.modifiers {
		case 0:
			d.TypedKey(&fyne.KeyEvent{Name: c.key})
		case shift:
			d.KeyDown(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
			d.TypedKey(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
			d.TypedKey(&fyne.KeyEvent{Name: c.key})
			d.KeyUp(&fyne.KeyEvent{Name: desktop.KeyShiftLeft})
		default:
			d.TypedShortcut(&desktop.CustomShortcut{KeyName: c.key, Modifier: c.modifiers})
		}
	}
}

func (d *desk) write(s string) {
	for _, r := range s {
		d.TypedRune(r)
	}
}

// start sets the text, in which "|" marks the caret.
func (d *desk) start(marked string) {
	d.SetText(strings.Replace(marked, "|", "", 1))
	d.setSelection(caretAt(strings.Index(marked, "|")))
}

// want compares the text, with "|" for the caret and "^" for a selection's other end.
func (d *desk) want(marked string) {
	d.t.Helper()
	from, to := d.selection.bounds()
	s, first, second := d.Text(), "^", "|"
	if d.selection.empty() {
		first = ""
	} else if d.selection.caret == from {
		first, second = second, first
	}
	if got := s[:from] + first + s[from:to] + second + s[to:]; got != marked {
		d.t.Errorf("got %+q, want %+q", got, marked)
	}
}

func TestTextIsKeptByteForByte(t *testing.T) {
	const awkward = "-a\r\nb\tc\x00\xff\r" + family + "\u202e\n"
	d := newDesk(t)
	clipboard := fyne.CurrentApp().Clipboard()
	clipboard.SetContent(awkward)
	d.TypedShortcut(&fyne.ShortcutPaste{Clipboard: clipboard})
	d.want(awkward + "|")

	clipboard.SetContent("")
	d.TypedShortcut(&fyne.ShortcutSelectAll{})
	d.Paste()
	d.want("^" + awkward + "|")
	d.TypedShortcut(&fyne.ShortcutCut{})
	if clipboard.Content() != awkward || !d.Empty() {
		t.Errorf("the clipboard has %+q, and the editor %+q", clipboard.Content(), d.Text())
	}
}

func TestCopyingNothingLeavesTheClipboard(t *testing.T) {
	d := newDesk(t)
	fyne.CurrentApp().Clipboard().SetContent("kept")
	d.start("a|b")
	d.Copy()
	d.Cut()
	d.Paste()
	d.want("akept|b")
}

func TestASingleLineHasNoBreaks(t *testing.T) {
	d := newDesk(t, singleLine)
	d.Insert("one\r\ntwo\nthree\n")
	d.press("Return shift+Return")
	d.want("one two three|")
}

func TestOnChangedFollowsEditsOnly(t *testing.T) {
	d, changes := newDesk(t), 0
	d.OnChanged = func() { changes++ }
	d.press("BackSpace Left")
	d.Undo()
	d.write("ab")
	d.press("Left")
	d.Undo()
	if changes != 3 {
		t.Errorf("%d changes, want two letters and an undo", changes)
	}
}

func drafts(size int) map[string]string {
	const sentence = "Failed webhooks are dropped, so retry them with backoff and add a test."
	fill := func(s string) string { return strings.Repeat(s, size/len(s)) }
	return map[string]string{"lines": fill(sentence + "\n"), "one line": fill(sentence + " ")}
}

func composer(b *testing.B) *desk {
	d := newDesk(b, func(c *Config) { c.MaxLines, c.Style.Mono = 12, false })
	d.setWidth(736)
	return d
}

func BenchmarkTyping(b *testing.B) {
	for _, size := range []struct {
		name  string
		bytes int
	}{{"1KB", 1 << 10}, {"1MB", 1 << 20}} {
		for shape, draft := range drafts(size.bytes) {
			b.Run(size.name+" "+shape, func(b *testing.B) {
				d := composer(b)
				d.SetText(draft)
				d.setSelection(caretAt(len(draft) / 3))
				for n := 0; b.Loop(); n++ {
					// Each letter makes a text not seen before, of the same length.
					d.selection.anchor--
					d.TypedRune('a' + rune(n%26))
					d.selection = caretAt(len(draft)/3 + n%41)
					d.timers = nil
				}
			})
		}
	}
}

func BenchmarkPaste1MB(b *testing.B) {
	for shape, draft := range drafts(1 << 20) {
		b.Run(shape, func(b *testing.B) {
			d := composer(b)
			fyne.CurrentApp().Clipboard().SetContent(draft)
			for b.Loop() {
				d.SetText("")
				d.rows.young, d.rows.old = nil, nil
				d.Paste()
			}
		})
	}
}
