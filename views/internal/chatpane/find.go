package chatpane

import (
	"orca/views/internal/finder"
	"orca/views/internal/transcript"
)

func (p *Pane) newFinder() *finder.Bar {
	return finder.New(p.kit, p.transcript, finder.Intents{Find: p.intents.Find, Refused: p.ShowTrouble, Close: func() { p.closeFind() }})
}

// Find opens the find bar, and gives it the keyboard.
func (p *Pane) Find() {
	p.finder.Open()
	p.Refresh()
	p.finder.Focus()
}

// FindNext goes to the next match for 1 and the previous for -1, or else opens the bar.
func (p *Pane) FindNext(direction int) {
	if p.finder.IsOpen() {
		p.finder.Step(direction)
	} else {
		p.Find()
	}
}

// Land shows a hit of a search.
func (p *Pane) Land(hit transcript.Match) {
	p.closeFind()
	p.transcript.Land(hit)
}

// closeFind closes the bar and clears the highlights. It reports whether there was either.
func (p *Pane) closeFind() bool {
	if !p.finder.IsOpen() && !p.transcript.Marked() {
		return false
	}
	p.finder.Close()
	p.Refresh()
	p.Focus()
	return true
}

// FinderHeight returns the height of the find bar beneath the header, or 0 while it is closed.
func (p *Pane) FinderHeight() float32 {
	if p.finder.IsOpen() {
		return finder.Height
	}
	return 0
}
