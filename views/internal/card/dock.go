// Package card shows the approvals, questions and plans that wait for the
// user, and turns a click or a chord into exactly one answer.
package card

import (
	"net/url"
	"strconv"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// SettleTime is how long a card ignores the user after it appears, moves or
// changes: input that soon was meant for whatever stood there before.
const SettleTime = 500 * time.Millisecond

// Dock shows a chat's oldest pending card, and how many wait. It never takes
// the focus unless the user asks it to.
type Dock struct {
	widget.BaseWidget
	// OnAnswer is called once for a card, until Refused.
	OnAnswer func(chat.Position, chat.Answer)
	// OnUnsent takes what was typed in a chat's card and can no longer be sent from it.
	OnUnsent func(id chat.ID, words string)
	// OnResized says that HeightFor may have changed.
	OnResized func()
	// OnLeave asks for the focus to go back to the composer.
	OnLeave func()
	// OnTyped takes what is typed while a card's body has the focus, and
	// OnOpenLink and OnOpenPath what is clicked in it.
	OnTyped    func(rune)
	OnOpenLink func(*url.URL)
	OnOpenPath func(path string, line int)
	// OnFocus, if set, hears of the keyboard coming to one of the card's buttons.
	OnFocus func()
	// Bare leaves the frame to the owner, and Unhinted leaves out the chord.
	Bare, Unhinted bool
	// ModEnter says that Enter breaks a line, leaving Mod+Enter to send.
	ModEnter bool
	// Now is the clock.
	Now func() time.Time

	kit   *look.Kit
	aside *control.Label
	card  *card
	// parked holds the unanswered cards that left the dock with their chats.
	parked map[identity]parked

	stillSince time.Time
	drawn      fyne.Size
}

type identity struct {
	chat     chat.ID
	position chat.Position
}

// card is one pending card and how far its answer has got.
type card struct {
	identity
	form     form
	answered bool
	// sent is the typed words that the answer carries.
	sent string
}

// form is the part of a card that depends on its kind.
type form interface {
	// sheet returns what the card shows at present.
	sheet() *sheet
	// allow and deny are what the chords do.
	allow()
	deny()
	// escape closes a field that is open, and reports whether there was one.
	escape() bool
	// progress returns how far the answer has got, for resume in a new form of the same card.
	progress() progress
	resume(progress)
}

// NewDock returns an empty dock.
func NewDock(kit *look.Kit) *Dock {
	d := &Dock{kit: kit, Now: time.Now, aside: control.NewLine(kit, "", kit.Small()), parked: map[identity]parked{}}
	d.ExtendBaseWidget(d)
	return d
}

// SetOpen takes all of a chat's open items, oldest first. Paths are shown relative to dir.
func (d *Dock) SetOpen(id chat.ID, open []chat.Item, dir string) {
	var pending []*chat.Item
	for i := range open {
		if open[i].State == chat.Pending && open[i].Card != nil {
			pending = append(pending, &open[i])
		}
	}
	if len(pending) == 0 {
		d.Abandon(id)
		d.replace(nil)
		return
	}
	oldest := pending[0]
	if aside := d.asideOf(oldest.Kind, len(pending), dir); aside != d.aside.Text() {
		d.aside.SetText(aside)
		d.Refresh()
	}
	if d.Shows(id, oldest.Position) {
		return
	}
	var positions []chat.Position
	for _, item := range pending {
		positions = append(positions, item.Position)
	}
	d.Abandon(id, positions...)
	d.show(id, *oldest, dir)
}

// SetCard shows one pending card, whatever others its chat has.
func (d *Dock) SetCard(id chat.ID, item chat.Item, dir string) {
	d.aside.SetText(d.asideOf(item.Kind, 1, dir))
	d.show(id, item, dir)
}

func (d *Dock) show(id chat.ID, item chat.Item, dir string) {
	next := &card{identity: identity{id, item.Position}}
	if len(item.Card.Questions) > 0 {
		next.form = newQuestionnaire(d, *item.Card)
	} else {
		next.form = newDecision(d, item, dir)
	}
	before, resumes := d.parked[next.identity]
	if resumes {
		delete(d.parked, next.identity)
		next.form.resume(before.progress)
	}
	d.park(d.card, false)
	d.replace(next)
	if field := next.form.sheet().field; resumes && before.typing && field != nil {
		field.Focus()
	}
}

// Shows reports whether that card is the one in the dock.
func (d *Dock) Shows(id chat.ID, position chat.Position) bool {
	return d.card != nil && d.card.chat == id && d.card.position == position
}

// Page scrolls the card's body by a page, and reports whether it moved.
func (d *Dock) Page(direction int) bool {
	if d.card == nil || d.card.form.sheet().body == nil {
		return false
	}
	body := d.card.form.sheet().body
	before, _ := body.Anchor()
	body.Page(direction)
	after, _ := body.Anchor()
	return after != before
}

// Empty reports whether no card is shown.
func (d *Dock) Empty() bool { return d.card == nil }

// Allow is the chord that allows once or approves. It takes the focus to a question.
func (d *Dock) Allow() {
	if d.ready() {
		d.card.form.allow()
	}
}

// Deny is the chord that denies or declines. For a plan it asks what should change.
func (d *Dock) Deny() {
	if d.ready() {
		d.card.form.deny()
	}
}

// Escape closes an open reason field or takes the focus out of the card, and
// reports whether there was either to do.
func (d *Dock) Escape() bool {
	if d.card == nil || !d.card.form.escape() && !d.card.form.sheet().hasFocus() {
		return false
	}
	d.OnLeave()
	return true
}

// Refused says that the last answer was not taken, so the card can be answered again.
func (d *Dock) Refused() {
	if d.card != nil && d.card.answered {
		d.card.answered = false
		d.changed()
	}
}

// HeightFor returns the dock's height at that width. It passes limit only if
// the card would otherwise lose its buttons or all of its content.
func (d *Dock) HeightFor(width, limit float32) float32 {
	if d.card == nil {
		return 0
	}
	return d.card.form.sheet().layout(d.aside.NaturalWidth(), width, limit).height
}

// Move implements fyne.CanvasObject.
func (d *Dock) Move(position fyne.Position) {
	if position != d.Position() {
		d.Unsettle()
	}
	d.BaseWidget.Move(position)
}

// CreateRenderer implements fyne.Widget.
func (d *Dock) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(d, d.kit.Text, d.draw, func() fyne.Size { return fyne.Size{} })
}

func (d *Dock) draw(s *paint.Surface, size fyne.Size) {
	if d.card == nil || size.IsZero() {
		return
	}
	if !d.Bare {
		Frame(s, control.Whole(size), d.kit.Colors)
	}
	sheet := d.card.form.sheet()
	boxes := sheet.layout(d.aside.NaturalWidth(), size.Width, size.Height)
	s.Icon(sheet.icon, d.kit.Colors.Attention, text.Box{X: padding, Y: padding + 2, Width: look.IconSize, Height: look.IconSize})
	s.Object(d.aside, boxes.aside)
	if d.Unhinted {
		boxes.hint = text.Box{}
	}
	for _, button := range sheet.buttons {
		button.OnFocus = d.OnFocus
	}
	sheet.draw(s, boxes, !d.card.answered)
	// The wait starts once the card is drawn, however long that took.
	if size != d.drawn {
		d.drawn, d.stillSince = size, d.Now()
	}
}

func (d *Dock) asideOf(kind chat.Kind, count int, dir string) string {
	switch {
	case count > 1:
		return d.kit.Words.Fill("card.waiting", i18n.Args{"Count": strconv.Itoa(count)})
	case kind == chat.KindApproval && dir != "":
		return d.kit.Words.Fill("card.in", i18n.Args{"Folder": hostpath.Base(dir)})
	default:
		return ""
	}
}

func (d *Dock) replace(next *card) {
	if next == d.card {
		return
	}
	if d.card != nil && d.card.form.sheet().hasFocus() {
		d.OnLeave()
	}
	d.card = next
	d.changed()
}

// changed shows a card whose controls are no longer the same, or where they were.
func (d *Dock) changed() {
	d.drawn, d.stillSince = fyne.Size{}, d.Now()
	d.OnResized()
	d.Refresh()
}

func (d *Dock) ready() bool {
	return d.card != nil && !d.card.answered && d.Now().Sub(d.stillSince) >= SettleTime
}

// guarded returns act as a control of f may call it: only while f's card is
// shown and ready. Fyne can go on sending keys to a control that is gone.
func (d *Dock) guarded(f form, act func()) func() {
	return func() {
		if d.ready() && d.card.form == f {
			act()
		}
	}
}

func (d *Dock) answer(answer chat.Answer) {
	sent, left := d.card.form.progress().split(answer)
	d.card.answered, d.card.sent = true, sent
	d.Refresh()
	d.OnLeave()
	d.handBack(d.card.chat, left)
	d.OnAnswer(d.card.position, answer)
}
