package chatpane

import (
	"cmp"
	"slices"
	"strconv"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/palette"
	"orca/views/internal/text"
)

const (
	mostOffered   = 4
	offerHeight   = 34
	offerHeadroom = 44 // for the caption and the space above it
)

// offers are the terminal conversations that a new chat shows beneath its advice.
type offers struct {
	dir     string // that was asked about
	caption *control.Label
	rows    []*offerRow
	more    bool // the last row leads to all the others
}

// askForOffers asks once for each new chat and folder.
func (p *Pane) askForOffers() {
	dir, history := p.summary.Dir, p.history
	if !p.blank || p.cleared || p.unloadable != nil {
		dir = ""
	}
	if dir == p.placeholder.offers.dir {
		return
	}
	if p.setOffers(dir, nil); dir == "" {
		return
	}
	p.intents.Adoptable(dir, func(entries []palette.Entry) {
		if history == p.history && dir == p.placeholder.offers.dir {
			p.setOffers(dir, entries)
		}
	})
}

func (p *Pane) setOffers(dir string, entries []palette.Entry) {
	if slices.ContainsFunc(p.placeholder.offers.rows, (*offerRow).HasFocus) {
		p.Focus()
	}
	count := len(entries)
	if count > mostOffered {
		all := p.kit.Words.Fill("terminal.all", i18n.Args{"Count": strconv.Itoa(count)})
		entries = append(entries[:mostOffered-1], palette.Entry{Icon: look.IconSearch, Title: all, Run: p.intents.AllAdoptable})
	}
	shown := offers{dir: dir, more: count > mostOffered, caption: control.NewLine(p.kit, p.kit.Words.Text("terminal.offer"), p.kit.Small())}
	for _, entry := range entries {
		row := &offerRow{kit: p.kit, entry: entry}
		row.Pressable = control.NewPressable(row, entry.Run)
		row.ExtendBaseWidget(row)
		shown.rows = append(shown.rows, row)
	}
	p.placeholder.offers = shown
	p.placeholder.Refresh()
}

// draw places as many rows as fit in a box. The one that leads to the others is the last to go.
func (o offers) draw(s *paint.Surface, box text.Box) {
	rows := o.rows[:max(0, min(len(o.rows), int(box.Height-offerHeadroom)/offerHeight))]
	if len(rows) == 0 {
		return
	}
	if o.more {
		rows = slices.Concat(rows[:len(rows)-1], o.rows[len(o.rows)-1:])
	}
	const captionHeight = 24
	s.Object(o.caption, text.Box{X: box.X + offerPadding, Y: box.Y + offerHeadroom - captionHeight, Width: box.Width - offerPadding, Height: captionHeight})
	for i, row := range rows {
		s.Object(row, text.Box{X: box.X, Y: box.Y + offerHeadroom + float32(i)*offerHeight, Width: box.Width, Height: offerHeight})
	}
}

const offerPadding = 10

type offerRow struct {
	widget.BaseWidget
	control.Pressable
	kit   *look.Kit
	entry palette.Entry
}

func (r *offerRow) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(r, r.kit.Text, r.draw, func() fyne.Size { return fyne.Size{} })
}

func (r *offerRow) draw(s *paint.Surface, size fyne.Size) {
	const icon, left = 15, 34
	colors, about := r.kit.Colors, r.entry.Hint
	if r.Hovered() {
		s.Rect(control.Whole(size), control.Wash(colors), look.ControlRadius)
	}
	if r.Focused() {
		control.FocusRing(s, control.Whole(size), colors)
	}
	if r.entry.Detail != "" {
		about = r.entry.Detail + " · " + about
	}
	s.Icon(r.entry.Icon, cmp.Or(r.entry.IconColor, colors.Muted), text.Box{X: offerPadding, Y: 10, Width: icon, Height: icon})
	line := func(words string, style text.Style, width float32) *text.Paragraph {
		return r.kit.Text.Layout([]text.Span{{Text: words, Style: style}}, text.Options{Width: max(1, width), LineHeight: offerHeight, MaxLines: 1})
	}
	hint := line(about, r.kit.Small(), size.Width/2)
	right := size.Width - offerPadding - hint.Width
	s.Text(hint, right, 0)
	s.Text(line(r.entry.Title, text.Style{Size: look.ControlSize, Color: colors.Text}, right-left-control.Gap), left, 0)
}
