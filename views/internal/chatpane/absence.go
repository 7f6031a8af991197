package chatpane

import (
	"orca/chat"
	"orca/views/internal/look"
	"orca/views/internal/paint"
)

// Absence stands where a chat would, while there is no host to ask for one.
type Absence struct{ *placeholder }

// NewAbsence returns one that says nothing yet.
func NewAbsence(kit *look.Kit) *Absence {
	a := &Absence{blankPlaceholder(kit, nil)}
	a.tint, a.reload.Hidden = kit.Colors.Muted, true
	a.ExtendBaseWidget(a)
	return a
}

// Say shows how things stand, and what that means.
func (a *Absence) Say(icon paint.Icon, title, advice string) {
	a.icon = icon
	a.show(title, advice, "")
}

// KeepHistory shows what has been read of the history, if anything, in place of why no more can be.
func (p *Pane) KeepHistory() {
	if p.unloadable != nil && p.history.Point() != (chat.Point{}) {
		p.SetUnloadable(nil)
	}
}
