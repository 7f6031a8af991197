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
	return slices.DeleteFunc(p.running(), func(item chat.Item) bool { return !transcript.IsTask(item) })
}

// Checklist returns the to-do list of the running turn, or nil.
func (p *Pane) Checklist() *chat.Item {
	for _, item := range p.running() {
		if item.Kind == chat.KindChecklist && len(item.Steps) > 0 {
			return &item
		}
	}
	return nil
}

// ShowChecklist scrolls to the running turn's to-do list.
func (p *Pane) ShowChecklist() {
	if list := p.Checklist(); list != nil {
		p.transcript.Reveal(list.Position)
	}
}

// running returns the open items, and none while they may be those of an agent that is gone.
func (p *Pane) running() []chat.Item {
	if p.summary.Status == "" || p.unloadable != nil {
		return nil
	}
	return p.history.Open()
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

// showCounts keeps the header's counters up to date.
func (p *Pane) showCounts() {
	var steps, tasks string
	if list := p.Checklist(); list != nil {
		steps = transcript.Progress(p.kit.Words, list.Steps)
	}
	if count := len(p.Tasks()); count > 0 {
		tasks = p.kit.Words.Count("chatpane.running", count)
	}
	if lostFocus := p.header.showCount(p.header.checklist, steps); lostFocus {
		p.Focus()
	}
	if lostFocus := p.header.showCount(p.header.tasks, tasks); lostFocus {
		p.Focus()
	}
}
