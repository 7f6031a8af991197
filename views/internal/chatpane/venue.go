package chatpane

import "orca/views/internal/control"

// SetVenue docks a strip that says where the chat runs. Nil takes it away.
func (p *Pane) SetVenue(strip *control.Strip) {
	if p.venue != nil && p.venue.Focused() >= 0 {
		p.Focus()
	}
	p.venue = strip
	p.Refresh()
}

// Venue returns that strip, or nil.
func (p *Pane) Venue() *control.Strip { return p.venue }
