package preferences

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
)

// Choice is one value of a setting, and the words for it.
type Choice struct{ Value, Label string }

// Themes returns the values of the theme.
func Themes(words *i18n.Words) []Choice {
	return []Choice{{"system", words.Text("views.themeSystem")}, {"dark", words.Text("views.themeDark")}, {"light", words.Text("views.themeLight")}}
}

// Languages returns the values of the language.
func Languages(words *i18n.Words) []Choice {
	choices := []Choice{{"system", words.Text("views.languageSystem")}}
	for _, language := range i18n.Languages() {
		choices = append(choices, Choice{language.Code, language.Name})
	}
	return choices
}

func notifications(words *i18n.Words) []Choice {
	return []Choice{
		{"all", words.Text("preferences.notifyAll")}, {"attention", words.Text("preferences.notifyAttention")}, {"off", words.Text("preferences.notifyOff")},
	}
}

// general is the page of all but the agents.
type general struct {
	panel  *Panel
	column *control.Column

	theme, sendKey, queueing, keepWorking *control.Segments
	language, notifications, editor       *control.Button
	editors                               [][]string // that are installed
}

func newGeneral(p *Panel) *general {
	kit, words, intents := p.kit, p.kit.Words, p.intents
	g := &general{panel: p, column: control.NewColumn(kit, padding)}
	themes := Themes(words)
	g.theme = control.NewSegments(kit, func(i int) { intents.SetTheme(themes[i].Value, p.Tell) }, themes[0].Label, themes[1].Label, themes[2].Label)
	g.sendKey = control.NewSegments(kit, func(i int) { intents.SetModEnter(i == 1, p.Tell) }, enterWith(words, 0), enterWith(words, fyne.KeyModifierShortcutDefault))
	g.queueing = control.NewSegments(kit, func(i int) { intents.SetQueueing(i == 0, p.Tell) }, words.Text("preferences.queue"), words.Text("preferences.steer"))
	g.keepWorking = control.NewSegments(kit, func(i int) { intents.SetKeepWorking(i == 1, p.Tell) }, words.Text("hosts.stopAgents"), words.Text("hosts.keepWorking"))
	g.language = g.dropdown(func() []*fyne.MenuItem { return g.items(Languages(words), p.values.Language, intents.SetLanguage) })
	g.notifications = g.dropdown(func() []*fyne.MenuItem {
		return g.items(notifications(words), p.values.Notifications, intents.SetNotifications)
	})
	g.editor = g.dropdown(g.editorItems)
	intents.FindEditors(func(commands [][]string) { g.editors = commands })

	rows := []control.Block{
		g.row("views.menuLanguage", "preferences.languageMeans", g.language),
		g.row("views.menuTheme", "preferences.themeMeans", g.theme),
		g.row("preferences.sendKey", "preferences.sendKeyMeans", g.sendKey),
	}
	if kit.Machine == "" { // another machine's chats go by its own settings
		rows = append(rows,
			g.row("preferences.queueing", "preferences.queueingMeans", g.queueing),
			g.row("hosts.afterClosing", "hosts.afterClosingMeans", g.keepWorking),
		)
	}
	g.column.SetBlocks(append(rows,
		g.row("preferences.notifications", "preferences.notificationsMeans", g.notifications),
		g.row("preferences.editor", "preferences.editorMeans", g.editor).last(),
	))
	return g
}

func enterWith(words *i18n.Words, modifier fyne.KeyModifier) string {
	return control.Chord(words, &desktop.CustomShortcut{KeyName: fyne.KeyReturn, Modifier: modifier})
}

func (g *general) row(titleKey, meansKey string, input fyne.CanvasObject) *setting {
	row := newSetting(g.panel.kit, titleKey, meansKey, input)
	reveal := func() { g.column.Reveal(row) }
	switch input := input.(type) {
	case *control.Button:
		input.OnFocus = reveal
	case *control.Segments:
		for _, part := range input.Parts {
			part.OnFocus = reveal
		}
	}
	return row
}

func (g *general) controls() []control.Focusable {
	all := []control.Focusable{g.language, g.notifications, g.editor}
	parts := slices.Concat(g.theme.Parts, g.sendKey.Parts)
	if g.panel.kit.Machine == "" {
		parts = slices.Concat(parts, g.queueing.Parts, g.keepWorking.Parts)
	}
	for _, part := range parts {
		all = append(all, part)
	}
	return all
}

func (g *general) show(values Values) {
	words := g.panel.kit.Words
	second := map[bool]int{true: 1}
	g.theme.Set(indexOf(Themes(words), values.Theme))
	g.sendKey.Set(second[values.ModEnter])
	g.queueing.Set(second[!values.Queueing])
	g.keepWorking.Set(second[values.KeepWorking])
	g.language.SetLabel(labelOf(Languages(words), values.Language))
	g.notifications.SetLabel(labelOf(notifications(words), values.Notifications))
	g.editor.SetLabel(cmp.Or(joinCommand(values.Editor), words.Text("preferences.editorAutomatic")))
	g.column.RefreshBlocks()
}

// indexOf takes an unknown value for the default, which comes first.
func indexOf(choices []Choice, value string) int {
	return max(0, slices.IndexFunc(choices, func(c Choice) bool { return c.Value == value }))
}

func labelOf(choices []Choice, value string) string { return choices[indexOf(choices, value)].Label }

func (g *general) dropdown(items func() []*fyne.MenuItem) *control.Button {
	button := control.NewButton(g.panel.kit, control.Outline, "", nil)
	button.Trailing = look.IconChevronDown
	button.OnTapped = func() { control.NewMenu(g.panel.kit, items()...).ShowBelowRight(button) }
	return button
}

func (g *general) items(choices []Choice, current string, set func(string, Saved)) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	for _, c := range choices {
		items = append(items, &fyne.MenuItem{Label: c.Label, Checked: c.Value == current, Action: func() { set(c.Value, g.panel.Tell) }})
	}
	return items
}

func (g *general) editorItems() []*fyne.MenuItem {
	p, words := g.panel, g.panel.kit.Words
	commands := append([][]string{nil}, g.editors...)
	current := func(command []string) bool { return slices.Equal(command, p.values.Editor) }
	if !slices.ContainsFunc(commands, current) {
		commands = append(commands, p.values.Editor)
	}
	var items []*fyne.MenuItem
	for _, command := range commands {
		items = append(items, &fyne.MenuItem{
			Label: cmp.Or(joinCommand(command), words.Text("preferences.editorAutomatic")), Checked: current(command),
			Action: func() { p.intents.SetEditor(command, p.Tell) },
		})
	}
	return append(items, fyne.NewMenuItemSeparator(), fyne.NewMenuItem(words.Text("preferences.editorOther"), g.askEditor))
}

func (g *general) askEditor() {
	p := g.panel
	f := newForm(p.kit, p.kit.Words.Text("preferences.editor"), "preferences.editorForm")
	command := f.command(p.values.Editor, "code --reuse-window")
	f.show(p.canvas, "prompt.save", func(saved Saved) { p.intents.SetEditor(command(), saved) })
}
