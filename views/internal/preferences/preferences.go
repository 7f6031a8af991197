// Package preferences is the Settings sheet. It keeps no setting of its own: a
// change is reported at once, and shown when it comes back as new Values.
package preferences

import (
	"reflect"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/prompt"
	"orca/views/internal/text"
)

// Values is the settings as they stand.
type Values struct {
	Language      string // system, or a code
	Theme         string // system, dark or light
	Notifications string // all, attention or off
	ModEnter      bool
	Queueing      bool
	KeepWorking   bool
	Editor        []string // empty for Orca's choice
	Agents        []chat.Agent
	Entries       map[string]Entry // by the agent's name
	// Mistake is what is wrong with the file, which then takes no change.
	Mistake *chat.Refusal
}

// Entry is how the settings have an agent run.
type Entry struct {
	Command []string
	// Account is the folder of its sign-in, unless that is the default one.
	// InTerminal runs its program on that account.
	Account, InTerminal    string
	BuiltIn, TakesAccounts bool
}

// Saved is told how a change ended: with no words, or with why it wasn't made.
type Saved func(failure string)

// Intents is what the user can change. Each calls back later, on the UI thread.
type Intents struct {
	SetLanguage, SetTheme, SetNotifications  func(value string, saved Saved)
	SetModEnter, SetQueueing, SetKeepWorking func(on bool, saved Saved)
	SetEditor                                func(command []string, saved Saved)
	// FindEditors lists the known editors that are installed.
	FindEditors func(found func(commands [][]string))

	AddAgent    func(title string, command []string, saved Saved)
	AddAccount  func(like, title, folder string, saved Saved)
	EditAgent   func(name, title string, command []string, saved Saved)
	RemoveAgent func(name string, saved Saved)

	// OpenFile opens settings.json in the editor.
	OpenFile func()
}

// Page is one tab of the sheet.
type Page int

// The pages.
const (
	General Page = iota
	Agents
)

// Place is where the user is in the sheet.
type Place struct {
	Page Page
	// focus counts the controls of the General page from 1, and is 0 for none.
	focus int
}

const (
	sheetWidth  = 720
	sheetHeight = 680
	padding     = 20
	headHeight  = 58
	footHeight  = 46
)

// Panel is the sheet's content.
type Panel struct {
	widget.BaseWidget
	// Sheet holds the panel. Its owner may set OnDismissed.
	Sheet *prompt.Sheet

	kit     *look.Kit
	canvas  fyne.Canvas
	intents Intents
	values  Values
	page    Page

	title       *control.Label
	tabs        *control.Segments
	close, file *control.Button
	failure     *control.Label
	general     *general
	agents      *agents // nil until it is shown, since that runs each agent
	probe       func(string, func(chat.Health))
}

// Show opens the sheet at a place.
func Show(kit *look.Kit, canvas fyne.Canvas, values Values, place Place, intents Intents, probe func(agent string, found func(chat.Health))) *Panel {
	words := kit.Words
	p := &Panel{kit: kit, canvas: canvas, intents: intents, values: values, probe: probe}
	p.ExtendBaseWidget(p)
	p.title = control.NewLine(kit, words.Text("preferences.title"), text.Style{Size: 16, Bold: true, Color: kit.Colors.Text})
	p.tabs = control.NewSegments(kit, func(i int) { p.Turn(Page(i)) }, words.Text("preferences.general"), words.Text("welcome.agents"))
	p.close = control.NewIconButton(kit, look.IconClose, func() { p.Sheet.Dismiss() })
	p.file = control.NewButton(kit, control.Quiet, words.Text("preferences.openFile"), intents.OpenFile)
	p.file.Icon = look.IconFile
	p.failure = newFailure(kit)
	p.general = newGeneral(p)
	p.general.show(values)
	p.Turn(place.Page)
	p.Tell("")
	p.Sheet = prompt.ShowSheet(kit, canvas, p, sheetWidth)
	if place.focus > 0 {
		canvas.Focus(p.general.controls()[place.focus-1])
	}
	return p
}

func newFailure(kit *look.Kit) *control.Label {
	label := control.NewLabel(kit, "", text.Style{Size: look.SmallSize, Color: kit.Colors.Failed})
	label.Lines = 4
	return label
}

// Place returns where the user is, for opening the sheet again in other words or colours.
func (p *Panel) Place() Place {
	return Place{p.page, 1 + slices.IndexFunc(p.general.controls(), control.HasFocus)}
}

// Turn shows a page.
func (p *Panel) Turn(page Page) {
	if page == Agents && p.agents == nil {
		p.agents = newAgents(p)
	}
	if page != p.page && p.Sheet != nil && p.canvas.Focused() != nil { // it may be on the page that goes
		p.canvas.Focus(p.tabs.Parts[page])
	}
	p.page = page
	p.tabs.Set(int(page))
	p.Refresh()
}

// SetValues shows changed settings.
func (p *Panel) SetValues(values Values) {
	before := p.values
	p.values = values
	p.general.show(values)
	if p.agents != nil && (!slices.Equal(before.Agents, values.Agents) || !reflect.DeepEqual(before.Entries, values.Entries)) {
		p.agents.changed(before)
	}
	if !reflect.DeepEqual(before.Mistake, values.Mistake) {
		p.Tell("")
	}
}

// Tell shows why something wasn't done. With no words it shows the file's mistake, if any.
func (p *Panel) Tell(failure string) {
	if failure == "" && p.values.Mistake != nil {
		failure = p.kit.Words.Refusal(p.values.Mistake)
	}
	p.failure.SetText(failure)
	p.Refresh()
}

// HeightFor implements prompt.Content. Both pages are as high, so that the tabs stay put.
func (p *Panel) HeightFor(_, limit float32) float32 { return min(limit, sheetHeight) }

// CreateRenderer implements fyne.Widget.
func (p *Panel) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(p, p.kit.Text, p.draw, nil)
}

func (p *Panel) draw(s *paint.Surface, size fyne.Size) {
	width := max(1, size.Width-2*padding)
	foot := text.Box{X: padding, Y: size.Height - footHeight, Width: width}
	if p.failure.Text() != "" {
		foot.Height = p.failure.HeightFor(width) + control.Gap
		foot.Y -= foot.Height
	}
	// The page comes first, or a row that is half scrolled away would take the clicks on the rest.
	body := p.general.column
	if p.page == Agents {
		body = p.agents.roster.Column
	}
	s.Object(body, text.Box{Y: headHeight, Width: size.Width, Height: max(1, foot.Y-headHeight)})
	for _, y := range []float32{headHeight - 1, foot.Y} {
		s.Rect(text.Box{X: 1, Y: y, Width: size.Width - 2, Height: 1}, p.kit.Colors.Line, 0)
	}
	foot.Y += control.Gap
	s.Object(p.failure, foot)
	s.Object(p.file, text.Box{X: padding - control.Gap, Y: size.Height - (footHeight+control.Height)/2, Width: p.file.MinSize().Width, Height: control.Height})

	const top = (headHeight - control.Height) / 2
	tabs := p.tabs.MinSize().Width
	left := float32(int((size.Width - tabs) / 2))
	s.Object(p.title, text.Box{X: padding, Width: max(1, left-padding), Height: headHeight})
	s.Object(p.tabs, text.Box{X: left, Y: top, Width: tabs, Height: control.Height})
	s.Object(p.close, text.Box{X: size.Width - top - control.Height, Y: top, Width: control.Height, Height: control.Height})
}
