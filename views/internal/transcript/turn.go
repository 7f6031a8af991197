package transcript

import (
	"orca/chat"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// fewFiles is how many of a turn's files are listed without being asked for.
const fewFiles = 5

// turn is the line that closes a turn, with its cause and its files.
func (t *Transcript) turn(item *chat.Item) document.Block {
	var turn chat.Turn
	if item.Turn != nil {
		turn = *item.Turn
	}
	colors := t.kit.Colors
	line := t.line(look.IconDone, t.kit.Words.Verdict(turn.Verdict, item.Ended.Sub(item.Began)), "")
	switch turn.Verdict {
	case chat.Completed:
	case chat.Stopped:
		line.Icon = look.IconStop
	case chat.Failed, chat.Interrupted:
		line.Icon, line.IconColor, line.Words[0].Style.Color = look.IconFailed, colors.Failed, colors.Failed
	default:
		line.Icon, line.IconColor, line.Words[0].Style.Color = look.IconWarning, colors.Attention, colors.Attention
	}
	blocks := []document.Block{line}
	// The strip above the composer says the rest about a limit, while it matters.
	limited := item.Cause != nil && item.Cause.Reason == chat.RateLimited
	if limited {
		line.Words = append(line.Words, text.Span{Text: " · " + t.kit.Words.Text("transcript.limited"), Style: t.quiet()})
		line.After, line.OnTap = chevron(t.open(item)), t.flip(item)
	}
	if item.Cause != nil && (!limited || t.open(item)) {
		blocks = append(blocks, hanging(t.refusal(item.Cause, colors.Text), 2))
	}
	files := turn.Files
	if len(files) > 0 {
		line.Words = append(line.Words, text.Span{Text: " · " + t.kit.Words.Count("transcript.filesChanged", len(files)), Style: t.quiet()})
	}
	if len(files) > fewFiles {
		line.After, line.OnTap = chevron(t.open(item)), t.flip(item)
		if !t.open(item) {
			files = nil
		}
	}
	for _, file := range files {
		name := t.fileLine(file)
		name.Icon, name.Words[0].Style = look.IconFile, t.quiet()
		name.Words = append(append(name.Words, text.Span{Text: "   ", Style: t.quiet()}), name.Trailing...)
		name.Trailing = nil
		if t.OnTurnFile != nil {
			name.OnTap = func() { t.OnTurnFile(item.Position, file) }
		}
		blocks = append(blocks, hanging(name, 0))
	}
	return document.Stack(blocks...)
}

// fileLine names a changed file, and opens it at the change.
func (t *Transcript) fileLine(change chat.Change) *document.Line {
	line := document.FileHeading(t.kit, change, t.dir)
	line.Hint, line.OnTap = change.Path, func() { t.OpenPath(change.Path, document.FirstLine(change.Patch)) }
	return line
}

// statusLine says what the chat is doing. It is still, as a moving mark would
// repaint the whole window.
func (t *Transcript) statusLine() document.Block {
	words, colors := t.kit.Words, t.kit.Colors
	line := t.line(look.IconWorking, words.Text("transcript.working"), "")
	line.IconColor, line.Aside = colors.Accent, true
	switch {
	case t.status.stopping:
		line.Words[0].Text = words.Text("transcript.stopping")
	case t.status.Status == chat.Waiting:
		line.Icon, line.IconColor, line.Words[0].Text = look.IconWaiting, colors.Attention, words.Text("transcript.waiting")
	}
	return line
}
