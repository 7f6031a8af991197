package views

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/describe"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
	"orca/views/internal/palette"
	"orca/views/internal/prompt"
)

// Worktrees is what the window asks of a host about a project's working trees.
type Worktrees struct {
	Repository func(project string, done func(chat.Repository, *chat.Refusal))
	// SetSetup stores a project's set-up command, and with trust that the user trusts the project.
	SetSetup func(project, command string, trust bool, done Done)
	// Withheld finds what waits for the user to trust a folder's project.
	Withheld func(agent, dir string, done func([]string, *chat.Refusal))
	Trust    func(dir string, done Done)

	Add    func(id chat.ID, branch, base string, done Done)
	Finish func(id chat.ID, skip bool, done Done)
	MoveTo func(id chat.ID, root string, done Done)

	Removal func(root string, done func(chat.Removal, *chat.Refusal))
	Remove  func(root, seal string, done Done)
}

const newInWorktreeKey = "worktree.newChat"

func (w *Window) worktreeCommands() []command {
	open, listed := w.list.Chat(w.state.Chat)
	needsChat := w.kit.Words.Text("worktree.needsChat")
	return []command{
		{key: newInWorktreeKey, icon: look.IconBranch, chords: chords(mod, fyne.KeyT), run: w.newChatInWorktree, off: !listed, whyOff: needsChat},
		onlyIf(listed && w.shown == open.ID && unstarted(open), command{key: "worktree.choose", icon: look.IconBranch, run: w.chooseVenue}),
		{key: "worktree.list", icon: look.IconBranch, run: w.showWorktrees, off: !listed},
	}
}

func (w *Window) removeWorktreeCommand(record chat.Record) command {
	return onlyIf(record.Worktree != nil, command{key: "worktree.removeThis", icon: iconDelete, run: func() { w.askToRemove(record.Worktree.Root, nil) }})
}

// trustCommand is the way to trust a project that was never asked about, or was refused.
func (w *Window) trustCommand(record chat.Record) command {
	dir, words := record.Dir, w.kit.Words
	if record.Worktree.Unready() { // its folder may not be there yet
		dir = record.Project
	}
	trust := func() { w.worktrees.Trust(dir, w.then(record.ID, func() { w.Tell(words.Text("worktree.trusted")) })) }
	return command{key: "worktree.trust", icon: look.IconCheck, run: func() {
		w.worktrees.Withheld(record.Agent, dir, func(withheld []string, refusal *chat.Refusal) {
			switch w.report(record.ID)(refusal); {
			case refusal != nil || w.covered():
			case len(withheld) == 0:
				w.Tell(words.Text("worktree.nothingWithheld"))
			default:
				prompt.TrustLater(w.kit, w.window.Canvas(), cmp.Or(record.Project, dir), withheld, trust)
			}
		})
	}}
}

// withRepository asks git afresh about the open chat's project, for a dialog.
func (w *Window) withRepository(use func(open chat.Summary, repository chat.Repository)) {
	open, _ := w.list.Chat(w.state.Chat)
	w.worktrees.Repository(cmp.Or(open.Project, open.Dir), func(repository chat.Repository, refusal *chat.Refusal) {
		if w.report(open.ID)(refusal); refusal == nil && w.state.Chat == open.ID && !w.covered() {
			use(open, repository)
		}
	})
}

// newChatInWorktree makes no chat until the user has said yes, and none if the open one is empty.
func (w *Window) newChatInWorktree() {
	w.withRepository(func(open chat.Summary, repository chat.Repository) {
		if w.shown == open.ID && w.untouched(open) {
			w.giveWorktree(open, repository)
			return
		}
		dir := open.Dir
		if open.Worktree != nil && (open.Worktree.Unready() || !slices.ContainsFunc(repository.Trees, func(tree chat.WorkingTree) bool {
			return tree.Root == open.Worktree.Root && !tree.Missing
		})) {
			dir = repository.Project
		}
		var id chat.ID
		w.askForWorktree(repository, "", func(wanted prompt.Worktree, done Done) {
			add := func() {
				w.worktrees.Add(id, wanted.Branch, wanted.Base, func(refusal *chat.Refusal) {
					if done(refusal); refusal == nil {
						w.want(id)
					}
				})
			}
			if id != "" { // from a try that was refused
				add()
				return
			}
			w.create(dir, func(record chat.Record, refusal *chat.Refusal) {
				if refusal != nil {
					done(refusal)
					return
				}
				id = record.ID
				add()
			})
		})
	})
}

// giveWorktree asks for a worktree for the chat on show.
func (w *Window) giveWorktree(open chat.Summary, repository chat.Repository) {
	w.askForWorktree(repository, cmp.Or(open.Name, w.pane.Draft().Text), func(wanted prompt.Worktree, done Done) {
		w.worktrees.Add(open.ID, wanted.Branch, wanted.Base, func(refusal *chat.Refusal) {
			if done(refusal); refusal == nil {
				w.focusChat()
			}
		})
	})
}

// askForWorktree stores the set-up command before it calls add. The topic suggests the branch.
func (w *Window) askForWorktree(repository chat.Repository, topic string, add func(prompt.Worktree, Done)) {
	suggested := prompt.Worktree{Branch: suggestBranch(topic, repository.Branches)}
	if len(repository.Trees) > 0 {
		suggested.Base = repository.Trees[0].Branch
	}
	pickBase := func(current string, picked func(string)) {
		var entries []palette.Entry
		for _, name := range slices.Concat(repository.Branches, repository.RemoteBranches) {
			entries = append(entries, palette.Entry{Icon: look.IconBranch, Title: name, Current: name == current, Run: func() { picked(name) }})
		}
		palette.Show(w.kit, w.window.Canvas(), w.kit.Words.Text("worktree.baseHint"), w.kit.Words.Text("worktree.noBranches"), entries)
	}
	prompt.NewWorktree(w.kit, w.window.Canvas(), repository, suggested, pickBase, func(wanted prompt.Worktree, done func(*chat.Refusal)) {
		w.worktrees.SetSetup(repository.Project, wanted.Command, wanted.Trust, func(refusal *chat.Refusal) {
			if refusal != nil {
				done(refusal)
				return
			}
			add(wanted, done)
		})
	})
}

// suggestBranch makes a name that no branch has from the first words of a text.
func suggestBranch(topic string, taken []string) string {
	const read, mostWords, longest = 400, 4, 32
	words := strings.FieldsFunc(strings.ToLower(topic[:min(len(topic), read)]), func(r rune) bool { return !unicode.In(r, unicode.L, unicode.N, unicode.M) })
	runes := []rune(strings.Join(words[:min(len(words), mostWords)], "-"))
	stem := strings.TrimSuffix(string(runes[:min(len(runes), longest)]), "-")
	for n := 1; ; n++ {
		name := cmp.Or(stem, "task") + "-" + strconv.Itoa(n)
		if n == 1 && stem != "" {
			name = stem
		}
		if !slices.ContainsFunc(taken, func(branch string) bool {
			return strings.EqualFold(branch, name) || strings.HasPrefix(branch, name+"/")
		}) {
			return name
		}
	}
}

func (w *Window) editSetup(repository chat.Repository) {
	prompt.EditSetup(w.kit, w.window.Canvas(), repository, func(setup prompt.Setup, done func(*chat.Refusal)) {
		w.worktrees.SetSetup(repository.Project, setup.Command, setup.Trust, done)
	})
}

func (w *Window) showWorktrees() {
	w.withRepository(func(open chat.Summary, repository chat.Repository) {
		words := w.kit.Words
		var entries []palette.Entry
		for _, tree := range repository.Trees {
			entries = append(entries, w.treeEntry(tree, open, func() { w.showTree(tree) }))
		}
		entries = append(entries,
			palette.Entry{Icon: look.IconPlus, Title: words.Text(newInWorktreeKey), Hint: w.chordOf(newInWorktreeKey), Run: w.newChatInWorktree},
			palette.Entry{Icon: look.IconTerminal, Title: words.Text("worktree.editSetup"), Detail: repository.Setup, Run: func() { w.editSetup(repository) }},
		)
		palette.Show(w.kit, w.window.Canvas(), words.Fill("worktree.listHint", i18n.Args{"Name": hostpath.Base(repository.Project)}), "", entries)
	})
}

func (w *Window) treeEntry(tree chat.WorkingTree, open chat.Summary, run func()) palette.Entry {
	entry := palette.Entry{Icon: look.IconBranch, Title: treeName(tree), Hint: w.kit.Words.WorkingTree(tree), Run: run, Current: slices.Contains(tree.Chats, open.ID)}
	if tree.Main {
		entry.Icon = look.IconFolder
	} else if !tree.Own {
		entry.Detail = tree.Root
	}
	return entry
}

func treeName(tree chat.WorkingTree) string { return cmp.Or(tree.Branch, hostpath.Base(tree.Root)) }

func (w *Window) showTree(tree chat.WorkingTree) {
	var newChat, openChat, remove func()
	if !tree.Missing {
		newChat = func() { w.NewChat(tree.Root) }
	}
	if len(tree.Chats) > 0 {
		openChat = func() { w.want(tree.Chats[len(tree.Chats)-1]) }
	}
	if tree.Own {
		remove = func() { w.askToRemove(tree.Root, nil) }
	}
	prompt.WorkingTree(w.kit, w.window.Canvas(), treeName(tree), tree, newChat, openChat, remove)
}

// askToRemove asks again, with the new list, if the worktree changes while the question is open.
func (w *Window) askToRemove(root string, news *chat.Refusal) {
	w.worktrees.Removal(root, func(removal chat.Removal, refusal *chat.Refusal) {
		if refusal != nil || w.covered() {
			w.report("")(cmp.Or(refusal, news))
			return
		}
		title := treeName(removal.WorkingTree)
		name := func(id chat.ID) string { return describe.Name(w.kit.Words, w.record(id)) }
		prompt.RemoveWorktree(w.kit, w.window.Canvas(), title, removal, name, news, func() {
			w.Tell(w.kit.Words.Fill("worktree.removing", i18n.Args{"Name": title}))
			w.worktrees.Remove(root, removal.Seal, func(refusal *chat.Refusal) {
				switch w.removeToast(); {
				case refusal == nil:
					w.Tell(w.kit.Words.Fill("worktree.removed", i18n.Args{"Name": title}))
					w.learnVenue()
				case refusal.Reason == chat.WorktreeChanged:
					w.askToRemove(root, refusal)
				default:
					w.report("")(refusal)
				}
			})
		})
	})
}
