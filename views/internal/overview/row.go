package overview

import (
	"image/color"
	"path"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/describe"
	"orca/views/internal/limit"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	padding    = 12
	indent     = padding + look.IconSize + control.Gap
	firstLine  = 46
	lineHeight = 19
	// narrowRow is the width below which what a chat is doing goes under its name.
	narrowRow = 600
)

// rowHeight includes the gap beneath the row, so that the pointer never falls between two.
func rowHeight(width float32, warned bool) float32 {
	height := float32(firstLine + control.Gap)
	if width < narrowRow {
		height += lineHeight - 6
	}
	if warned {
		height += lineHeight
	}
	return height
}

// wording is all that a row shows.
type wording struct {
	mark      paint.Icon
	markColor color.NRGBA
	// times follows says, and outlasts it when room is short.
	name, place, says, times, warning string
	added, removed                    string
	button                            string // the key of its words, if there is one
}

// The buttons of rows.
const (
	stopKey     = "views.stop"
	continueKey = "chatpane.continue"
	reviewKey   = "overview.review"
)

// row is a chat in one line. It leads to the chat, and its button does what is most likely next.
type row struct {
	widget.BaseWidget
	control.Pressable
	stillness
	id    chat.ID
	shown wording

	name, place, says, times, warning, counts *control.Label
	button                                    *control.Button
}

func newRow(l *list, k key) *row {
	kit := l.view.kit
	muted := text.Style{Size: look.ControlSize, Color: kit.Colors.Muted}
	r := &row{
		stillness: stillness{list: l}, id: k.chat,
		name: control.NewLine(kit, "", text.Style{Size: look.ControlSize, Bold: true, Color: kit.Colors.Text}),
		says: control.NewLine(kit, "", muted), times: control.NewLine(kit, "", muted), counts: control.NewLine(kit, "", muted),
		place:   control.NewLine(kit, "", kit.Small()),
		warning: control.NewLine(kit, "", text.Style{Size: look.SmallSize, Color: kit.Colors.Attention}),
	}
	r.button = control.NewButton(kit, control.Outline, "", r.act)
	r.Pressable = control.NewPressable(r, func() { l.view.config.Open(r.id) })
	r.OnFocus = func() {
		l.reveal(k)
		l.takeAim()
	}
	r.button.OnFocus = r.OnFocus
	r.ExtendBaseWidget(r)
	return r
}

func (r *row) act() {
	switch config := r.list.view.config; {
	case !r.settled():
	case r.shown.button == stopKey:
		config.Stop(r.id)
	case r.shown.button == continueKey:
		config.Continue(r.id)
	case r.shown.button == reviewKey:
		config.Review(r.id)
	}
}

func (r *row) update() {
	view := r.list.view
	e := view.config.Board.chats[r.id]
	if e == nil {
		return
	}
	now := view.word(e)
	if now == r.shown {
		return
	}
	if now.button != r.shown.button { // a second click or Enter was meant for the old one
		if r.disturb(); r.button.HasFocus() {
			control.Focus(r)
		}
		if now.button != "" {
			r.button.SetLabel(view.kit.Words.Text(now.button))
		}
	}
	r.shown = now
	r.name.SetText(now.name)
	r.place.SetText(now.place)
	r.says.SetText(now.says)
	r.times.SetText(now.times)
	r.warning.SetText(now.warning)
	r.counts.SetSpans(
		text.Span{Text: now.added, Style: text.Style{Size: look.ControlSize, Color: view.kit.Colors.Done}},
		text.Span{Text: "  " + now.removed, Style: text.Style{Size: look.ControlSize, Color: view.kit.Colors.Failed}})
	r.Refresh()
}

func (v *View) word(e *entry) wording {
	words, now := v.kit.Words, v.config.HostNow()
	w := wording{name: describe.Name(words, e.Record), place: describe.Place(e.Summary), says: v.config.Says(e.Summary), warning: v.warning(e.Summary)}
	w.mark, w.markColor = describe.Mark(v.kit.Colors, e.Summary)
	switch resets, limited := limit.Reached(e.Summary); {
	case e.Status == chat.Working && !e.Stopping:
		w.says, w.button = describe.Doing(words, e.Doing), stopKey
		if took := now.Sub(e.Since); !e.Since.IsZero() && took >= time.Minute {
			w.times = "· " + words.Age(took)
		}
		if quiet := now.Sub(e.Active); !e.Active.IsZero() && quiet >= describe.QuietAfter {
			w.times += " · " + words.Count("overview.quiet", int(quiet/time.Minute))
		}
	case e.section == Interrupted:
		if w.button = continueKey; e.Verdict == chat.Interrupted {
			w.says = words.Text("chatpane.interrupted")
		}
	case e.Later == nil && !resets.After(now) && (limited || e.section == Failed && failedTurn(e.Summary)):
		w.button = continueKey
	case e.Status == chat.Idle && e.Checkout != nil && e.Checkout.Own:
		w.added, w.removed = words.Tally(e.Checkout.Added, e.Checkout.Removed)
		w.button = reviewKey
	case e.Status == chat.Idle && e.section == Unread && e.Worktree != nil: // its work may be committed
		w.button = reviewKey
	}
	return w
}

// failedTurn leaves out a message that never went out, which has Retry in its chat.
func failedTurn(s chat.Summary) bool {
	return s.Verdict == chat.Failed && (s.Trouble == nil || s.Trouble.Code == chat.CodeTurn)
}

// warning names a file that another chat has changed too.
func (v *View) warning(s chat.Summary) string {
	if !warned(s) {
		return ""
	}
	first, message := s.Checkout.Overlaps[0], "overview.overlap"
	other := v.config.Board.chats[first.With]
	switch {
	case other == nil || len(first.Paths) == 0:
		return ""
	case len(s.Checkout.Overlaps) > 1:
		message = "overview.overlapChats"
	case first.Count > 1:
		message = "overview.overlapFiles"
	}
	return v.kit.Words.Fill(message, i18n.Args{"Files": path.Base(first.Paths[0]), "Name": describe.Name(v.kit.Words, other.Record)})
}

func (r *row) handle() control.Focusable { return r }
func (r *row) hasFocus() bool            { return r.HasFocus() || r.button.HasFocus() }
func (r *row) holdsRows() bool           { return r.Hovered() || r.button.Hovered() }
func (r *row) unsettle()                 { r.disturb() }

func (r *row) Move(position fyne.Position) {
	if position != r.Position() {
		r.disturb()
	}
	r.BaseWidget.Move(position)
}

func (r *row) Tapped(event *fyne.PointEvent) {
	if r.settled() {
		r.Pressable.Tapped(event)
	}
}

func (r *row) TappedSecondary(event *fyne.PointEvent) {
	r.list.view.config.Menu(r.id, event.AbsolutePosition)
}

// TypedRune shows the chat's menu on Space, as in the sidebar.
func (r *row) TypedRune(letter rune) {
	if letter == ' ' {
		r.list.view.config.Menu(r.id, fyne.CurrentApp().Driver().AbsolutePositionForObject(r).AddXY(indent, firstLine))
	}
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(r, r.list.view.kit.Text, r.draw, nil)
}

func (r *row) draw(s *paint.Surface, size fyne.Size) {
	colors := r.list.view.kit.Colors
	whole := text.Box{Width: size.Width, Height: size.Height - control.Gap}
	control.Tray(s, whole, colors)
	if r.Hovered() {
		s.Rect(whole, look.Fade(colors.Text, 0.04), look.CardRadius)
	}
	if r.Focused() {
		s.Frame(whole, colors.Accent, look.CardRadius)
		s.Frame(control.Inset(whole, 1), colors.Accent, look.CardRadius-1)
	}
	right := r.drawEnd(s, text.Box{Width: size.Width, Height: rowHeight(size.Width, false) - control.Gap})

	line := text.Box{X: indent, Y: (firstLine - lineHeight) / 2, Width: min(r.titleWidth(), right-indent), Height: lineHeight}
	rest := line
	if size.Width < narrowRow {
		line.Y -= 3
		rest.Y = line.Y + lineHeight
	} else {
		line.Width = min(line.Width, max((right-indent)*0.55, right-indent-r.says.NaturalWidth()-r.times.NaturalWidth()-padding-control.Gap))
		rest.X += float32(int(line.Width)) + padding
	}
	s.Icon(r.shown.mark, r.shown.markColor, text.Box{X: padding, Y: line.Y + 2, Width: look.IconSize, Height: look.IconSize})
	r.drawTitle(s, line)
	const space = 4
	times := min(r.times.NaturalWidth(), max(0, right-rest.X)*0.7)
	rest.Width = max(1, min(r.says.NaturalWidth(), right-rest.X-times-space))
	s.Object(r.says, rest)
	s.Object(r.times, text.Box{X: rest.X + rest.Width + space, Y: rest.Y, Width: times, Height: lineHeight})

	if r.shown.warning != "" && size.Height > rowHeight(size.Width, false) {
		const icon = 13
		y := rest.Y + lineHeight + 1
		s.Icon(look.IconWarning, colors.Attention, text.Box{X: indent, Y: y + 3, Width: icon, Height: icon})
		s.Object(r.warning, text.Box{X: indent + icon + 5, Y: y, Width: max(1, size.Width-padding-indent-icon-5), Height: lineHeight})
	}
}

// placePadding is on each side of a row's place, inside its tint.
const placePadding = 6

func (r *row) titleWidth() float32 {
	return r.name.NaturalWidth() + control.Gap + r.place.NaturalWidth() + 2*placePadding
}

// drawTitle gives the place up to half of the line, and more if the name leaves it.
func (r *row) drawTitle(s *paint.Surface, line text.Box) {
	room := max(2, line.Width-control.Gap-2*placePadding)
	place := min(r.place.NaturalWidth(), max(room/2, room-r.name.NaturalWidth()))
	line.Width = float32(int(room - place))
	s.Object(r.name, line)
	tint := text.Box{X: line.X + line.Width + control.Gap, Y: line.Y, Width: place + 2*placePadding, Height: line.Height}
	s.Rect(tint, control.Wash(r.list.view.kit.Colors), look.ControlRadius)
	s.Object(r.place, text.Box{X: tint.X + placePadding, Y: line.Y, Width: place, Height: line.Height})
}

// drawEnd draws the counts and the button, and returns where the room before them ends.
func (r *row) drawEnd(s *paint.Surface, whole text.Box) (right float32) {
	right = whole.Width - padding
	if r.shown.button == "" {
		return right
	}
	button := text.Box{Y: float32(int((whole.Height - control.Height) / 2)), Width: r.button.MinSize().Width, Height: control.Height}
	button.X = right - button.Width
	s.Object(r.button, button)
	if right = button.X - padding; r.shown.added != "" {
		right -= r.counts.NaturalWidth()
		s.Object(r.counts, text.Box{X: right, Y: button.Y, Width: r.counts.NaturalWidth(), Height: control.Height})
		right -= padding
	}
	return right
}
