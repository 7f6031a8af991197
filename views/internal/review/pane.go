package review

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
	"orca/views/internal/veil"
)

// Pane shows the changes of one chat at a time. Until Open, and after Leave, it is blank.
type Pane struct {
	widget.BaseWidget
	// ModEnter says that Enter breaks a comment's line, leaving Mod+Enter to finish it.
	ModEnter bool

	kit     *look.Kit
	desk    *Desk
	session *session // or nil
	reading

	uncommitted     int  // files, as the chat's summary counts them
	waiting         bool // the chat has a card open
	covers, cramped bool
	inMessage       bool // the keyboard was in the last pane's commit message

	toolbar     *toolbar
	files       *files
	diff        *diff
	placeholder *placeholder
	footer      *footer
	needed      *control.Strip
}

// NewPane returns the desk's pane, in place of its last.
func (d *Desk) NewPane(kit *look.Kit) *Pane {
	p := &Pane{kit: kit, desk: d, reading: reading{listing: &listing{}}}
	if d.pane != nil {
		p.inMessage = d.pane.footer.message.HasFocus()
		d.pane.Leave()
	}
	p.files = newFiles(p)
	p.diff = newDiff(p)
	p.toolbar, p.placeholder, p.footer = newToolbar(p), newPlaceholder(p), newFooter(p)
	p.needed = control.NewStrip(kit, look.IconWaiting, kit.Words.Text("review.needed"), control.NewButton(kit, control.Link, kit.Words.Text("review.back"), d.intents.Close))
	p.needed.Ink = kit.Colors.Attention
	p.ExtendBaseWidget(p)
	d.pane = p
	return p
}

// Open shows a chat's changes where the user left them. An empty scope is the one last seen.
func (p *Pane) Open(summary chat.Summary, scope chat.Scope) {
	if p.Chat() == summary.ID {
		p.setScope(cmp.Or(scope, p.session.scope))
		return
	}
	p.Leave()
	p.session = p.desk.session(summary.ID)
	p.session.scope = cmp.Or(scope, p.session.scope)
	p.desk.noteFolder(p.session, summary)
	p.desk.inherit(p.session, summary.Dir)
	p.SetSummary(summary)
	p.Reload()
	p.rebuild()
}

// Leave lets go of the diff, and of any reading under way.
func (p *Pane) Leave() {
	if p.session != nil {
		p.forgetListing()
		p.session, p.seen = nil, chat.Summary{}
	}
}

// Chat returns the chat on show, or "".
func (p *Pane) Chat() chat.ID {
	if p.session == nil {
		return ""
	}
	return p.session.id
}

// setScope changes which changes show, and keeps to the same lines where it can.
func (p *Pane) setScope(scope chat.Scope) {
	if scope != p.session.scope {
		p.forgetListing()
		p.session.scope = scope
		p.Reload()
		p.rebuild()
	}
}

// SetRoom says whether the pane has taken the chat's place, and whether that is for want of room.
func (p *Pane) SetRoom(covers, cramped bool) {
	if covers != p.covers || cramped != p.cramped {
		p.covers, p.cramped = covers, cramped
		p.Refresh()
	}
}

// Focus gives the keyboard to the comment that is being typed, or else to the diff.
func (p *Pane) Focus() {
	inMessage := p.inMessage && p.footer.commits
	switch p.inMessage = false; {
	case p.session == nil:
	case inMessage:
		p.footer.message.Focus()
	case p.session.editing != nil && len(p.diff.parts) > 0:
		p.diff.form.field.Focus()
	default:
		control.Focus(p.diff)
	}
}

// HasFocus reports whether the keyboard is anywhere in the pane.
func (p *Pane) HasFocus() bool {
	return p.diff.focused || control.HasFocus(p.diff) || control.HasFocus(p.files) || p.diff.form.hasFocus() ||
		p.toolbar.hasFocus() || p.footer.hasFocus() || p.placeholder.next.HasFocus() || p.needed.Focused() >= 0
}

// focusOnShow is HasFocus, less what has just gone from the pane.
func (p *Pane) focusOnShow() bool {
	blank := len(p.diff.parts) == 0
	switch {
	case p.diff.form.hasFocus():
		return p.session.editing != nil && !blank
	case p.footer.hasFocus():
		return slices.ContainsFunc(p.footer.focusable(), control.HasFocus) || p.footer.notice != nil && p.footer.notice.HasFocus()
	case p.placeholder.next.HasFocus():
		return blank && p.placeholder.next.Label() != ""
	case control.HasFocus(p.files):
		return p.listsFiles()
	default:
		return p.HasFocus()
	}
}

// Tapped implements fyne.Tappable. Fyne drops the focus at a click on a margin.
func (p *Pane) Tapped(*fyne.PointEvent) { p.Focus() }

// rebuild shows the session and the listing as they now are. If what had the keyboard goes, the diff takes it.
func (p *Pane) rebuild() {
	s := p.session
	if s == nil {
		return
	}
	focused := p.HasFocus()
	p.files.show(p.listing)
	if p.loaded || p.unreadable != nil || veil.Lost(p.seen) {
		next := newOutline(p.listing, s, p.desk.choices.SideBySide)
		if s.editing != nil {
			p.diff.form.show(s.editing, p.diff.title(s.editing))
		}
		p.diff.show(next)
	}
	p.toolbar.show()
	p.placeholder.show()
	p.showFooter()
	p.diff.Refresh()
	if focused && !p.focusOnShow() {
		control.Focus(p.diff)
	}
}

func (p *Pane) showFooter() {
	p.footer.show()
	p.Refresh()
}

func (p *Pane) listsFiles() bool { return len(p.listing.files) > 0 && !p.desk.choices.FilesHidden }

// CreateRenderer implements fyne.Widget.
func (p *Pane) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(p, p.kit.Text, p.draw, nil)
}

// draw places the diff first. Fyne gives clicks to what is clipped away, and
// so a form that is half scrolled out must lie beneath its neighbours.
func (p *Pane) draw(s *paint.Surface, size fyne.Size) {
	if p.session == nil || size.Width == 0 {
		return
	}
	colors := p.kit.Colors
	body := text.Box{Y: toolbarHeight, Width: size.Width, Height: size.Height - toolbarHeight}
	if p.covers {
		body.Y, body.Height = body.Y+ownerHeight, body.Height-ownerHeight
	}
	needed := text.Box{Y: body.Y, Width: size.Width}
	if p.covers && p.waiting {
		needed.Height = control.StripHeight
	}
	strips := p.footer.strips(size.Width-2*control.Gap, size.Height)
	var foot float32
	for _, row := range strips {
		foot = max(foot, control.Gap) + row.height + control.Gap
	}
	body.Y, body.Height = body.Y+needed.Height, max(0, body.Height-needed.Height-foot)
	p.drawBody(s, body)

	y := size.Height - foot
	if foot > 0 {
		s.Rect(text.Box{Y: y, Width: size.Width, Height: 1}, colors.Line, 0)
	}
	for _, row := range strips {
		row.draw(s, text.Box{X: control.Gap, Y: y + control.Gap, Width: size.Width - 2*control.Gap, Height: row.height})
		y += control.Gap + row.height
	}
	if needed.Height > 0 {
		s.Rect(needed, colors.AttentionFill, 0)
		s.Object(p.needed, needed)
	}
	if p.toolbar.draw(s, size); p.covers {
		p.toolbar.drawOwner(s, text.Box{Y: toolbarHeight, Width: size.Width, Height: ownerHeight})
	}
}

// drawBody sets the files beside the diff where there is room, and else a few of them above it.
func (p *Pane) drawBody(s *paint.Surface, body text.Box) {
	const roomForColumn, column, padding = 860, 250, 4
	list, rule, diff := body, body, body
	switch {
	case !p.listsFiles():
	case body.Width >= roomForColumn:
		list.Y, list.Width, list.Height = list.Y+padding, column, list.Height-padding
		rule.X, rule.Width = column, 1
		diff.X, diff.Width = column+1, body.Width-column-1
	default:
		list.Y, list.Height = list.Y+padding, fileHeight*min(float32(len(p.listing.files)), float32(int(body.Height/5/fileHeight))+0.5)
		rule.Y, rule.Height = list.Y+list.Height+padding, 1
		diff.Y, diff.Height = rule.Y, max(0, body.Height-list.Height-2*padding)
	}
	s.Object(p.diff, diff)
	if len(p.diff.parts) == 0 {
		p.placeholder.draw(s, diff)
	}
	if p.listsFiles() {
		s.Object(p.files, list)
		s.Rect(rule, p.kit.Colors.Line, 0)
	}
}
