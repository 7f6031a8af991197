package chatpane

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/transcript"
)

// Tasks returns the subagents and background tasks that are known to run,
// however far they have scrolled away.
func (p *Pane) Tasks() []chat.Item {
	if p.summary.Status == "" || p.unloadable != nil {
		return nil
	}
	return slices.DeleteFunc(p.history.Open(), func(item chat.Item) bool { return !transcript.IsTask(item) })
}

// ShowTasks opens the menu that goes to a running task, or stops it.
func (p *Pane) ShowTasks() {
	words, id := p.kit.Words, p.summary.ID
	item := func(label string, act func(chat.Position), position chat.Position) *fyne.MenuItem {
		return fyne.NewMenuItem(label, func() {
			if p.summary.ID == id {
				act(position)
			}
		})
	}
	var shows, stops []*fyne.MenuItem
	for _, task := range p.Tasks() {
		args := i18n.Args{"Title": cmp.Or(transcript.Brief(task.Title), words.Text("transcript.task"))}
		shows = append(shows, item(words.Fill("chatpane.showTask", args), p.transcript.Reveal, task.Position))
		stops = append(stops, item(words.Fill("chatpane.stopTask", args), p.intents.StopTask, task.Position))
	}
	if p.can.StopTask {
		shows = slices.Concat(shows, []*fyne.MenuItem{fyne.NewMenuItemSeparator()}, stops)
	}
	if stops != nil {
		control.NewMenu(p.kit, shows...).ShowAt(p, control.Below(p.header.tasks))
	}
}

func (p *Pane) countTasks() {
	count := len(p.Tasks())
	if count == 0 && p.header.tasks.HasFocus() {
		p.Focus()
	}
	p.header.showTasks(count)
}
