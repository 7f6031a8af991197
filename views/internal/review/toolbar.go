package review

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/describe"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// toolbarHeight is that of a chat's header, which the toolbar continues.
const toolbarHeight = 48

// ownerHeight is that of the line that names a chat whose header is hidden.
const ownerHeight = 30

// toolbar is the top of the pane: the scope, the totals, and how the diff is shown.
type toolbar struct {
	pane                                            *Pane
	totals, name, branch                            *control.Label
	back, scope, files, split, more, enlarge, close *control.Button
}

func newToolbar(p *Pane) *toolbar {
	kit, choices := p.kit, p.desk.choices
	flipper := func(choice *bool) *control.Button { return control.NewIconButton(kit, "", func() { p.flip(choice) }) }
	t := &toolbar{
		pane: p, totals: control.NewLine(kit, "", kit.Small()),
		back: control.NewIconButton(kit, iconBack, p.desk.intents.Close), close: control.NewIconButton(kit, look.IconClose, p.desk.intents.Close),
		files: flipper(&choices.FilesHidden), split: flipper(&choices.SideBySide), enlarge: flipper(&choices.Enlarged),
		more: control.NewIconButton(kit, look.IconMore, p.showMenu),
	}
	t.name = control.NewLine(kit, "", text.Style{Size: look.ControlSize, Bold: true, Color: kit.Colors.Text})
	t.branch = control.NewLine(kit, "", kit.Small())
	t.scope = control.NewButton(kit, control.Quiet, "", func() {
		menu := control.NewMenu(kit, p.items(p.scopeActions())...)
		menu.ShowAt(t.scope, control.Below(t.scope))
		menu.StartAtTick()
	})
	t.scope.Trailing, t.scope.Ink, t.files.Icon = look.IconChevronDown, kit.Colors.Text, iconFiles
	return t
}

func (t *toolbar) show() {
	kit, l, choices := t.pane.kit, t.pane.listing, t.pane.desk.choices
	t.scope.SetLabel(kit.Words.Text(scopes[t.pane.session.scope].name))
	t.split.Icon, t.enlarge.Icon = iconSplit, iconEnlarge
	if choices.SideBySide {
		t.split.Icon = iconUnified
	}
	if choices.Enlarged {
		t.enlarge.Icon = iconShrink
	}
	t.split.Refresh()
	t.enlarge.Refresh()
	spans := []text.Span{{Style: kit.Small()}}
	if len(l.files) > 0 {
		spans = append(document.Tally(kit, l.added, l.removed), text.Span{Text: "   " + kit.Words.Count("review.files", len(l.files)+l.Omitted), Style: kit.Small()})
	}
	if len(l.files) > 0 && l.Scope == chat.WholeBranch && l.Base != "" {
		spans = append(spans, text.Span{Text: " · " + kit.Words.Fill("review.against", i18n.Args{"Name": Shown(l.Base)}), Style: kit.Small()})
	}
	t.totals.SetSpans(spans...)
	t.showOwner()
}

func (t *toolbar) showOwner() {
	p := t.pane
	name, branch := describe.Name(p.kit.Words, p.seen.Record), Shown(cmp.Or(p.listing.Branch, describe.Branch(p.seen)))
	if name != t.name.Text() || branch != t.branch.Text() {
		t.name.SetText(name)
		t.branch.SetText(branch)
		p.Refresh()
	}
}

// drawOwner gives the branch up to half of the line, and more if the name leaves it.
func (t *toolbar) drawOwner(s *paint.Surface, line text.Box) {
	const margin, icon, beforeBranch = 16, 14, 12 + 14 + 5
	colors, room := t.pane.kit.Colors, max(2, line.Width-2*margin-beforeBranch)
	branch := min(t.branch.NaturalWidth(), max(room/2, room-t.name.NaturalWidth()))
	name := float32(int(min(t.name.NaturalWidth(), room-branch)))
	s.Object(t.name, text.Box{X: margin, Y: line.Y, Width: name, Height: line.Height - 1})
	if t.branch.Text() != "" {
		s.Icon(look.IconBranch, colors.Muted, text.Box{X: margin + name + 12, Y: line.Y + (line.Height-icon)/2, Width: icon, Height: icon})
		s.Object(t.branch, text.Box{X: margin + name + beforeBranch, Y: line.Y, Width: branch, Height: line.Height})
	}
	s.Rect(text.Box{Y: line.Y + line.Height - 1, Width: line.Width, Height: 1}, colors.Line, 0)
}

func (t *toolbar) hasFocus() bool {
	return slices.ContainsFunc([]*control.Button{t.back, t.scope, t.files, t.split, t.more, t.enlarge, t.close}, (*control.Button).HasFocus)
}

func (t *toolbar) draw(s *paint.Surface, size fyne.Size) {
	const y = (toolbarHeight - control.Height) / 2
	x, buttons := float32(control.Gap), []*control.Button{t.files, t.split, t.more}
	if t.pane.cramped {
		s.Object(t.back, text.Box{X: x, Y: y, Width: control.Height, Height: control.Height})
		x += control.Height
	} else {
		buttons = append(buttons, t.enlarge, t.close)
	}
	right := size.Width - 9
	room := right - widthOf(0, buttons) - x
	scope := min(t.scope.MinSize().Width, room)
	s.Object(t.scope, text.Box{X: x, Y: y, Width: scope, Height: control.Height})
	s.Object(t.totals, text.Box{X: x + scope + 4, Width: max(1, room-scope-control.Gap), Height: toolbarHeight})
	placeAtRight(s, right, y, 0, buttons...)
	s.Rect(text.Box{Y: toolbarHeight - 1, Width: size.Width, Height: 1}, t.pane.kit.Colors.Line, 0)
}
