// Package composer is the box in which the user writes to an agent. It keeps
// every word until the host says that the message is stored.
package composer

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/editor"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/palette"
	"orca/views/internal/picture"
	"orca/views/internal/text"
)

const (
	maxLines   = 12
	padding    = 12
	topPadding = 11
	lineHeight = 21
	// chrome is the height of everything but the editor.
	chrome = topPadding + 12 + control.Height + 10
)

// Intents is what a composer asks of its owner. None may be nil.
type Intents struct {
	// Send must be answered with Sent or Withdrawn.
	Send      func(clientID string, content chat.Content)
	Stop      func()
	PickAgent func(name string)
	// Changed says that Content has changed, other than by Open.
	Changed func()
	// Resized says that HeightFor may have changed.
	Resized func()
	// Refused gives the cause of a refused send in the open chat.
	Refused func(*chat.Refusal)
	// Key is offered Escape, Page Up and Page Down.
	Key func(fyne.KeyName) (handled bool)
	// KeyUp says that a key was released.
	KeyUp func()
}

// Services is what a composer needs of the open chat's host and of the machine.
// None may be nil, and each calls back later, on the UI thread.
type Services struct {
	SetOptions func(chat.Options)
	// Discover starts the agent to learn what it has, and reports its own refusal.
	Discover func(done func(offer chat.Offer, found bool))
	Files    func(query string, found func(chat.Files))
	// PickFiles asks the user for files to attach.
	PickFiles func()
	// Paste attaches the clipboard's files in place of the text that was just
	// pasted, or its picture if there was no text.
	Paste      func(pasted string)
	Image      picture.Source
	ShowImages func(images []chat.Image, index int)
	// Probe asks an agent's program about itself.
	Probe   func(agent string, found func(chat.Health))
	Actions []Action
}

// Composer is the draft of one chat at a time, with the agent's options, its
// usage, and Send or Stop beneath it.
type Composer struct {
	widget.BaseWidget
	// Now is the clock.
	Now      func() time.Time
	Services Services

	kit        *look.Kit
	intents    Intents
	editor     *editor.Editor
	bar        bar
	recall     recall
	chips      chips
	completion completion
	picker     picker
	caution    *control.Label

	summary  chat.Summary
	offer    chat.Offer
	images   []chat.Image
	pastes   map[chat.ID][]paste
	arrivals map[chat.ID]*arrival
	agents   []chat.Agent
	missing  map[string]bool // by agent, for those that have been probed
	attempts map[chat.ID]*attempt
	modEnter bool
	steers   bool
	focused  bool
	// filling is set while the composer, not the user, changes the text.
	filling bool
}

// New returns an empty composer.
func New(kit *look.Kit, intents Intents) *Composer {
	config := control.EditorConfig(kit, look.BodySize, "")
	config.MaxLines = maxLines
	c := &Composer{
		Now: time.Now, kit: kit, intents: intents,
		editor: editor.New(kit.Text, config), attempts: map[chat.ID]*attempt{},
		pastes: map[chat.ID][]paste{}, arrivals: map[chat.ID]*arrival{},
	}
	c.ExtendBaseWidget(c)
	c.caution = control.NewLabel(kit, "", text.Style{Size: kit.Small().Size, Color: kit.Colors.Attention})
	c.caution.Lines = 2
	c.bar, c.chips = newBar(c), newChips(c)
	c.completion = completion{list: palette.NewSuggestions(kit, intents.Resized), searching: map[string]bool{}}
	c.editor.OnPaste, c.editor.OnCopy = c.paste, c.unfolded
	c.editor.OnMoved = func() { c.CloseSuggestions() }
	c.editor.OnKey, c.editor.OnKeyUp = c.key, intents.KeyUp
	c.editor.OnResized = intents.Resized
	c.editor.OnChanged = func() {
		if !c.filling {
			c.recall.end()
			c.holdSend(false) // or half a sentence would go out
			c.changed()
			c.suggest()
			c.updateCaution()
		}
	}
	c.editor.OnFocus = func(focused bool) {
		c.focused, c.completion.pressed = focused, ""
		c.Refresh()
	}
	return c
}

// Open shows another chat's draft. Undo never reaches back into the last chat's.
func (c *Composer) Open(summary chat.Summary, draft chat.Content) {
	c.holdSend(false)
	c.recall, c.picker, c.images = recall{}, picker{}, draft.Images
	c.SetSummary(summary)
	c.fill(draft.Text)
	c.updateBar()
	c.updateChips()
	c.conclude()
}

// SetSummary updates what the composer shows of the open chat.
func (c *Composer) SetSummary(summary chat.Summary) {
	if summary.Agent != c.summary.Agent || summary.Dir != c.summary.Dir {
		c.offer = chat.Offer{}
		c.CloseSuggestions()
	}
	c.summary = summary
	c.describeOptions()
	c.updateBar()
	c.followOptions()
}

// SetOffer says what the open chat's agent has.
func (c *Composer) SetOffer(offer chat.Offer) {
	c.offer = offer
	c.describeOptions()
	c.updateBar()
	if c.completion.word.kind == commandWord {
		c.listCommands()
	}
	c.updateCaution()
}

// SetAgents lists the agents that a new chat can pick from.
func (c *Composer) SetAgents(agents []chat.Agent) {
	c.agents, c.missing = agents, map[string]bool{}
	c.updateBar()
}

// SetSendKey says whether Enter breaks the line, leaving Mod+Enter to send.
func (c *Composer) SetSendKey(modEnter bool) {
	c.modEnter = modEnter
	c.updateBar()
}

// SetQueueing says whether a message sent during a turn waits for its end.
func (c *Composer) SetQueueing(queueing bool) {
	c.steers = !queueing
	c.updateBar()
}

// Agent returns the open chat's agent. One that is no longer listed goes by its name.
func (c *Composer) Agent() chat.Agent {
	for _, agent := range c.agents {
		if agent.Name == c.summary.Agent {
			return agent
		}
	}
	return chat.Agent{Name: c.summary.Agent, Title: c.summary.Agent}
}

// Content returns the draft.
func (c *Composer) Content() chat.Content {
	return chat.Content{Text: c.unfolded(c.editor.Text()), Images: c.images}
}

// Offer puts a message in the box to be edited, after the draft if there is one.
func (c *Composer) Offer(content chat.Content) {
	c.addImages(content.Images)
	switch draft, offered := c.Content().Text, content.Text; {
	case offered == "":
	case strings.TrimSpace(draft) == "":
		c.fill(offered)
	case draft != offered && !strings.HasSuffix(draft, "\n\n"+offered):
		c.fill(draft + "\n\n" + offered)
	}
	c.recall.end()
	c.changed()
	c.Focus()
}

// Type takes a character that was typed while the focus was elsewhere.
func (c *Composer) Type(r rune) {
	c.Focus()
	c.editor.TypedRune(r)
}

// Focus gives the draft the keyboard.
func (c *Composer) Focus() { control.Focus(c.editor) }

// Tapped implements fyne.Tappable, for a click on the margin.
func (c *Composer) Tapped(*fyne.PointEvent) { c.Focus() }

// HeightFor returns the composer's height at that width. It keeps within
// limit by scrolling, down to one line.
func (c *Composer) HeightFor(width, limit float32) float32 {
	_, above := c.chips.flow(width - 2*padding)
	above += c.cautionHeight(width - 2*padding)
	lines := max(1, int((limit-chrome-above)/lineHeight))
	return chrome + above + min(c.editor.HeightFor(width-2*padding), float32(lines)*lineHeight)
}

// CreateRenderer implements fyne.Widget.
func (c *Composer) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(c, c.kit.Text, c.draw, func() fyne.Size { return fyne.NewSize(0, chrome+lineHeight) })
}

func (c *Composer) draw(s *paint.Surface, size fyne.Size) {
	colors, width := c.kit.Colors, max(1, size.Width-2*padding)
	border := colors.Line
	if c.focused {
		border = look.Mix(colors.Line, colors.Muted, 0.3)
	}
	s.Rect(control.Whole(size), colors.Card, look.BubbleRadius)
	s.Frame(control.Whole(size), border, look.BubbleRadius)
	above := c.cautionHeight(width)
	if above > 0 {
		s.Object(c.caution, text.Box{X: padding, Y: topPadding, Width: width, Height: c.caution.HeightFor(width)})
	}
	above += c.chips.draw(s, padding, topPadding+above, width)
	s.Object(c.editor, text.Box{X: padding, Y: topPadding + above, Width: width, Height: max(lineHeight, size.Height-chrome-above)})
	c.bar.draw(s, text.Box{X: padding, Y: size.Height - 10 - control.Height, Width: width, Height: control.Height})
}

var modEnterChord = &desktop.CustomShortcut{KeyName: fyne.KeyReturn, Modifier: fyne.KeyModifierShortcutDefault}

func (c *Composer) key(key fyne.KeyName, modifier fyne.KeyModifier) bool {
	switch {
	case modifier == 0 && c.completionKey(key), modifier == 0 && key == fyne.KeyBackspace && c.eraseMark():
		return true
	case control.Sends(key, modifier, c.modEnter):
		c.send()
		return true
	case modifier != 0:
	case key == fyne.KeyUp && (c.editor.Empty() || c.recall.browsing()):
		return c.step(1)
	case key == fyne.KeyDown && c.recall.browsing():
		return c.step(-1)
	case key == fyne.KeyEscape || key == fyne.KeyPageUp || key == fyne.KeyPageDown:
		return c.intents.Key(key)
	}
	// Any other key starts work on a recalled message, and frees Up and Down for the caret.
	c.recall.end()
	return false
}

func (c *Composer) step(back int) bool {
	if message, moved := c.recall.step(back); moved {
		c.fill(message)
		c.changed()
	}
	return true
}

func (c *Composer) fill(content string) {
	c.filling = true
	c.editor.SetText(c.folded(content))
	c.filling = false
	c.CloseSuggestions()
}

func (c *Composer) changed() {
	c.updateBar()
	c.updateChips()
	c.intents.Changed()
}
