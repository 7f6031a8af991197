package control

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Menu is a popup menu. It covers the window, so that a click anywhere else
// closes it, and has the keyboard until then. Of an item it honours Label,
// Action, Shortcut, Checked, Disabled, IsSeparator and ChildMenu.
type Menu struct {
	widget.BaseWidget
	kit    *look.Kit
	canvas fyne.Canvas
	panels []*panel // the menu and its open submenus
}

// NewMenu returns a menu to be shown once.
func NewMenu(kit *look.Kit, items ...*fyne.MenuItem) *Menu {
	return NewNotedMenu(kit, items, nil)
}

// Note is what a menu shows beneath an item's label.
type Note struct {
	Text string
	// Share, if above zero, is drawn as a gauge that is full at 1.
	Share float64
}

// HighShare is the share from which a gauge warns.
const HighShare = 0.8

// NewNotedMenu returns a menu some of whose items have notes.
func NewNotedMenu(kit *look.Kit, items []*fyne.MenuItem, notes map[*fyne.MenuItem]Note) *Menu {
	m := &Menu{kit: kit, panels: []*panel{newPanel(kit, items, notes)}}
	m.ExtendBaseWidget(m)
	return m
}

// ShowAt shows the menu as near to an absolute position as owner's window allows.
func (m *Menu) ShowAt(owner fyne.CanvasObject, at fyne.Position) {
	m.canvas = CanvasOf(owner)
	m.panels[0].place(at, m.canvas.Size())
	m.Resize(m.canvas.Size())
	m.canvas.Overlays().Add(m)
	m.canvas.Focus(m)
}

// ShowAbove shows the menu standing on owner's top edge.
func (m *Menu) ShowAbove(owner fyne.CanvasObject) {
	m.ShowAt(owner, origin(owner).SubtractXY(0, m.panels[0].height+menuPadding))
}

// ShowBelowRight shows the menu hanging from owner, with their right edges in line.
func (m *Menu) ShowBelowRight(owner fyne.CanvasObject) {
	m.ShowAt(owner, Below(owner).AddXY(owner.Size().Width-m.panels[0].box.Width, 0))
}

// Below returns the absolute position for a menu that hangs from o.
func Below(o fyne.CanvasObject) fyne.Position { return origin(o).AddXY(0, o.Size().Height+menuPadding) }

// StartAtTick makes the ticked item of a menu on show the one that the arrow keys move from.
func (m *Menu) StartAtTick() {
	p := m.panels[0]
	if ticked := slices.IndexFunc(p.items, func(item *fyne.MenuItem) bool { return item.Checked }); ticked >= 0 {
		p.current = ticked - 1
		p.step(1)
		m.Refresh()
	}
}

// Items returns the items of the innermost open menu.
func (m *Menu) Items() []*fyne.MenuItem { return m.innermost().items }

// OnTop reports whether the menu is open, with nothing over it.
func (m *Menu) OnTop() bool { return m.canvas.Overlays().Top() == fyne.CanvasObject(m) }

// Dismiss closes the menu.
func (m *Menu) Dismiss() { m.canvas.Overlays().Remove(m) }

// Tapped implements fyne.Tappable.
func (m *Menu) Tapped(event *fyne.PointEvent) {
	if p := m.point(event.Position); p != nil {
		m.activate(p)
	} else {
		m.Dismiss()
	}
}

// TappedSecondary implements fyne.SecondaryTappable.
func (m *Menu) TappedSecondary(event *fyne.PointEvent) { m.Tapped(event) }

// MouseMoved implements desktop.Hoverable.
func (m *Menu) MouseMoved(event *desktop.MouseEvent) { m.point(event.Position) }

// MouseIn implements desktop.Hoverable.
func (m *Menu) MouseIn(*desktop.MouseEvent) {}

// MouseOut implements desktop.Hoverable.
func (m *Menu) MouseOut() {}

// Scrolled implements fyne.Scrollable, for a menu taller than the window.
func (m *Menu) Scrolled(event *fyne.ScrollEvent) {
	p := m.innermost()
	p.scrollTo(p.offset - event.Scrolled.DY)
	m.Refresh()
}

// TypedKey implements fyne.Focusable.
func (m *Menu) TypedKey(event *fyne.KeyEvent) {
	p, nested := m.innermost(), len(m.panels) > 1
	switch key := event.Name; {
	case key == fyne.KeyDown:
		p.step(1)
	case key == fyne.KeyUp:
		p.step(-1)
	case IsEnter(key), key == fyne.KeyRight && p.chosen().ChildMenu != nil:
		m.activate(p)
	case nested && (key == fyne.KeyLeft || key == fyne.KeyEscape):
		m.panels = m.panels[:len(m.panels)-1]
	case key == fyne.KeyEscape:
		m.Dismiss()
	}
	m.Refresh()
}

// TypedRune implements fyne.Focusable.
func (m *Menu) TypedRune(r rune) {
	if r == ' ' {
		m.activate(m.innermost())
	}
}

// TypedShortcut implements fyne.Shortcutable. A chord closes the menu and does what it always does.
func (m *Menu) TypedShortcut(shortcut fyne.Shortcut) {
	m.Dismiss()
	if target, ok := m.canvas.Focused().(fyne.Shortcutable); ok {
		target.TypedShortcut(shortcut)
	} else if target, ok := m.canvas.(fyne.Shortcutable); ok {
		target.TypedShortcut(shortcut)
	}
}

// FocusGained implements fyne.Focusable.
func (m *Menu) FocusGained() {}

// FocusLost implements fyne.Focusable.
func (m *Menu) FocusLost() {}

// CreateRenderer implements fyne.Widget.
func (m *Menu) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(m, m.kit.Text, func(s *paint.Surface, _ fyne.Size) {
		for _, p := range m.panels {
			p.draw(s)
		}
	}, nil)
}

func (m *Menu) innermost() *panel { return m.panels[len(m.panels)-1] }

// point makes the item at a position the current one, and returns its panel.
func (m *Menu) point(at fyne.Position) *panel {
	for depth, p := range slices.Backward(m.panels) {
		if !contains(p.box, at) {
			continue
		}
		if index := p.indexAt(at.Y); index != p.current {
			p.current, m.panels = index, m.panels[:depth+1]
			m.openSubmenu()
			m.Refresh()
		}
		return p
	}
	return nil
}

func (m *Menu) activate(p *panel) {
	switch item := p.chosen(); {
	case item.ChildMenu != nil:
		if p == m.innermost() {
			m.openSubmenu()
			m.innermost().step(1)
		}
		m.Refresh()
	case item.Action != nil:
		m.Dismiss()
		item.Action()
	}
}

// openSubmenu opens the current item's submenu, if it has one, on the side that has room.
func (m *Menu) openSubmenu() {
	parent := m.innermost()
	submenu := parent.chosen().ChildMenu
	if submenu == nil {
		return
	}
	child := newPanel(m.kit, submenu.Items, nil)
	at := fyne.NewPos(parent.box.X+parent.box.Width-menuPadding, parent.rowBox(parent.current).Y-menuPadding)
	if left := parent.box.X - child.box.Width + menuPadding; at.X+child.box.Width > m.Size().Width && left >= 0 {
		at.X = left
	}
	child.place(at, m.Size())
	m.panels = append(m.panels, child)
}

func contains(b text.Box, at fyne.Position) bool {
	return b.X <= at.X && at.X < b.X+b.Width && b.Y <= at.Y && at.Y < b.Y+b.Height
}
