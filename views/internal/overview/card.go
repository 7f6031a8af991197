package overview

import (
	"cmp"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/card"
	"orca/views/internal/control"
	"orca/views/internal/describe"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// leadHeight is what the line that names a card's chat adds to the card.
const leadHeight = 26

// openCard is a chat's card, as it docks in that chat, under a line that leads there.
type openCard struct {
	widget.BaseWidget
	list     *list
	key      key
	entry    *entry
	began    time.Time
	question bool

	origin *origin
	aside  *control.Label // the card's age, after the chord if that fits nowhere else
	dock   *card.Dock

	measured fyne.Size // the width and the limit that height is for
	height   float32
}

func newOpenCard(l *list, e *entry, item chat.Item) *openCard {
	kit, config := l.view.kit, l.view.config
	c := &openCard{
		list: l, key: key{chat: e.ID, position: item.Position}, entry: e, began: item.Began, question: len(item.Card.Questions) > 0,
		aside: control.NewLine(kit, "", kit.Small()), dock: card.NewDock(kit),
	}
	c.origin = newOrigin(c)
	c.ExtendBaseWidget(c)

	d := c.dock
	d.Now, d.Bare, d.Unhinted = config.Now, true, true
	d.OnAnswer = func(position chat.Position, answer chat.Answer) {
		config.Answer(d, e.ID, position, answer)
		l.takeAim()
	}
	d.OnUnsent, d.OnFocus, d.OnTyped = config.Unsent, c.reveal, func(rune) {}
	d.OnOpenLink, d.OnOpenPath = config.OpenLink, func(path string, line int) { config.OpenPath(e.ID, path, line) }
	d.OnLeave = func() {
		if c.hasFocus() {
			control.CanvasOf(c).Unfocus()
		}
	}
	d.OnResized = func() {}
	d.Inherit(config.Parking)
	d.SetCard(e.ID, item, e.Dir)
	d.OnResized = c.resized
	return c
}

func (c *openCard) resized() {
	if l := c.list; !c.dock.Empty() {
		c.measured, l.measured = fyne.Size{}, fyne.Size{}
		if l.Refresh(); c.hasFocus() {
			l.reveal(c.key)
		}
	}
}

func (c *openCard) reveal() {
	c.list.reveal(c.key)
	c.list.takeAim()
}

// heightFor includes the gap beneath the card.
func (c *openCard) heightFor(width, limit float32) float32 {
	if size := fyne.NewSize(width, limit); size != c.measured {
		c.measured, c.height = size, leadHeight+c.dock.HeightFor(width, limit-leadHeight-control.Gap)+control.Gap
	}
	return c.height
}

func (c *openCard) update() {
	view, e := c.list.view, c.entry
	words := view.kit.Words
	c.dock.ModEnter = view.modEnter
	where := " · " + describe.Place(e.Summary) + " · " + cmp.Or(view.titles[e.Agent], e.Agent)
	moved := c.origin.set(describe.Name(words, e.Record), where)
	aside := words.Age(view.config.HostNow().Sub(c.began))
	if hint, fits := c.dock.Hint(); !c.dock.Unhinted && hint != "" && !fits {
		aside = hint + " · " + aside
	}
	if moved || aside != c.aside.Text() {
		c.aside.SetText(aside)
		c.Refresh()
	}
}

func (c *openCard) showAim(aimed bool) {
	if c.dock.Unhinted == aimed {
		c.dock.Unhinted = !aimed
		c.dock.Refresh()
	}
	c.update()
}

func (c *openCard) handle() control.Focusable { return c.origin }
func (c *openCard) hasFocus() bool            { return c.origin.HasFocus() || c.dock.HasFocus() }
func (c *openCard) holdsRows() bool           { return false }

func (c *openCard) unsettle() {
	c.dock.Unsettle()
	c.origin.disturb()
}

func (c *openCard) Move(position fyne.Position) {
	if position != c.Position() {
		c.unsettle()
	}
	c.BaseWidget.Move(position)
}

func (c *openCard) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(c, c.list.view.kit.Text, c.draw, nil)
}

func (c *openCard) draw(s *paint.Surface, size fyne.Size) {
	const top, height = 8, 24
	whole := text.Box{Width: size.Width, Height: max(leadHeight, size.Height-control.Gap)}
	card.Frame(s, whole, c.list.view.kit.Colors)
	aside := min(c.aside.NaturalWidth(), size.Width/2)
	left := size.Width - padding - aside
	s.Object(c.origin, text.Box{X: padding - originPadding, Y: top, Width: min(c.origin.width(), left-padding), Height: height})
	s.Object(c.aside, text.Box{X: left, Y: top, Width: aside, Height: height})
	s.Object(c.dock, text.Box{Y: leadHeight, Width: size.Width, Height: whole.Height - leadHeight})
}

const originPadding = 6

// origin names a card's chat, project and agent, and leads to that chat.
type origin struct {
	widget.BaseWidget
	control.Pressable
	stillness
	kit   *look.Kit
	label *control.Label
}

func newOrigin(c *openCard) *origin {
	kit := c.list.view.kit
	o := &origin{stillness: stillness{list: c.list}, kit: kit, label: control.NewLine(kit, "", kit.Small())}
	o.Pressable = control.NewPressable(o, func() { c.list.view.config.Open(c.key.chat) })
	o.OnFocus = c.reveal
	o.ExtendBaseWidget(o)
	return o
}

func (o *origin) set(name, where string) (changed bool) {
	changed = name+where != o.label.Text()
	o.label.SetSpans(text.Span{Text: name, Style: text.Style{Size: look.SmallSize, Color: o.kit.Colors.Text}}, text.Span{Text: where, Style: o.kit.Small()})
	return changed
}

func (o *origin) width() float32 { return o.label.NaturalWidth() + 2*originPadding }

func (o *origin) Tapped(event *fyne.PointEvent) {
	if o.settled() {
		o.Pressable.Tapped(event)
	}
}

func (o *origin) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(o, o.kit.Text, o.draw, nil)
}

func (o *origin) draw(s *paint.Surface, size fyne.Size) {
	if o.Hovered() {
		s.Rect(control.Whole(size), control.Wash(o.kit.Colors), look.ControlRadius)
	}
	if o.Focused() {
		control.FocusRing(s, control.Whole(size), o.kit.Colors)
	}
	s.Object(o.label, text.Box{X: originPadding, Width: max(1, size.Width-2*originPadding), Height: size.Height})
}
