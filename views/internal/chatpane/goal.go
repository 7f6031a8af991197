package chatpane

import (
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

const goalHeight = 52

// IconGoal is a target.
const IconGoal = look.IconIdle + `<circle cx="12" cy="12" r="5"/><circle cx="12" cy="12" r="0.6"/>`

// goalTray shows a chat's goal: its objective, and beneath that how it stands.
type goalTray struct {
	widget.BaseWidget
	kit                        *look.Kit
	goal                       *chat.Goal // or nil
	objective, progress        *control.Label
	pause, resume, edit, clear *control.Button
}

func newGoalTray(kit *look.Kit, intents Intents) *goalTray {
	g := &goalTray{
		kit:       kit,
		objective: control.NewLine(kit, "", text.Style{Size: look.ControlSize, Color: kit.Colors.Text}),
		progress:  control.NewLine(kit, "", kit.Small()),
		pause:     control.NewButton(kit, control.Link, kit.Words.Text("chatpane.pauseGoal"), intents.PauseGoal),
		resume:    control.NewButton(kit, control.Link, kit.Words.Text("chatpane.resumeGoal"), intents.ResumeGoal),
		edit:      control.NewIconButton(kit, look.IconPencil, intents.EditGoal),
		clear:     control.NewIconButton(kit, look.IconClose, intents.ClearGoal),
	}
	g.ExtendBaseWidget(g)
	return g
}

// show reports whether the keyboard was on a button that has now gone.
func (g *goalTray) show(goal *chat.Goal) (lostFocus bool) {
	before := g.buttons()
	focused := slices.IndexFunc(before, (*control.Button).HasFocus)
	if g.goal = goal; goal != nil {
		g.objective.SetText(strings.Join(strings.Fields(goal.Objective[:text.Cut(goal.Objective)]), " "))
		g.progress.SetText(progress(g.kit.Words, *goal))
		g.Refresh()
	}
	return focused >= 0 && !slices.Contains(g.buttons(), before[focused])
}

func progress(words *i18n.Words, goal chat.Goal) string {
	key, known := map[chat.GoalState]string{
		chat.GoalActive: "chatpane.goalActive", chat.GoalPaused: "chatpane.goalPaused",
		chat.GoalBlocked: "chatpane.goalBlocked", chat.GoalReached: "chatpane.goalReached",
	}[goal.State]
	if !known {
		key = "prompt.goalTitle"
	} else if goal.Limited {
		key = "chatpane.goalLimited"
	}
	says := words.Text(key)
	if goal.Tokens > 0 {
		says += " · " + words.Fill("chatpane.tokens", i18n.Args{"Number": words.Number(goal.Tokens)})
	}
	if goal.Took > 0 {
		says += " · " + words.Duration(goal.Took)
	}
	return says
}

func (g *goalTray) buttons() []*control.Button {
	switch {
	case g.goal == nil:
		return nil
	case g.goal.State == chat.GoalActive:
		return []*control.Button{g.pause, g.edit, g.clear}
	case g.goal.State == chat.GoalReached:
		return []*control.Button{g.edit, g.clear}
	default:
		return []*control.Button{g.resume, g.edit, g.clear}
	}
}

func (g *goalTray) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(g, g.kit.Text, g.draw, nil)
}

func (g *goalTray) draw(s *paint.Surface, size fyne.Size) {
	const icon, indent, margin, line = 15, 35, 4, 20
	if g.goal == nil {
		return
	}
	colors := g.kit.Colors
	ink := colors.Muted
	switch g.goal.State {
	case chat.GoalActive:
		ink = colors.Accent
	case chat.GoalBlocked:
		ink = colors.Attention
	case chat.GoalReached:
		ink = colors.Done
	default:
	}
	control.Tray(s, control.Whole(size), colors)
	s.Icon(IconGoal, ink, text.Box{X: 12, Y: 9, Width: icon, Height: icon})
	right := size.Width - margin
	for _, button := range g.buttons() {
		right -= button.MinSize().Width
	}
	width := max(1, right-indent-control.Gap)
	s.Object(g.objective, text.Box{X: indent, Y: 6, Width: width, Height: line})
	s.Object(g.progress, text.Box{X: indent, Y: 6 + line, Width: width, Height: line})
	for _, button := range g.buttons() {
		s.Object(button, text.Box{X: right, Y: (goalHeight - control.Height) / 2, Width: button.MinSize().Width, Height: control.Height})
		right += button.MinSize().Width
	}
}
