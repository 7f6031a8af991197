package review

import (
	"cmp"
	"slices"
	"strings"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// footer is the foot of the pane, from the top: what went wrong, what prevents a commit, what
// can be undone, what is under way or went well, the comments, and the commit.
// Each is absent while it has nothing to say.
type footer struct {
	pane *Pane

	trouble  *chat.Refusal
	notice   *control.Notice
	said     *document.View // by git or a hook, whole
	handOver *control.Button

	blocked *control.Label
	reverts *control.Strip

	progress *control.Strip
	comments *control.Button
	send     *control.Button

	message             *control.Field
	commit, start, push *control.Button
	// commits says that the message and its button show.
	commits bool
	buttons []*control.Button // of the last row
}

func newFooter(p *Pane) *footer {
	kit, words := p.kit, p.kit.Words
	f := &footer{
		pane: p, said: document.NewView(kit), progress: control.NewStrip(kit, "", ""),
		comments: control.NewButton(kit, control.Quiet, "", p.diff.nextComment),
		send:     control.NewButton(kit, control.Primary, words.Text(sendKey), p.send),
		message:  control.NewMessageField(kit, words.Text("review.messageHint"), func() bool { return true }),
		commit:   control.NewButton(kit, control.Outline, "", p.commit),
		start:    control.NewButton(kit, control.Outline, words.Text("review.startCommit"), p.StartCommit),
		push:     control.NewButton(kit, control.Outline, "", func() { p.desk.push(p.session, p.listing.Remote) }),
	}
	f.handOver = control.NewButton(kit, control.Outline, words.Text("review.handOver"), func() { p.desk.handOver(p.session) })
	f.blocked = control.NewLabel(kit, "", text.Style{Size: look.ControlSize, Color: kit.Colors.Text})
	f.reverts = control.NewStrip(kit, IconRevert, "", control.NewButton(kit, control.Link, "", p.UndoRevert), control.NewIconButton(kit, look.IconClose, func() {
		p.session.revertsHidden = true
		p.rebuild()
	}))
	f.comments.Icon, f.comments.Ink, f.push.Icon = look.IconChat, kit.Colors.Text, look.IconArrowUp
	f.message.OnSubmit, f.message.OnCancel = p.commit, p.Focus
	f.message.Editor.OnResized = p.Refresh
	f.message.Editor.OnChanged = func() {
		if typed := f.message.Editor.Text(); typed != p.session.message {
			p.session.message, p.desk.unsaved = typed, true
			p.showFooter()
		}
	}
	return f
}

func (f *footer) show() {
	p := f.pane
	s, l, words := p.session, p.listing, p.kit.Words
	f.showTrouble()
	f.showBlocked()
	f.showReverts()
	f.showProgress()
	f.handOver.SetEnabled(!s.sending)
	f.comments.SetLabel(words.Count("review.comments", len(s.written())))
	f.send.SetEnabled(!s.sending)
	if f.message.Editor.Text() != s.message {
		f.message.Editor.SetText(s.message)
	}
	f.commits = s.scope == chat.Uncommitted && (len(l.files) > 0 || !p.loaded && p.uncommitted > 0 || s.message != "")
	f.buttons = nil
	if f.commits {
		f.buttons = append(f.buttons, f.commit)
	} else if s.scope != chat.Uncommitted && p.uncommitted > 0 {
		f.buttons = append(f.buttons, f.start)
	}
	if l.Unpushed > 0 && l.Remote != "" {
		f.buttons = append(f.buttons, f.push)
	}
	ticked, idle := len(p.ticked()), !s.committing && !s.pushing
	if s.ticks == nil {
		f.commit.SetLabel(words.Text("review.commitAll"))
	} else {
		f.commit.SetLabel(words.Count("review.commitSome", ticked))
	}
	f.commit.SetEnabled(idle && !l.blocked() && ticked > 0 && strings.TrimSpace(s.message) != "")
	f.push.SetLabel(words.Fill("review.push", i18n.Args{"Count": words.Number(l.Unpushed)}))
	f.push.SetEnabled(idle)
}

func (f *footer) showTrouble() {
	p := f.pane
	trouble := p.session.trouble
	if len(p.diff.parts) > 0 { // or else the placeholder says it
		trouble = cmp.Or(trouble, p.unreadable)
	}
	if trouble == f.trouble {
		return
	}
	if f.trouble, f.notice = trouble, nil; trouble != nil {
		brief := *trouble
		brief.Facts.Detail = ""
		f.notice = control.NewNotice(p.kit, &brief, func() {
			p.session.news, p.unreadable = news{}, nil
			p.rebuild()
		})
		if undone := p.session.failed.undone; undone != "" {
			f.notice.Head(p.kit.Words.Text(undone))
		}
		f.said.SetCode(trouble.Facts.Detail, "")
	}
}

func (f *footer) showBlocked() {
	l, words := f.pane.listing, f.pane.kit.Words
	var lines []string
	if l.Unfinished != "" {
		lines = append(lines, words.Fill("review.unfinished", i18n.Args{"Name": l.Unfinished}))
	}
	if len(l.Conflicts) > 0 {
		lines = append(lines, words.Count("review.conflicts", len(l.Conflicts)))
	}
	f.blocked.SetText(strings.Join(lines, "\n"))
}

func (f *footer) showProgress() {
	s, kit := f.pane.session, f.pane.kit
	now := outcome{name: f.pane.listing.Remote}
	f.progress.Icon, f.progress.Ink = look.IconWorking, kit.Colors.Accent
	switch {
	case s.committing:
		now.key = "review.committing"
	case s.pushing:
		now.key = "review.pushing"
	default:
		now, f.progress.Icon, f.progress.Ink = s.outcome, look.IconDone, kit.Colors.Done
	}
	said := ""
	if now.key == "" {
		f.progress.Icon = ""
	} else {
		said = kit.Words.Fill(now.key, i18n.Args{"Name": now.name})
	}
	f.progress.Label.SetText(said)
	f.progress.Refresh()
}

func (f *footer) hasComments() bool { return len(f.pane.session.written()) > 0 }

// focusable returns what is on show and can have the keyboard, other than a notice's buttons.
func (f *footer) focusable() (all []control.Focusable) {
	if f.trouble != nil {
		all = append(all, f.said)
	}
	if f.pane.session.canHandOver() {
		all = append(all, f.handOver)
	}
	if f.showsReverts() {
		all = append(all, f.reverts.Buttons[0], f.reverts.Buttons[1])
	}
	if f.hasComments() {
		all = append(all, f.comments, f.send)
	}
	if f.commits {
		all = append(all, f.message.Editor)
	}
	for _, button := range f.buttons {
		all = append(all, button)
	}
	return all
}

func (f *footer) hasFocus() bool {
	all := []control.Focusable{f.said, f.handOver, f.reverts.Buttons[0], f.reverts.Buttons[1], f.comments, f.send, f.message.Editor, f.commit, f.start, f.push}
	return slices.ContainsFunc(all, control.HasFocus) || f.notice != nil && f.notice.HasFocus()
}

// strip is one row of the footer.
type strip struct {
	height float32
	draw   func(*paint.Surface, text.Box)
}

// strips returns the rows at a width, in a pane of that height.
func (f *footer) strips(width, room float32) (strips []strip) {
	if f.notice != nil {
		strips = append(strips, strip{f.notice.HeightFor(width), func(s *paint.Surface, b text.Box) { s.Object(f.notice, b) }})
		if said := f.said.HeightFor(width-document.Padding, float32(int(room/5))); said > 0 {
			strips = append(strips, strip{said, f.drawSaid})
		}
	}
	if f.pane.session.canHandOver() {
		strips = append(strips, strip{control.Height, f.drawHandOver})
	}
	if f.pane.listing.blocked() {
		strips = append(strips, strip{f.blocked.HeightFor(width - wordsIndent), f.drawBlocked})
	}
	if f.showsReverts() {
		strips = append(strips, strip{control.Height, func(s *paint.Surface, b text.Box) { drawStrip(s, b, f.reverts) }})
	}
	if f.progress.Label.Text() != "" && f.commits {
		strips = append(strips, strip{20, f.drawProgress})
	}
	if f.hasComments() {
		strips = append(strips, strip{control.Height, f.drawComments})
	}
	switch {
	case f.commits:
		strips = append(strips, strip{f.message.HeightFor(width - widthOf(control.Gap, f.buttons)), f.drawCommit})
	case f.buttons != nil || f.progress.Label.Text() != "":
		strips = append(strips, strip{control.Height, f.drawCommit})
	}
	return strips
}

func (f *footer) drawSaid(s *paint.Surface, b text.Box) {
	b.X, b.Width = b.X+document.Padding, b.Width-document.Padding
	s.Object(f.said, b)
}

func (f *footer) drawHandOver(s *paint.Surface, b text.Box) {
	placeAtRight(s, b.X+b.Width, b.Y, 0, f.handOver)
}

// wordsIndent is where the words of the footer's rows start, after their icons.
const wordsIndent = 31

func (f *footer) drawBlocked(s *paint.Surface, b text.Box) {
	s.Icon(look.IconWarning, f.pane.kit.Colors.Attention, text.Box{X: b.X + control.Gap, Y: b.Y + 2, Width: look.IconSize, Height: look.IconSize})
	b.X, b.Width = b.X+wordsIndent, b.Width-wordsIndent
	s.Object(f.blocked, b)
}

func (f *footer) drawProgress(s *paint.Surface, b text.Box) { drawStrip(s, b, f.progress) }

func drawStrip(s *paint.Surface, b text.Box, row *control.Strip) {
	const indent = 4 // brings its icon into line with that of the comments
	b.X, b.Width = b.X-indent, b.Width+indent
	s.Object(row, b)
}

func (f *footer) drawComments(s *paint.Surface, b text.Box) {
	room := b.Width - widthOf(control.Gap, []*control.Button{f.send})
	s.Object(f.comments, text.Box{X: b.X, Y: b.Y, Width: min(room, f.comments.MinSize().Width), Height: b.Height})
	placeAtRight(s, b.X+b.Width, b.Y, control.Gap, f.send)
}

func (f *footer) drawCommit(s *paint.Surface, b text.Box) {
	rest := b
	if rest.Width -= widthOf(control.Gap, f.buttons); f.commits {
		s.Object(f.message, rest)
	} else {
		f.drawProgress(s, rest)
	}
	placeAtRight(s, b.X+b.Width, b.Y+b.Height-control.Height, control.Gap, f.buttons...)
}
