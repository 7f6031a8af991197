package chatpane

import (
	"orca/chat"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/transcript"
	"orca/views/internal/veil"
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

// History returns what has been read of the open chat, or nil if that is nothing.
func (p *Pane) History() *chat.History {
	if p.history.Point() == (chat.Point{}) {
		return nil
	}
	return p.history
}

// KeepHistory shows what has been read of the history in place of why no more
// can be. With nothing read yet it shows earlier, at a place, unless that is nil.
func (p *Pane) KeepHistory(earlier *chat.History, place transcript.Place) {
	if p.unloadable == nil {
		return
	}
	if p.History() == nil && earlier != nil {
		p.history = earlier
		p.transcript.Open(p.summary.ID, earlier, p.summary.Dir, place)
	}
	if p.History() != nil {
		p.unloadable = nil
	}
	p.SetUnloadable(p.unloadable)
}

func (p *placeholder) showUnreached(summary chat.Summary) {
	p.icon, p.tint, p.reload.Hidden = veil.Mark(summary), p.kit.Colors.Muted, true
	p.show(veil.Says(p.kit.Words, summary), p.kit.Words.Text("reach.historyMeans"), "")
}
