package document

import (
	"strings"

	"orca/views/internal/look"
	"orca/views/internal/markdown"
	"orca/views/internal/text"
)

// ownShare is the most of the width that a user's own message takes.
const ownShare = 0.85

// Bubble is a user's own words, on a rounded background at the right.
func Bubble(kit *look.Kit, literal string) Block {
	return &bubble{prose: prose{markdown.Inline{Text: literal}, kit.Body()}}
}

type bubble struct {
	prose
	room, fitted float32 // fitted is the text's width when it has that room
}

func (b *bubble) row(s *sheet, offset int, width float32) *row {
	const side, above = 14, 8
	room := float32(int(width*ownShare)) - 2*side
	if room != b.room {
		b.room, b.fitted = room, b.widest(s, room)
	}
	r := (&inset{&b.prose, Margins{Top: above, Bottom: above}}).row(s, offset, room)
	x := width - b.fitted - 2*side
	r.move(x+side, 0)
	r.panel = &panel{
		box:  text.Box{X: x, Width: b.fitted + 2*side, Height: r.height},
		fill: s.Colors.Hover, radius: look.BubbleRadius, opens: r.from == 0, closes: r.to == b.size(),
	}
	return r
}

// widest measures a short message. A long one takes all the room.
func (b *bubble) widest(s *sheet, room float32) float32 {
	if len(b.Text) > stride || strings.Count(b.Text, "\n") > 40 {
		return room
	}
	var widest float32
	for offset := 0; offset < b.size(); {
		r := b.prose.row(s, offset, room)
		widest, offset = max(widest, r.labels[0].Width), r.to
	}
	return min(float32(int(widest+1)), room)
}
