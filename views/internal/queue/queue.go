// Package queue shows a chat's follow-ups above the composer. Its cost is that
// of the few rows in view, however many follow-ups wait and however long they are.
package queue

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	mostRows = 4
	// settleTime is how long rows ignore clicks after they move: a click that
	// soon was meant for the follow-up that stood there before.
	settleTime = 500 * time.Millisecond
	// previewBytes is more than the widest row can show.
	previewBytes = 600
)

const iconPaused = look.IconIdle + `<path d="M9.8 8.7V15.3M14.2 8.7V15.3"/>`

// Intents is what a list asks of its owner. None may be nil.
type Intents struct {
	Steer, Edit, Delete func(chat.FollowUp)
	Resume              func()
	// Resized says that HeightFor may have changed.
	Resized func()
	// Leave asks for the focus to go back to the composer.
	Leave func()
}

// List is the follow-ups in order, under a heading when the queue is paused, a
// card waits, or not all of it is in view.
type List struct {
	widget.BaseWidget
	// Now is the clock.
	Now func() time.Time

	kit     *look.Kit
	intents Intents
	queue   chat.Queue
	status  chat.Status

	heading                *control.Strip
	earlier, later, resume *control.Button
	// rows holds those in view by follow-up, so that the focus never passes to another.
	rows         map[int64]*control.Strip
	first, shown int
	wheel        float32
	stillSince   time.Time
	focusOwed    bool
}

// New returns an empty list.
func New(kit *look.Kit, intents Intents) *List {
	l := &List{Now: time.Now, kit: kit, intents: intents, rows: map[int64]*control.Strip{}}
	l.earlier = control.NewIconButton(kit, look.IconArrowUp, func() { l.scrollTo(l.first - l.shown) })
	l.later = control.NewIconButton(kit, look.IconArrowDown, func() { l.scrollTo(l.first + l.shown) })
	l.resume = control.NewButton(kit, control.Link, kit.Words.Text("queue.resume"), intents.Resume)
	l.heading = control.NewStrip(kit, "", "")
	l.ExtendBaseWidget(l)
	return l
}

// Set shows the queue as it now is. Set an empty one between two chats.
func (l *List) Set(queue chat.Queue) {
	if len(queue.FollowUps) == 0 && l.Empty() {
		l.focusOwed = false
		return
	}
	focused := l.HasFocus()
	sameID := func(a, b chat.FollowUp) bool { return a.ID == b.ID }
	if queue.Paused != l.queue.Paused || !slices.EqualFunc(queue.FollowUps, l.queue.FollowUps, sameID) {
		l.stillSince = l.Now()
	}
	if l.queue = queue; l.Empty() {
		l.first, l.heading.Buttons = 0, nil
		clear(l.rows)
	}
	l.intents.Resized()
	l.Refresh()
	if l.focusOwed {
		l.Focus()
	} else if focused && !l.HasFocus() {
		l.intents.Leave()
	}
}

// SetStatus says what the chat is doing, which bears on what sending a follow-up means.
func (l *List) SetStatus(status chat.Status) {
	if l.status = status; !l.Empty() {
		l.intents.Resized()
		l.Refresh()
	}
}

// Empty reports whether no follow-up waits.
func (l *List) Empty() bool { return len(l.queue.FollowUps) == 0 }

// HeightFor returns the list's height. It keeps within limit by scrolling, down to one row.
func (l *List) HeightFor(limit float32) float32 {
	rows, headed := l.fit(limit)
	if headed {
		rows++
	}
	return float32(rows) * control.StripHeight
}

func (l *List) fit(limit float32) (rows int, headed bool) {
	count, room := len(l.queue.FollowUps), int(limit/control.StripHeight)
	explains := l.queue.Paused || l.status == chat.Waiting && room > 1
	if count == 0 || !explains && count <= max(1, min(room, mostRows)) {
		return count, false
	}
	return max(1, min(count, room-1, mostRows)), true
}

// Move implements fyne.CanvasObject.
func (l *List) Move(position fyne.Position) {
	if position != l.Position() {
		l.stillSince = l.Now()
	}
	l.BaseWidget.Move(position)
}

// Scrolled implements fyne.Scrollable.
func (l *List) Scrolled(event *fyne.ScrollEvent) {
	const notch = 25
	l.wheel -= event.Scrolled.DY
	if rows := int(l.wheel / notch); rows != 0 {
		l.wheel = 0
		l.scrollTo(l.first + rows)
	}
}

func (l *List) scrollTo(first int) {
	focused := l.HasFocus()
	l.first = first
	if l.Refresh(); focused && !l.HasFocus() {
		l.intents.Leave()
	}
}

// CreateRenderer implements fyne.Widget.
func (l *List) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(l, l.kit.Text, l.draw, nil)
}

func (l *List) draw(s *paint.Surface, size fyne.Size) {
	if l.Empty() || size.IsZero() {
		return
	}
	shown, headed := l.fit(size.Height)
	l.shown, l.first = shown, max(0, min(l.first, len(l.queue.FollowUps)-shown))
	var strips []*control.Strip
	if l.updateHeading(); headed {
		strips = append(strips, l.heading)
	}
	rows := make(map[int64]*control.Strip, shown)
	for _, followUp := range l.queue.FollowUps[l.first:][:shown] {
		rows[followUp.ID] = l.row(followUp)
		strips = append(strips, rows[followUp.ID])
	}
	l.rows = rows

	control.Tray(s, control.Whole(size), l.kit.Colors)
	for i, strip := range strips {
		box := text.Box{Y: float32(i) * control.StripHeight, Width: size.Width, Height: control.StripHeight}
		if i > 0 {
			s.Rect(text.Box{Y: box.Y, Width: box.Width, Height: 1}, l.kit.Colors.Line, 0)
		}
		s.Object(strip, box)
	}
}

func (l *List) updateHeading() {
	words, count, h := l.kit.Words, len(l.queue.FollowUps), l.heading
	says := words.Count("queue.count", count)
	h.Icon, h.Ink, h.Buttons = look.IconList, l.kit.Colors.Muted, nil
	if l.shown < count {
		h.Buttons = append(h.Buttons, l.earlier, l.later)
		inView := strconv.Itoa(l.first + 1)
		if l.shown > 1 {
			inView += "–" + strconv.Itoa(l.first+l.shown)
		}
		says += " · " + words.Fill("queue.inView", i18n.Args{"Numbers": inView})
	}
	if l.status == chat.Waiting {
		says = words.Text("queue.notAnAnswer") + " · " + says
	}
	if l.queue.Paused {
		h.Icon, h.Ink, h.Buttons = iconPaused, l.kit.Colors.Attention, append(h.Buttons, l.resume)
		says = words.Text("queue.paused") + " · " + says
	}
	h.Label.SetSpans(text.Span{Text: says, Style: text.Style{Size: look.ControlSize, Color: h.Ink}})
	h.Refresh()
}

func (l *List) row(followUp chat.FollowUp) *control.Strip {
	row := l.rows[followUp.ID]
	if row == nil {
		row = control.NewStrip(l.kit, look.IconClock, "",
			control.NewButton(l.kit, control.Link, "", l.act(followUp.ID, l.intents.Steer)),
			control.NewIconButton(l.kit, look.IconPencil, l.act(followUp.ID, l.intents.Edit)),
			control.NewIconButton(l.kit, look.IconClose, l.act(followUp.ID, l.intents.Delete)),
		)
	}
	send := "queue.steer"
	if l.status == chat.Idle { // there is no turn to steer
		send = "queue.sendNow"
	}
	if label := l.kit.Words.Text(send); label != row.Buttons[0].Label() {
		row.Buttons[0].SetLabel(label)
		row.Refresh()
	}
	row.Label.SetText(preview(followUp.Text))
	return row
}

// act returns what a row's button does, with the follow-up as it is by then.
func (l *List) act(id int64, intent func(chat.FollowUp)) func() {
	return func() {
		row, i := l.rows[id], l.index(id)
		if row != nil && i >= 0 && (row.Focused() >= 0 || l.Now().Sub(l.stillSince) >= settleTime) {
			intent(l.queue.FollowUps[i])
		}
	}
}

func (l *List) index(id int64) int {
	return slices.IndexFunc(l.queue.FollowUps, func(f chat.FollowUp) bool { return f.ID == id })
}

// preview returns the start of a text, on one line.
func preview(whole string) string {
	start := strings.ToValidUTF8(whole[:min(len(whole), previewBytes)], "")
	line := strings.Join(strings.Fields(start), " ")
	if len(whole) > previewBytes {
		line += "…"
	}
	return line
}
