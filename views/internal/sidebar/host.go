package sidebar

import (
	"image/color"

	"orca/views/internal/paint"
)

// SetHost names the host in a row of the footer. With no name there is no such row.
func (s *Sidebar) SetHost(name string, icon paint.Icon, ink color.NRGBA) {
	if row := s.host; name != row.label.Text() || icon != row.icon || ink != row.ink {
		row.icon, row.ink = icon, ink
		row.label.SetText(name)
		row.Refresh()
		s.Refresh()
	}
}

func (s *Sidebar) hasHost() bool { return s.host.label.Text() != "" }

// footer returns the height beneath the list.
func (s *Sidebar) footer() float32 {
	if s.hasHost() {
		return footerHeight + actionHeight
	}
	return footerHeight
}
