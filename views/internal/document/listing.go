package document

import (
	"cmp"

	"orca/views/internal/look"
	"orca/views/internal/text"
)

// listing is code in a card, with its language and a button that copies it.
func listing(source, language string, slide *slide) Block {
	heading := &listingHeading{source: source, language: language}
	return card{framed(heading, []Block{Padded(&code{source, language, slide})})}
}

type listingHeading struct {
	space
	source, language string
}

func (h *listingHeading) row(s *sheet, _ int, width float32) *row {
	const height = 32
	small := s.Small()
	button := Line{
		Icon: look.IconCopy, IconColor: small.Color, Height: height, Right: true, Aside: true,
		Words: []text.Span{{Text: s.Words.Text("document.copy"), Style: small}},
		OnTap: func() {
			if s.copyText(h.source) {
				s.copied = h
			}
		},
	}
	if s.copied == h {
		button.Icon, button.IconColor, button.Words[0].Text = look.IconCheck, s.Colors.Done, s.Words.Text("document.copied")
	}
	r := button.row(s, 0, width)
	name := []text.Span{{Text: cmp.Or(h.language, s.Words.Text("document.plainText")), Style: small}}
	laid := s.layout(name, text.Options{Width: width / 2, MaxLines: 1})
	r.put(laid, 0, onBaseline(laid, height/2), unselectable)
	return r
}
