package views

import (
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/chatpane"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/overview"
	"orca/views/internal/picture"
	"orca/views/internal/transcript"
)

func (w *Window) turnCommands() []command {
	open, _ := w.list.Chat(w.shown)
	settled := w.settled()
	noCard := (open.Status != chat.Waiting || !settled) && (!w.state.Overview || w.board.Count(overview.Waiting) == 0)
	halt, steer := w.halt(), "chatpane.steerStop"
	if w.can().Steer {
		steer = "chatpane.steerLive"
	}
	return []command{
		{key: allowKey, icon: look.IconCheck, chords: []*desktop.CustomShortcut{control.AllowChord}, run: w.allow, off: noCard},
		{key: denyKey, icon: look.IconClose, chords: []*desktop.CustomShortcut{control.DenyChord}, run: w.deny, off: noCard},
		{key: stopKey, icon: look.IconStop, run: w.stop, off: open.Status != chat.Working && open.Status != chat.Waiting},
		{key: "views.continue", icon: iconResume, chords: chords(mod, fyne.KeyR), run: w.continueChat, off: !halt.Continuable()},
		onlyIf(halt == chatpane.Limited, command{key: "chatpane.continueLater", icon: look.IconClock, run: w.continueLater}),
		onlyIf(settled && open.Later != nil, command{key: "chatpane.cancelLater", icon: look.IconClock, run: w.cancelLater}),
		onlyIf(settled && w.pane.Checklist() != nil, command{key: "chatpane.showChecklist", icon: look.IconList, run: func() { w.pane.ShowChecklist() }}),
		onlyIf(settled && len(w.pane.Tasks()) > 0, command{key: "chatpane.tasks", icon: look.IconWorking, run: func() { w.pane.ShowTasks() }}),
		{key: "views.followUps", icon: look.IconClock, chords: chords(mod, fyne.KeyU), run: func() { w.pane.Queue().Focus() }, waits: true, off: !settled || open.FollowUps == 0, divided: true},
		{key: "views.resume", icon: iconResume, chords: chords(modShift, fyne.KeyR), run: w.resumeQueue, off: !settled || !open.Paused && !open.HoldsMail()},
		onlyIf(settled && open.FollowUps > 0 && open.Status != chat.Idle, command{key: steer, icon: transcript.IconSteer, run: w.steerNext}),
	}
}

// onlyIf keeps a command out of sight where it doesn't apply. Its chord stays bound.
func onlyIf(applies bool, c command) command {
	c.off, c.keysOnly = c.off || !applies, !applies
	return c
}

// can returns the abilities of the chat on show, and none between two chats.
func (w *Window) can() chat.Abilities {
	if !w.settled() {
		return chat.Abilities{}
	}
	return w.pane.Can()
}

func (w *Window) halt() chatpane.Halt {
	if !w.settled() {
		return chatpane.NoHalt
	}
	return w.pane.Halt()
}

// historyCommands act on the conversation on show, as far as its agent is able.
func (w *Window) historyCommands() []command {
	open, _ := w.list.Chat(w.shown)
	can, busy, empty := w.can(), open.Status != chat.Idle, open.Session == "" && open.Verdict == ""
	var goal chat.GoalState
	if open.Goal != nil {
		goal = open.Goal.State
	}
	pick := func(hint string, use func(chat.Item)) func() { return func() { w.pickMessage(hint, use) } }
	why := w.whyNoRewind(empty)
	return slices.Concat([]command{
		onlyIf(can.Rewind, command{key: "chatpane.editLast", icon: look.IconPencil, chords: chords(mod, fyne.KeyE), run: w.editLast, off: busy || empty, whyOff: why, divided: true}),
		onlyIf(can.Rewind, command{key: rewindKey, icon: look.IconHistory, run: pick("chatpane.editHint", w.editMessage), off: busy || empty, whyOff: why}),
		onlyIf(can.Rewind, command{key: forkKey, icon: transcript.IconFork, run: w.forkAtEnd, off: empty, whyOff: why}),
		onlyIf(can.Rewind, command{key: "chatpane.forkEarlier", icon: transcript.IconFork, run: pick("chatpane.forkHint", w.forkAt), off: empty}),
	}, w.restoreCommands(busy), []command{
		onlyIf(can.Images, command{key: "chatpane.images", icon: picture.Icon, run: w.showLatestImage, off: empty}),
		onlyIf(can.Goals, command{key: "chatpane.setGoal", icon: chatpane.IconGoal, run: w.editGoal, divided: true}),
		onlyIf(can.Goals && goal == chat.GoalActive, command{key: "chatpane.pauseGoal", icon: chatpane.IconGoal, run: w.pauseGoal}),
		onlyIf(can.Goals && (goal == chat.GoalPaused || goal == chat.GoalBlocked), command{key: "chatpane.resumeGoal", icon: iconResume, run: w.resumeGoal}),
		onlyIf(can.Goals && goal != "", command{key: "chatpane.clearGoal", icon: look.IconClose, run: w.clearGoal}),
	})
}

// whyNoRewind says what stands in the way of a rewind or a fork, given that something does.
func (w *Window) whyNoRewind(empty bool) string {
	switch words := w.kit.Words; {
	case !w.settled():
		return ""
	case empty:
		return words.Text("chatpane.noMessage")
	case !w.can().Rewind:
		return words.Fill("composer.noRewind", i18n.Args{"Agent": w.pane.Composer().Agent().Title})
	default:
		return words.Refusal(chat.Refuse(chat.ChatBusy, chat.Facts{}))
	}
}

func (w *Window) chatCommands(id chat.ID) []command {
	summary, listed := w.list.Chat(id)
	record, pin, unread := summary.Record, "views.pin", "views.markUnread"
	if record.Pinned {
		pin = "views.unpin"
	}
	if record.Unread {
		unread = "views.markRead"
	}
	commands := []command{
		{key: "views.rename", icon: look.IconPencil, run: func() { w.rename(record) }, divided: true},
		{key: pin, icon: look.IconPin, run: func() { w.chats.Pin(id, !record.Pinned, w.report(id)) }},
		{key: unread, icon: look.IconChat, run: func() { w.markUnread(id, !record.Unread) }},
		w.workersCommand(record), w.parentCommand(record),
		w.revealCommand(record.Dir),
		w.trustCommand(record), w.removeWorktreeCommand(record),
		{key: closeKey, icon: look.IconClose, chords: chords(mod, fyne.KeyW), run: func() { w.askToClose(record) }, divided: true},
		{key: "views.delete", icon: iconDelete, run: func() { w.deleteChat(record, func() {}) }},
	}
	commands = slices.Insert(commands, len(commands)-2, w.exportCommands(id)...)
	for i := range commands {
		commands[i].off = commands[i].off || !listed
		if id != w.state.Chat { // a chord acts on the open chat
			commands[i].chords = nil
		}
	}
	if id == w.state.Chat {
		commands = append(w.historyCommands(), commands...)
	}
	return w.asReached(chatMenuKey, commands)
}
