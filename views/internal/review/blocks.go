package review

import (
	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

const (
	headingHeight = 36
	commentMargin = 8
	widestComment = 720
)

// content returns the outline as the reader takes it.
func (d *diff) content() document.Content {
	content := document.Content{To: document.Last, Highest: int64(len(d.parts)), Block: d.block, Entries: make([]document.Entry, len(d.parts))}
	for i, p := range d.parts {
		height := float32(headingHeight)
		if p.kind == code {
			height = float32(p.to-p.from) * document.CodeHeight
		}
		content.Entries[i] = document.Entry{Key: start(i).Key, Through: start(i).Key, Height: height}
	}
	return content
}

func (d *diff) block(index int) document.Block {
	switch p := d.parts[index]; {
	case p.kind == heading:
		return d.heading(p.file)
	case p.kind == code:
		return document.Excerpt{Rows: d.rowsOf(p.file), From: p.from, To: p.to, Old: d.old}
	case p.kind != commented:
		return d.remark(p)
	case p.comment == d.pane.session.editing:
		return document.Room(func(width float32) float32 { return d.form.heightFor(commentWidth(width)) + 2*commentMargin })
	default:
		return d.comment(index)
	}
}

func commentWidth(room float32) float32 { return min(widestComment, room-2*document.Padding) }

func (d *diff) heading(f *file) document.Block {
	kit := d.pane.kit
	fold := document.Action{Icon: look.IconChevronDown, OnTap: func() { d.fold(f) }}
	if d.pane.session.folded[f.Path] {
		fold.Icon = look.IconChevronRight
	}
	band := &document.Band{Line: f.line(kit, headingHeight), Lead: []document.Action{fold}, Fill: kit.Colors.Card, Ruled: true}
	band.OnTap, band.Hint = fold.OnTap, f.Path
	if at, _ := d.partAt(d.cursor); d.focused && at.kind == heading && at.file == f {
		band.Ring = look.Fade(kit.Colors.Accent, 0.6)
	}
	if f.How != chat.FileDeleted {
		band.Trail = append(band.Trail, document.Action{Icon: iconOpen, Name: kit.Words.Text("review.open"), OnTap: func() { d.pane.edit(f, 0) }})
	}
	if d.Scope == chat.Uncommitted { // in any other, a revert wouldn't undo just what is shown
		band.Trail = append(band.Trail, document.Action{Icon: IconRevert, Name: kit.Words.Text("review.revert"), OnTap: func() { d.pane.revert(f) }})
	}
	return band
}

func (d *diff) remark(p part) document.Block {
	kit := d.pane.kit
	facts := i18n.Args{"Count": kit.Words.Number(d.Omitted)}
	if p.file != nil {
		facts["Path"] = Shown(p.file.From)
	}
	words := document.Literal(kit.Words.Fill(p.words, facts), text.Style{Size: look.ControlSize, Color: kit.Colors.Muted})
	return document.Padded(words)
}

// comment is a comment's card. One whose lines aren't in sight quotes them.
func (d *diff) comment(index int) document.Block {
	kit, c := d.pane.kit, d.parts[index].comment
	words := kit.Words
	title := &document.Band{
		Line: document.Line{Words: []text.Span{{Text: d.title(c), Style: kit.Small()}}, Height: 32, OnTap: func() { d.edit(c) }},
		Trail: []document.Action{
			{Icon: look.IconPencil, Name: words.Text("review.edit"), OnTap: func() { d.edit(c) }},
			{Icon: look.IconClose, Name: words.Text("review.delete"), OnTap: func() { d.pane.desk.remove(d.pane.session, c) }},
		},
	}
	margins := document.Margins{Left: document.Padding, Right: document.Padding, Bottom: 10}
	blocks := []document.Block{title}
	if !c.found {
		quoted := kit.Code()
		quoted.Color = kit.Colors.Muted
		blocks = append(blocks, document.Inset(document.Literal(document.Revealed(c.Quote), quoted), margins))
	}
	blocks = append(blocks, document.Inset(document.Literal(c.Text, text.Style{Size: look.ControlSize, Color: kit.Colors.Text}), margins))
	outline := control.Border(kit.Colors)
	if d.focused && d.at(d.cursor) == index {
		outline = kit.Colors.Accent
	}
	room := d.Size().Width - document.Padding
	return document.Inset(document.Framed(document.Stack(blocks...), outline),
		document.Margins{Top: commentMargin, Bottom: commentMargin, Left: document.Padding, Right: room - document.Padding - commentWidth(room)})
}

// title says what a comment is about, as far as its place doesn't.
func (d *diff) title(c *comment) string {
	words := d.pane.kit.Words
	switch {
	case c.patch == nil:
		return Shown(c.Path) + " · " + c.lines(words)
	case !c.found:
		return c.lines(words) + " · " + words.Text("review.outdated")
	default:
		return c.lines(words)
	}
}
