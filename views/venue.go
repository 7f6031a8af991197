package views

import (
	"cmp"
	"slices"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/palette"
)

// venue is the strip that says where a chat will run, until it has started.
type venue struct {
	worktrees Worktrees
	// repositories holds what git last said of each project, so that the strip doesn't come late.
	repositories map[string]chat.Repository
	askedFor     string // the folder of the chat on show, once git has been asked about it
	venueShown   venueState
}

// venueState is all that the strip shows. Its zero value is no strip.
type venueState struct {
	says   string
	owed   chat.Preparation
	lost   bool // the worktree's folder is gone
	others bool // there is another working tree to pick
}

func unstarted(s chat.Summary) bool {
	return s.Status == chat.Idle && s.Session == "" && s.Verdict == "" && s.Prompt == ""
}

// learnVenue shows the strip of the chat on show, and asks git if that is needed for it.
func (w *Window) learnVenue() {
	w.askedFor = ""
	w.showVenue()
}

func (w *Window) showVenue() {
	open, _ := w.list.Chat(w.shown)
	if unstarted(open) && w.askedFor != open.Dir {
		w.askedFor = open.Dir
		w.worktrees.Repository(cmp.Or(open.Project, open.Dir), func(repository chat.Repository, _ *chat.Refusal) { // with none there is no choice
			w.repositories[open.Project] = repository
			w.showVenue()
		})
	}
	state := w.venueOf(open)
	if state == w.venueShown && (state == venueState{}) == (w.pane.Venue() == nil) {
		return
	}
	w.venueShown = state
	w.pane.SetVenue(w.venueStrip(state))
}

func (w *Window) venueOf(open chat.Summary) venueState {
	words, trees := w.kit.Words, w.repositories[open.Project].Trees
	if open.Status == chat.Idle && open.Worktree != nil && open.Worktree.Branch != "" && open.Trouble != nil &&
		open.Trouble.Reason == chat.FolderMissing && open.Trouble.Facts.Path == open.Dir {
		return venueState{says: words.Fill("worktree.lost", i18n.Args{"Name": open.Worktree.Branch}), lost: true}
	}
	if open.Status == chat.Idle && open.Worktree.Unready() {
		return venueState{says: words.Text("worktree.unready"), owed: open.Worktree.Owed}
	}
	if !unstarted(open) || len(trees) == 0 {
		return venueState{}
	}
	key, tree := "worktree.runsInMain", trees[0]
	if open.Worktree != nil {
		key, tree = "worktree.runsInWorktree", chat.WorkingTree{Root: open.Worktree.Root, Branch: open.Worktree.Branch}
	}
	others := slices.ContainsFunc(trees, func(other chat.WorkingTree) bool { return other.Root != tree.Root && !other.Missing })
	return venueState{says: words.Fill(key, i18n.Args{"Name": treeName(tree)}), others: others}
}

func (w *Window) venueStrip(state venueState) *control.Strip {
	if state == (venueState{}) {
		return nil
	}
	strip := control.NewStrip(w.kit, look.IconBranch, state.says)
	offer := func(emphasis control.Emphasis, key string, run func()) {
		strip.Buttons = append(strip.Buttons, control.NewButton(w.kit, emphasis, w.kit.Words.Text(key), run))
	}
	finish := func(skip bool) func() { return func() { w.worktrees.Finish(w.shown, skip, w.report(w.shown)) } }
	if state.lost {
		offer(control.Link, "worktree.remake", finish(false))
		strip.Icon, strip.Ink = look.IconWarning, w.kit.Colors.Attention
		return strip
	}
	switch state.owed {
	case "":
		if state.others {
			offer(control.Quiet, "worktree.change", w.chooseVenue)
		}
		offer(control.Link, "worktree.new", func() { w.withRepository(w.giveWorktree) })
		return strip
	case chat.CheckOut:
		offer(control.Quiet, "worktree.change", w.chooseVenue)
	case chat.RunSetup:
		offer(control.Quiet, "worktree.editSetup", func() {
			w.withRepository(func(_ chat.Summary, repository chat.Repository) { w.editSetup(repository) })
		})
		offer(control.Quiet, "worktree.skipSetup", finish(true))
	default:
		offer(control.Quiet, "worktree.skipCopy", finish(true))
	}
	offer(control.Link, "worktree.finish", finish(false))
	strip.Icon, strip.Ink = look.IconWarning, w.kit.Colors.Attention
	return strip
}

func (w *Window) chooseVenue() {
	w.withRepository(func(open chat.Summary, repository chat.Repository) {
		words := w.kit.Words
		entries := []palette.Entry{{Icon: look.IconPlus, Title: words.Text("worktree.new"), Run: func() { w.giveWorktree(open, repository) }}}
		for _, tree := range repository.Trees {
			entry := w.treeEntry(tree, open, func() { w.worktrees.MoveTo(open.ID, tree.Root, w.then(open.ID, w.focusChat)) })
			if entry.Current {
				entry.Icon, entry.IconColor, entry.Run = look.IconCheck, w.kit.Colors.Accent, nil
			}
			if !tree.Missing {
				entries = append(entries, entry)
			}
		}
		palette.Show(w.kit, w.window.Canvas(), words.Text("worktree.chooseHint"), "", entries)
	})
}
