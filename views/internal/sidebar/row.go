package sidebar

import (
	"cmp"
	"image/color"

	"orca/chat"
	"orca/views/internal/describe"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/veil"
)

// row is all that is drawn for a chat.
type row struct {
	mark                  paint.Icon
	markColor, saidColor  color.NRGBA
	name, age, said       string
	bold, pinned, drafted bool
}

func (s *Sidebar) rowOf(summary chat.Summary) row {
	colors, words := s.kit.Colors, s.kit.Words
	r := row{
		name: describe.Name(words, summary.Record), age: words.Age(s.now.Sub(since(summary))), said: s.Says(summary),
		saidColor: colors.Muted, bold: summary.Unread || summary.Status == chat.Waiting, pinned: summary.Pinned,
		drafted: summary.Drafted && summary.ID != s.selected,
	}
	r.mark, r.markColor = describe.Mark(colors, summary)
	if r.markColor == colors.Attention || r.markColor == colors.Failed {
		r.saidColor = r.markColor
	} else if (summary.Status != chat.Working || summary.Stopping) && !veil.Covers(summary) { // else it follows the agent's name
		r.said = describe.BranchLead(summary) + r.said
	}
	return r
}

// Says returns a row's second line.
func (s *Sidebar) Says(summary chat.Summary) string {
	return describe.State(s.kit.Words, summary, cmp.Or(s.titles[summary.Agent], summary.Agent), s.now)
}

// urgent returns the mark that a collapsed group shows for its chats, so that
// collapsing never hides one that waits or works.
func urgent(colors look.Colors, g *group) (mark paint.Icon, ink color.NRGBA) {
	for _, e := range g.chats {
		switch e.Status {
		case chat.Waiting:
			return look.IconWaiting, colors.Attention
		case chat.Working:
			mark, ink = look.IconWorking, colors.Accent
		}
	}
	return mark, ink
}
