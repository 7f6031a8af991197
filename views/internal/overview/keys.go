package overview

import (
	"fyne.io/fyne/v2"

	"orca/views/internal/card"
	"orca/views/internal/control"
)

// Key takes a key that nothing in the view has used.
func (v *View) Key(name fyne.KeyName) {
	l := v.list
	focused := l.focused()
	first, end := l.inView()
	switch {
	case name == fyne.KeyDown && focused >= 0:
		l.focusFrom(focused+1, 1)
	case name == fyne.KeyDown:
		l.focusFrom(first, 1)
	case name == fyne.KeyUp && focused >= 0:
		l.focusFrom(focused-1, -1)
	case name == fyne.KeyUp:
		l.focusFrom(end-1, -1)
	case name == fyne.KeyHome:
		l.focusFrom(0, 1)
	case name == fyne.KeyEnd:
		l.focusFrom(len(l.slots)-1, -1)
	case name == fyne.KeyPageUp:
		l.page(focused, -1)
	case name == fyne.KeyPageDown:
		l.page(focused, 1)
	case name == fyne.KeyEscape:
		if c := l.cardAt(focused); c == nil || !c.dock.Escape() {
			control.CanvasOf(v).Unfocus()
			l.takeAim()
		}
	}
}

// Allow is the chord that allows the card that shows it. Where none does, it
// takes the keyboard to the first question in view.
func (v *View) Allow() {
	if c := v.list.target(); c != nil {
		c.dock.Allow()
	} else if c := v.list.firstCard(func(c *openCard) bool { return c.question }); c != nil && v.list.aim == nil {
		c.dock.Allow()
	}
}

// Deny is the chord that denies the card that Allow would allow, or that has the keyboard.
func (v *View) Deny() {
	if c := v.list.target(); c != nil {
		c.dock.Deny()
	}
}

// focusFrom gives the keyboard to the first card or row from that slot on, in that direction.
func (l *list) focusFrom(i, direction int) {
	for ; i >= 0 && i < len(l.slots); i += direction {
		if k := l.slots[i].key; k.chat != "" {
			if l.reveal(k); l.tiles[k] != nil {
				control.Focus(l.tiles[k].handle())
			}
			return
		}
	}
}

// page scrolls the card that has the keyboard, or else the list.
func (l *list) page(focused, direction int) {
	if c := l.cardAt(focused); c == nil || !c.dock.Page(direction) {
		l.scrollTo(l.offset + float32(direction)*(l.Size().Height-headingHeight))
	}
}

func (l *list) cardAt(i int) *openCard {
	if i < 0 {
		return nil
	}
	return l.cards[l.slots[i].key]
}

// firstCard returns the first wanted card that is wholly in view, or nil.
func (l *list) firstCard(wanted func(*openCard) bool) *openCard {
	first, end := l.inView()
	for i := first; i < min(end, l.rowsFrom); i++ {
		at := l.slots[i]
		whole := at.top >= l.offset && at.top+at.height-control.Gap <= l.offset+l.Size().Height
		if c := l.cards[at.key]; c != nil && whole && wanted(c) {
			return c
		}
	}
	return nil
}

// takeAim points the chords at the card that has the keyboard, or else at the
// first that a chord can allow. They never answer one that is not wholly in view.
func (l *list) takeAim() {
	wanted := func(c *openCard) bool {
		hint, _ := c.dock.Hint()
		return hint != ""
	}
	if focused := l.cardAt(l.focused()); focused != nil {
		wanted = func(c *openCard) bool { return c == focused }
	}
	before := l.aim
	if l.aim = l.firstCard(wanted); l.aim != before {
		l.aimSince = l.view.config.Now()
	}
	for _, c := range []*openCard{before, l.aim} {
		if c != nil {
			c.showAim(c == l.aim)
		}
	}
}

// target returns the card that the chords answer, once it has been that for long enough.
func (l *list) target() *openCard {
	l.takeAim()
	if l.aim == nil || !l.aim.hasFocus() && l.view.config.Now().Sub(l.aimSince) < card.SettleTime {
		return nil
	}
	return l.aim
}
