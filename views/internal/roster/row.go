package roster

import (
	"cmp"
	"image/color"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	lineHeight = 38
	rowGap     = 4
	padding    = 12
	indent     = 38
	fixPadding = 4
	// nameWidth lines the paths and commands of closed rows up.
	nameWidth  = 210
	leastBrief = 150
)

// row is one agent in a line. Open, it adds the details and the command that mends it.
type row struct {
	widget.BaseWidget
	control.Pressable
	kit            *look.Kit
	agent          chat.Agent
	health         chat.Health
	note           string
	probes         int // begun so far
	choice         bool
	checking, open bool

	mark                          paint.Icon
	markColor                     color.NRGBA
	title, untested, brief, state *control.Label
	detail, fix                   *control.Label
	copy                          *control.Button
	actions                       []*control.Button
}

func newRow(kit *look.Kit, choice bool, tapped func(), reveal func(control.Block)) *row {
	r := &row{
		kit: kit, choice: choice,
		title:    control.NewLine(kit, "", kit.Title()),
		untested: control.NewLine(kit, kit.Words.Text("welcome.untested"), text.Style{Size: 11, Color: kit.Colors.Muted}),
		brief:    control.NewLine(kit, "", kit.Small()),
		state:    control.NewLine(kit, "", kit.Small()),
		detail:   control.NewLabel(kit, "", kit.Small()),
		fix:      control.NewLabel(kit, "", kit.Code()),
	}
	r.detail.Lines = 10
	r.copy = control.NewButton(kit, control.Quiet, "", func() {
		fyne.CurrentApp().Clipboard().SetContent(r.fix.Text())
		r.labelCopy(look.IconCheck, "welcome.copied")
		r.Refresh()
	})
	r.Pressable = control.NewPressable(r, tapped)
	r.OnFocus = func() { reveal(r) }
	r.copy.OnFocus = r.OnFocus
	r.ExtendBaseWidget(r)
	return r
}

// Label returns the agent's title.
func (r *row) Label() string { return r.agent.Title }

func (r *row) setAgent(agent chat.Agent) {
	r.agent, r.checking = agent, false
	r.title.SetText(agent.Title)
}

func (r *row) setMore(note string, actions []*control.Button) {
	if slices.ContainsFunc(r.actions, (*control.Button).HasFocus) {
		control.Focus(r)
	}
	r.note, r.actions = note, actions
	for _, action := range actions {
		action.OnFocus = r.OnFocus
	}
}

func (r *row) setOpen(open bool) {
	if open != r.open {
		r.open = open
		r.Refresh()
	}
}

func (r *row) missing() bool {
	return r.health.Trouble != nil && r.health.Trouble.Reason == chat.AgentMissing
}

func (r *row) labelCopy(icon paint.Icon, key string) {
	r.copy.Icon = icon
	r.copy.SetLabel(r.kit.Words.Text(key))
}

func (r *row) setChecking() {
	r.checking = true
	r.probes++
	r.setState(look.IconClock, r.kit.Colors.Muted, r.kit.Words.Text("welcome.checking"))
}

func (r *row) setHealth(health chat.Health) {
	r.health, r.checking = health, false
	words, colors := r.kit.Words, r.kit.Colors
	detail, version, fix := []string{health.Path}, health.Version, ""
	if r.agent.Scripted {
		detail, version = []string{words.Text("welcome.scriptedMeans")}, ""
	}
	brief := text.Span{Text: detail[0], Style: r.kit.Small()}
	if health.Trouble != nil {
		rest := *health.Trouble
		fix, rest.Facts.Command = rest.Facts.Command, ""
		detail = append(detail, words.Explain(&rest)...)
		brief.Text, brief.Style.Mono = cmp.Or(fix, health.Path), fix != ""
	}
	if fix != "" && r.kit.Machine != "" {
		detail = append(detail, words.Fill("reach.runThere", i18n.Args{"Host": r.kit.Machine}))
	}
	if r.note != "" && fix == "" {
		detail = append(detail, r.note)
	}
	if r.agent.Untested {
		detail = append(detail, words.Text("welcome.untestedMeans"))
	}
	r.title.SetSpans(text.Span{Text: r.agent.Title, Style: r.kit.Title()}, text.Span{Text: strings.TrimRight("  "+version, " "), Style: r.kit.Small()})
	r.brief.SetSpans(brief)
	r.detail.SetText(strings.TrimSpace(strings.Join(detail, "\n")))
	r.fix.SetText(fix)
	r.labelCopy(look.IconCopy, "welcome.copy")
	switch state := words.AgentState(r.agent, health); {
	case health.Trouble != nil && health.Trouble.Reason == chat.HostUnreachable:
		r.setState(look.IconUnreached, colors.Muted, state)
	case r.missing():
		r.setState("", colors.Muted, state)
	case health.Trouble != nil:
		r.setState(look.IconWarning, colors.Attention, state)
	case r.agent.Scripted:
		r.setState(look.IconInfo, colors.Muted, state)
	default:
		r.setState(look.IconDone, colors.Done, state)
	}
}

func (r *row) setState(mark paint.Icon, ink color.NRGBA, state string) {
	r.mark, r.markColor = mark, ink
	r.state.SetSpans(text.Span{Text: state, Style: text.Style{Size: look.SmallSize, Color: ink}})
	r.Refresh()
}

// layout returns the boxes of an open row's parts. One that is absent has no height.
func (r *row) layout(width float32) (detail, well, actions text.Box) {
	width = max(1, width-indent-padding)
	detail = text.Box{X: indent, Y: lineHeight - 4, Width: width, Height: max(18, r.detail.HeightFor(width))}
	well = text.Box{X: indent, Y: detail.Y + detail.Height, Width: width}
	if r.fix.Text() != "" {
		well.Y += control.Gap
		well.Height = max(control.Height, r.fix.HeightFor(r.fixWidth(well))+fixPadding) + 2*fixPadding
	}
	actions = text.Box{X: indent, Y: well.Y + well.Height, Width: width}
	if _, actions.Height = control.Flow(r.actions, width); actions.Height > 0 {
		actions.Y += padding
	}
	return detail, well, actions
}

func (r *row) fixWidth(well text.Box) float32 {
	return max(1, well.Width-r.copy.MinSize().Width-padding-2*fixPadding)
}

func (r *row) HeightFor(width float32) float32 {
	if !r.open {
		return lineHeight + rowGap
	}
	_, _, last := r.layout(width)
	return last.Y + last.Height + padding + rowGap
}

func (r *row) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(r, r.kit.Text, r.draw, nil)
}

func (r *row) draw(s *paint.Surface, size fyne.Size) {
	r.drawBack(s, text.Box{Width: size.Width, Height: size.Height - rowGap})
	r.drawLine(s, size.Width)
	if !r.open {
		return
	}
	detail, well, actions := r.layout(size.Width)
	s.Object(r.detail, detail)
	if well.Height > 0 {
		s.Rect(well, r.kit.Colors.Background, look.ControlRadius)
		s.Frame(well, r.kit.Colors.Line, look.ControlRadius)
		s.Object(r.fix, text.Box{X: well.X + padding, Y: well.Y, Width: r.fixWidth(well), Height: well.Height})
		width := r.copy.MinSize().Width
		s.Object(r.copy, text.Box{X: well.X + well.Width - fixPadding - width, Y: well.Y + fixPadding, Width: width, Height: control.Height})
	}
	boxes, _ := control.Flow(r.actions, actions.Width)
	for i, box := range boxes {
		box.X, box.Y = box.X+actions.X, box.Y+actions.Y
		s.Object(r.actions[i], box)
	}
}

// drawBack draws the row's card, and its radio button or chevron.
func (r *row) drawBack(s *paint.Surface, whole text.Box) {
	colors := r.kit.Colors
	icon, ink, border := look.IconChevronRight, colors.Muted, colors.Line
	switch {
	case r.choice && r.open:
		icon, ink, border = look.IconIdle, colors.Accent, colors.Accent
	case r.choice:
		icon = look.IconIdle
	case r.open:
		icon = look.IconChevronDown
	}
	if r.Hovered() && border == colors.Line {
		border = look.Fade(colors.Muted, 0.6)
	}
	if !r.missing() || r.open {
		s.Rect(whole, look.Fade(colors.Text, 0.04), look.CardRadius)
	}
	s.Frame(whole, border, look.CardRadius)
	if r.Focused() {
		control.FocusRing(s, control.Inset(whole, 1), colors)
	}
	box := text.Box{X: padding, Y: (lineHeight - look.IconSize) / 2, Width: look.IconSize, Height: look.IconSize}
	s.Icon(icon, ink, box)
	if r.choice && r.open {
		s.Rect(control.Inset(box, 5), colors.Accent, 3)
	}
}

func (r *row) drawLine(s *paint.Surface, width float32) {
	const markSize, tagPadding, tagHeight = 14, 6, 18
	right := width - padding - r.state.NaturalWidth()
	s.Object(r.state, text.Box{X: right, Width: r.state.NaturalWidth(), Height: lineHeight})
	if r.mark != "" {
		right -= markSize + 6
		s.Icon(r.mark, r.markColor, text.Box{X: right, Width: markSize, Height: lineHeight})
	}
	right -= padding

	var tag text.Box
	if r.agent.Untested {
		tag = text.Box{Y: (lineHeight - tagHeight) / 2, Width: r.untested.NaturalWidth() + 2*tagPadding, Height: tagHeight}
	}
	title := text.Box{X: indent, Width: max(1, min(r.title.NaturalWidth(), right-indent-tag.Width-control.Gap)), Height: lineHeight}
	s.Object(r.title, title)
	if tag.X = indent + title.Width + control.Gap; r.agent.Untested {
		s.Frame(tag, control.Border(r.kit.Colors), tagHeight/2)
		s.Object(r.untested, text.Box{X: tag.X + tagPadding, Y: tag.Y, Width: r.untested.NaturalWidth(), Height: tagHeight})
	}
	if left := max(indent+nameWidth, tag.X+tag.Width+control.Gap); !r.open && right-left >= leastBrief {
		s.Object(r.brief, text.Box{X: left, Width: right - left, Height: lineHeight})
	}
}
