// Package finder is the bar that finds a text in the open chat. The host
// counts the matches in the whole history, and the transcript shows them.
package finder

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/i18n"
	"orca/internal/match"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
	"orca/views/internal/transcript"
)

// Height is the bar's, while it is open.
const Height = 46

// StepKey goes to the next match, and with Shift to the previous.
const StepKey = fyne.KeyF3

// recentPositions are counted first, so that a match at the end of a long history doesn't wait for the rest.
const recentPositions = 2000

// counting stands for a count that isn't known yet.
const counting = "…"

// Intents is what the bar asks for.
type Intents struct {
	// Find counts a text in the items from a position on. It need not answer
	// a request that another has followed.
	Find    func(text string, from chat.Position, done func([]chat.Occurrences, *chat.Refusal))
	Refused func(*chat.Refusal)
	Close   func()
}

// Bar is a field, a count, and buttons that step through the matches.
type Bar struct {
	widget.BaseWidget
	kit        *look.Kit
	intents    Intents
	transcript *transcript.Transcript

	field                *control.Field
	count                *control.Label
	previous, next, shut *control.Button

	open    bool
	query   match.Query
	matches matches
	// asked numbers the requests. While one is out, stale is the first position that has changed since.
	asked   int
	waiting bool
	stale   chat.Position
}

// New returns a closed bar for a transcript.
func New(kit *look.Kit, t *transcript.Transcript, intents Intents) *Bar {
	b := &Bar{
		kit: kit, intents: intents, transcript: t,
		field: control.NewField(kit, kit.Words.Text("search.findHint")), count: control.NewLine(kit, "", kit.Small()),
		shut: control.NewIconButton(kit, look.IconClose, intents.Close),
	}
	b.previous = control.NewIconButton(kit, look.IconArrowUp, func() { b.Step(-1) })
	b.next = control.NewIconButton(kit, look.IconArrowDown, func() { b.Step(1) })
	b.field.OnKey, b.field.OnCancel, b.field.Editor.OnChanged = b.key, intents.Close, b.find
	b.ExtendBaseWidget(b)
	return b
}

// IsOpen reports whether the bar is on show.
func (b *Bar) IsOpen() bool { return b.open }

// Open starts to find the text that the bar last had.
func (b *Bar) Open() {
	if !b.open {
		b.open, b.matches = true, matches{}
		b.find()
	}
}

// Focus gives the field the keyboard, so that typing replaces its text.
func (b *Bar) Focus() {
	b.field.Focus()
	b.field.Editor.SelectAll()
}

// Close ends the search, and takes every highlight away.
func (b *Bar) Close() {
	b.open, b.query, b.waiting = false, match.Query{}, false
	b.asked++
	b.transcript.Highlight(b.query)
}

// Step goes to the next match for 1, and the previous for -1.
func (b *Bar) Step(direction int) {
	b.matches.step(direction)
	b.showCurrent()
}

// Changed counts again in what an update has changed.
func (b *Bar) Changed(update chat.Update) {
	if update.Fresh {
		b.stale = 0
	}
	for _, row := range update.Rows {
		b.stale = min(b.stale, row.Position)
	}
	b.recount()
}

func (b *Bar) key(key fyne.KeyName, modifier fyne.KeyModifier) bool {
	switch {
	case (control.IsEnter(key) || key == StepKey) && modifier == fyne.KeyModifierShift:
		b.Step(-1)
	case control.IsEnter(key) || key == StepKey:
		b.Step(1)
	case key == fyne.KeyPageUp:
		b.transcript.Page(-1)
	case key == fyne.KeyPageDown:
		b.transcript.Page(1)
	default:
		return false
	}
	return true
}

// find starts afresh with what is typed, from the match or the item in view.
func (b *Bar) find() {
	near, typed := b.transcript.LastInView(), b.field.Editor.Text()
	if b.matches.position != 0 {
		near = b.matches.position
	}
	b.asked++
	b.query, b.waiting, b.matches.items, b.matches.partial = match.Query{}, false, nil, true
	if len(typed) > chat.MaxQuery {
		b.intents.Refused(chat.Refuse(chat.QueryTooLong, chat.Facts{Limit: chat.MaxQuery}))
	} else {
		b.query = match.Substring(typed)
	}
	if b.transcript.Highlight(b.query); b.query.Empty() {
		b.matches = matches{}
		b.showCount()
		return
	}
	b.count.SetText(counting)
	b.Refresh()
	recent := b.transcript.Highest() - recentPositions
	if recent <= 0 || near < recent {
		recent = 0
	}
	b.countFrom(recent, near)
}

// countFrom goes to the match nearest to a position as soon as it is known, and then counts the rest.
func (b *Bar) countFrom(from, near chat.Position) {
	b.ask(from, func() {
		if b.matches.startNear(near); b.matches.partial && b.matches.position == 0 {
			b.countFrom(0, near)
			return
		}
		if b.showCurrent(); b.matches.partial {
			b.ask(0, b.showCount)
		}
	})
}

func (b *Bar) recount() {
	if !b.query.Empty() && !b.waiting && b.stale != chat.End {
		b.ask(b.stale, b.showCount)
	}
}

func (b *Bar) ask(from chat.Position, then func()) {
	asked := b.asked
	b.waiting, b.stale = true, chat.End
	b.intents.Find(b.field.Editor.Text(), from, func(found []chat.Occurrences, refusal *chat.Refusal) {
		if asked != b.asked {
			return
		}
		if b.waiting = false; refusal != nil {
			if b.stale = min(b.stale, from); b.matches.partial { // for the next update to try
				b.stale = 0
			}
			b.intents.Refused(refusal)
			return
		}
		b.matches.replace(from, found)
		then()
		b.recount()
	})
}

func (b *Bar) showCurrent() {
	if i, found := b.matches.search(b.matches.position); found {
		count := b.matches.items[i].Count
		b.transcript.Land(transcript.Match{Query: b.query, Position: b.matches.position, Index: min(b.matches.index, count-1), Count: count})
	} else if b.waiting {
		return
	}
	b.showCount()
}

func (b *Bar) showCount() {
	number, all := b.matches.place()
	switch {
	case b.query.Empty():
		b.count.SetText("")
	case b.matches.partial:
		b.count.SetText(counting)
	case all == 0:
		b.count.SetText(b.kit.Words.Text("search.none"))
	default:
		b.count.SetText(b.kit.Words.Fill("search.place", i18n.Args{"Number": b.kit.Words.Number(number), "All": b.kit.Words.Number(all)}))
	}
	b.previous.SetEnabled(all > 0)
	b.next.SetEnabled(all > 0)
	b.Refresh()
}

// Tapped implements fyne.Tappable, for a click beside the field.
func (b *Bar) Tapped(*fyne.PointEvent) { b.field.Focus() }

// CreateRenderer implements fyne.Widget.
func (b *Bar) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(b, b.kit.Text, b.draw, nil)
}

func (b *Bar) draw(s *paint.Surface, size fyne.Size) {
	// The count has the same room whatever it says, so that the field holds still.
	const top, countWidth = (Height - control.Height) / 2, 84
	x, width := look.ColumnIn(size.Width)
	buttons := x + width - 3*control.Height
	count := buttons - max(countWidth, b.count.NaturalWidth()) - control.Gap
	s.Object(b.field, text.Box{X: x, Y: top, Width: max(1, count-x-control.Gap), Height: control.Height})
	s.Object(b.count, text.Box{X: buttons - control.Gap - b.count.NaturalWidth(), Y: top, Width: b.count.NaturalWidth(), Height: control.Height})
	for i, button := range []*control.Button{b.previous, b.next, b.shut} {
		s.Object(button, text.Box{X: buttons + float32(i)*control.Height, Y: top, Width: control.Height, Height: control.Height})
	}
	s.Rect(text.Box{Y: size.Height - 1, Width: size.Width, Height: 1}, b.kit.Colors.Line, 0)
}
