package sidebar

import (
	"strconv"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// SetOverview says how many chats need the user, and whether the overview is open.
func (s *Sidebar) SetOverview(count int, open bool) {
	if row := s.overview; count != row.count || open != row.selected {
		row.count, row.selected = count, open
		row.Refresh()
	}
}

// Doing says what a working chat is at.
func Doing(words *i18n.Words, summary chat.Summary) string { return doing(words, summary.Doing) }

// drawCount draws the row's count in a pill, at the right.
func (a *actionRow) drawCount(s *paint.Surface, size fyne.Size) {
	const height, padding = 18, 6
	style := text.Style{Size: 11, Bold: true, Color: a.kit.Colors.Background}
	number := a.kit.Text.Layout([]text.Span{{Text: strconv.Itoa(a.count), Style: style}}, text.Options{LineHeight: height})
	width := float32(int(max(height, number.Width+2*padding)))
	pill := text.Box{X: size.Width - margin - width, Y: (size.Height - height) / 2, Width: width, Height: height}
	s.Rect(pill, a.kit.Colors.Attention, height/2)
	s.Text(number, pill.X+(width-number.Width)/2, pill.Y)
}

func newOverviewRow(kit *look.Kit, action Action) *actionRow {
	return newActionRow(kit, look.IconOverview, "overview.title", kit.Colors.Text, action)
}
