package transcript

import (
	"image/color"
	"strings"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// built is an entry's block, kept for as long as nothing that it shows changes.
type built struct {
	block document.Block
	made  recipe
	// markdown outlives the block, so that a growing text is never parsed anew.
	markdown *document.Markdown
}

type recipe struct {
	revision     int64 // of the item, with those of its run and its card
	shown        *chat.Item
	state        chat.State
	run          int
	member, open bool
}

const gap = 8

func (t *Transcript) block(i int) document.Block {
	e := t.entries[i]
	if e.item == nil {
		return document.Apart(t.statusLine(), gap)
	}
	b := t.built[e.item.Position]
	if b == nil {
		b = &built{}
		t.built[e.item.Position] = b
	}
	t.keepOpenWhileRead(e.item, b.made)
	item := t.whole(e.item)
	now := recipe{revision: e.item.Revision, state: e.item.State, run: len(e.run), member: e.member, open: t.open(e.item)}
	if item != e.item {
		now.shown = item
	}
	for _, member := range e.run {
		now.revision += member.Revision
	}
	if card := t.approvals.byCall[e.item.Position]; card != nil {
		now.revision += card.Revision
	}
	if b.block == nil || b.made != now {
		e.item = new(*item)
		e.item.State = now.state // a whole item can be older than its preview
		b.block, b.made = t.entryBlock(e), now
	}
	return b.block
}

// keepOpenWhileRead stops reasoning from folding under a reader who has
// scrolled away from the end.
func (t *Transcript) keepOpenWhileRead(item *chat.Item, before recipe) {
	ended := before.state == chat.Running && item.State != chat.Running
	if ended && before.open && t.Place() != (Place{}) {
		t.toggles[toggle{t.id, item.Position, false}] = true
	}
}

func (t *Transcript) entryBlock(e entry) document.Block {
	var blocks []document.Block
	if e.run != nil {
		blocks = append(blocks, document.Apart(t.runLine(e.run), gap))
	}
	switch {
	case e.member:
		blocks = append(blocks, hanging(t.tool(e.item), 0))
	case e.item.Kind == chat.KindMessage:
		blocks = append(blocks, document.Apart(document.Inset(t.message(e.item), document.Margins{Bottom: 4}), 2*gap))
	case e.item.Kind == chat.KindMail:
		blocks = append(blocks, document.Apart(t.mail(e.item), 2*gap))
	case e.run == nil:
		blocks = append(blocks, document.Apart(t.itemBlock(e.item), gap))
	}
	return document.Stack(blocks...)
}

func (t *Transcript) itemBlock(item *chat.Item) document.Block {
	words := t.kit.Words
	switch item.Kind {
	case chat.KindReply:
		return document.Inset(t.markdown(item, t.kit.Body()), document.Margins{Top: 2, Bottom: 2})
	case chat.KindReasoning:
		return t.reasoning(item)
	case chat.KindTool:
		return t.tool(item)
	case chat.KindApproval, chat.KindQuestion, chat.KindPlan:
		return t.card(item)
	case chat.KindChecklist:
		return t.checklist(item)
	case chat.KindSubagent, chat.KindTask:
		return t.task(item)
	case chat.KindNote:
		return t.note(item)
	case chat.KindTurn:
		return t.turn(item)
	case chat.KindUnreadable:
		if item.Text == "" {
			return document.Beside(look.IconWarning, t.kit.Colors.Attention, document.Literal(words.Text("transcript.unreadable"), t.quiet()))
		}
		line := t.line(look.IconWarning, words.Text("transcript.unreadable"), "")
		line.IconColor = t.kit.Colors.Attention
		return t.opening(item, line, true, func() document.Block { return document.Literal(item.Text, t.quiet()) })
	default:
		line := t.line(look.IconInfo, words.Fill("transcript.unknownKind", i18n.Args{"Kind": string(item.Kind)}), item.Title)
		return t.opening(item, line, item.Text != "", func() document.Block { return document.Literal(item.Text, t.quiet()) })
	}
}

func (t *Transcript) markdown(item *chat.Item, style text.Style) document.Block {
	b := t.built[item.Position]
	if b.markdown == nil {
		b.markdown = document.NewMarkdown(style)
	}
	return b.markdown.Set(item.Text, t.running(item))
}

// quiet is the style of the lines between replies.
func (t *Transcript) quiet() text.Style { return t.tinted(t.kit.Colors.Muted) }

func (t *Transcript) tinted(c color.NRGBA) text.Style {
	return text.Style{Size: look.SidebarSize, Color: c}
}

// line is a quiet line: what happened, and to what.
func (t *Transcript) line(icon paint.Icon, what, subject string) *document.Line {
	words := []text.Span{{Text: what, Style: t.quiet()}}
	if subject != "" {
		words = append(words, text.Span{Text: "  " + Brief(subject), Style: t.tinted(t.kit.Colors.Text)})
	}
	return &document.Line{Icon: icon, IconColor: t.kit.Colors.Muted, Words: words}
}

// opening is a line that opens, if it has more to show.
func (t *Transcript) opening(item *chat.Item, line *document.Line, hasMore bool, more func() document.Block) document.Block {
	if !hasMore {
		return line
	}
	line.After, line.OnTap = chevron(t.open(item)), t.flip(item)
	if !t.open(item) {
		return line
	}
	return document.Stack(line, hanging(more(), 4))
}

func chevron(open bool) paint.Icon {
	if open {
		return look.IconChevronDown
	}
	return look.IconChevronRight
}

// hanging is a block beneath the words of a line.
func hanging(block document.Block, space float32) document.Block {
	return document.Inset(block, document.Margins{Top: space, Bottom: space, Left: document.Hang})
}

// Brief returns the start of a text, on one line.
func Brief(s string) string {
	const most = 400
	s = strings.TrimLeft(s[:min(len(s), 2*most)], " \t\r\n")
	line, rest, _ := strings.Cut(s, "\n")
	if line = strings.TrimSpace(line); len(line) > most || strings.TrimSpace(rest) != "" {
		return strings.ToValidUTF8(line[:min(len(line), most)], "") + " …"
	}
	return line
}
