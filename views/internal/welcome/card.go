package welcome

import (
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

const (
	cardPadding = 12
	cardIndent  = 40
	titleHeight = 22
	fixPadding  = 4
)

// card is one agent: a choice, with its health and the command that mends it.
type card struct {
	widget.BaseWidget
	control.Pressable
	kit              *look.Kit
	agent            chat.Agent
	health           chat.Health
	checking, picked bool

	mark                      paint.Icon
	markColor                 color.NRGBA
	title, state, detail, fix *control.Label
	copy                      *control.Button
}

func newCard(kit *look.Kit, agent chat.Agent, pick func()) *card {
	c := &card{
		kit: kit, agent: agent,
		title:  control.NewLine(kit, agent.Title, kit.Title()),
		state:  control.NewLine(kit, "", kit.Small()),
		detail: control.NewLabel(kit, "", kit.Small()),
		fix:    control.NewLabel(kit, "", kit.Code()),
	}
	c.detail.Lines = 6
	c.copy = control.NewButton(kit, control.Quiet, "", func() {
		fyne.CurrentApp().Clipboard().SetContent(c.fix.Text())
		c.labelCopy(look.IconCheck, "welcome.copied")
		c.Refresh()
	})
	c.Pressable = control.NewPressable(c, pick)
	c.ExtendBaseWidget(c)
	return c
}

func (c *card) labelCopy(icon paint.Icon, key string) {
	c.copy.Icon = icon
	c.copy.SetLabel(c.kit.Words.Text(key))
}

func (c *card) setChecking() {
	c.checking = true
	c.setState(look.IconClock, c.kit.Colors.Muted, "welcome.checking")
}

func (c *card) setHealth(health chat.Health) {
	c.health, c.checking = health, false
	words, colors := c.kit.Words, c.kit.Colors
	detail, version, fix := []string{health.Path}, health.Version, ""
	switch trouble := health.Trouble; {
	case trouble != nil:
		c.setState(look.IconWarning, colors.Attention, troubleKey(trouble.Reason))
		rest := *trouble
		fix, rest.Facts.Command = rest.Facts.Command, ""
		detail = append(append(detail, words.Refusal(&rest)), words.Particulars(&rest)...)
	case c.agent.Scripted:
		c.setState(look.IconInfo, colors.Muted, "welcome.scripted")
		detail, version = []string{words.Text("welcome.scriptedMeans")}, ""
	case health.SignedIn:
		c.setState(look.IconDone, colors.Done, "welcome.signedIn")
	default:
		c.setState(look.IconDone, colors.Done, "welcome.installed")
	}
	c.title.SetSpans(text.Span{Text: c.agent.Title, Style: c.kit.Title()}, text.Span{Text: "  " + version, Style: c.kit.Small()})
	c.detail.SetText(strings.TrimSpace(strings.Join(detail, "\n")))
	c.fix.SetText(fix)
	c.labelCopy(look.IconCopy, "welcome.copy")
}

func troubleKey(reason chat.Reason) string {
	switch reason {
	case chat.AgentMissing:
		return "welcome.missing"
	case chat.AgentSignedOut:
		return "welcome.signedOut"
	default:
		return "welcome.unusable"
	}
}

func (c *card) setState(mark paint.Icon, ink color.NRGBA, key string) {
	c.mark, c.markColor = mark, ink
	c.state.SetSpans(text.Span{Text: c.kit.Words.Text(key), Style: text.Style{Size: look.SmallSize, Color: ink}})
}

// layout returns the boxes of the detail and of the command's well, which has
// no height when there is no command.
func (c *card) layout(width float32) (detail, well text.Box) {
	width = max(1, width-cardIndent-cardPadding)
	detail = text.Box{X: cardIndent, Y: cardPadding + titleHeight + 2, Width: width, Height: max(18, c.detail.HeightFor(width))}
	well = text.Box{X: cardIndent, Y: detail.Y + detail.Height, Width: width}
	if c.fix.Text() != "" {
		well.Y += control.Gap
		well.Height = max(control.Height, c.fix.HeightFor(c.fixWidth(well))+fixPadding) + 2*fixPadding
	}
	return detail, well
}

func (c *card) fixWidth(well text.Box) float32 {
	return max(1, well.Width-c.copy.MinSize().Width-cardPadding-2*fixPadding)
}

func (c *card) heightFor(width float32) float32 {
	_, well := c.layout(width)
	return well.Y + well.Height + cardPadding
}

func (c *card) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(c, c.kit.Text, c.draw, func() fyne.Size { return fyne.Size{} })
}

func (c *card) draw(s *paint.Surface, size fyne.Size) {
	colors := c.kit.Colors
	c.drawChoice(s, control.Whole(size))
	stateWidth := c.state.NaturalWidth()
	stateLeft := size.Width - cardPadding - stateWidth
	s.Object(c.title, text.Box{X: cardIndent, Y: cardPadding, Width: max(1, stateLeft-cardIndent-28), Height: titleHeight})
	s.Icon(c.mark, c.markColor, text.Box{X: stateLeft - 20, Y: cardPadding + 4, Width: 14, Height: 14})
	s.Object(c.state, text.Box{X: stateLeft, Y: cardPadding, Width: stateWidth, Height: titleHeight})

	detail, well := c.layout(size.Width)
	s.Object(c.detail, detail)
	if well.Height == 0 {
		return
	}
	s.Rect(well, colors.Background, look.ControlRadius)
	s.Frame(well, colors.Line, look.ControlRadius)
	s.Object(c.fix, text.Box{X: well.X + cardPadding, Y: well.Y, Width: c.fixWidth(well), Height: well.Height})
	width := c.copy.MinSize().Width
	s.Object(c.copy, text.Box{X: well.X + well.Width - fixPadding - width, Y: well.Y + fixPadding, Width: width, Height: control.Height})
}

// drawChoice draws the card's back and its radio button.
func (c *card) drawChoice(s *paint.Surface, whole text.Box) {
	colors := c.kit.Colors
	radio := text.Box{X: 14, Y: cardPadding + 3, Width: look.IconSize, Height: look.IconSize}
	border, ring := colors.Line, colors.Muted
	if c.picked {
		border, ring = colors.Accent, colors.Accent
	} else if c.Hovered() {
		border = look.Fade(colors.Muted, 0.6)
	}
	s.Rect(whole, colors.Card, look.CardRadius)
	s.Frame(whole, border, look.CardRadius)
	if c.Focused() {
		control.FocusRing(s, control.Inset(whole, 1), colors)
	}
	s.Icon(look.IconIdle, ring, radio)
	if c.picked {
		s.Rect(control.Inset(radio, 5), colors.Accent, 3)
	}
}
