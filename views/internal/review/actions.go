package review

import (
	"cmp"
	"slices"
	"unicode"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/hostpath"
)

// action is one thing that the pane does. Its menus and its one-letter keys come from the same table.
type action struct {
	key    string // of its words
	letter rune   // a capital for what reaches beyond the pane, or is slow to undo
	run    func()

	off, ticked, divided bool
}

func (a action) chord() *desktop.CustomShortcut {
	chord := &desktop.CustomShortcut{KeyName: fyne.KeyName(unicode.ToUpper(a.letter))}
	if unicode.IsUpper(a.letter) {
		chord.Modifier = fyne.KeyModifierShift
	}
	return chord
}

var sendChord = &desktop.CustomShortcut{KeyName: fyne.KeyReturn, Modifier: fyne.KeyModifierShortcutDefault}

const sendKey = "review.send"

// scopes has each scope's words, and the scope to try when it is empty.
var scopes = map[chat.Scope]struct {
	name, none, show string
	wider            chat.Scope
}{
	chat.LastTurn:    {"review.scopeTurn", "review.noneTurn", "", chat.Uncommitted},
	chat.Uncommitted: {"review.scopeUncommitted", "review.noneUncommitted", "review.showUncommitted", chat.WholeBranch},
	chat.WholeBranch: {"review.scopeBranch", "review.noneBranch", "review.showBranch", ""},
}

func (p *Pane) scopeActions() []action {
	var actions []action
	for i, scope := range []chat.Scope{chat.LastTurn, chat.Uncommitted, chat.WholeBranch} {
		actions = append(actions, action{key: scopes[scope].name, letter: '1' + rune(i), run: func() { p.setScope(scope) }, ticked: scope == p.session.scope})
	}
	return actions
}

// fileActions act on the file that the diff is at.
func (p *Pane) fileActions() []action {
	d := p.diff
	f := d.currentFile()
	uncommitted := f != nil && d.Scope == chat.Uncommitted
	// A menu stays open while the listing is read again.
	ifListed := func(act func(*file)) func() {
		return func() {
			if now := p.listing.file(f.Path); now != nil && now.Path == f.Path {
				act(now)
			}
		}
	}
	open := func(f *file) { p.edit(f, d.lineNumber(d.current())) }
	return []action{
		{key: "review.open", letter: 'O', run: ifListed(open), off: f == nil || f.How == chat.FileDeleted},
		{key: "review.copyPath", letter: 'Y', run: func() { d.CopyText(f.Path) }, off: f == nil},
		{key: "review.fold", letter: 'z', run: ifListed(d.fold), off: f == nil, ticked: f != nil && p.session.folded[f.Path]},
		{key: "review.tick", letter: 'x', run: ifListed(p.tick), off: !uncommitted, ticked: uncommitted && p.session.ticks.has(f)},
		{key: "review.revert", letter: 'R', run: ifListed(p.revert), off: !uncommitted},
	}
}

func (p *Pane) commentAction() action {
	at, _ := p.diff.partAt(p.diff.current())
	return action{key: "review.comment", letter: 'c', run: p.diff.activate, off: at.kind != code && at.kind != commented}
}

func (p *Pane) actions() []action {
	d, choices, none := p.diff, p.desk.choices, len(p.listing.files) == 0
	flip := func(choice *bool) func() { return func() { p.flip(choice) } }
	return slices.Concat([]action{
		p.commentAction(),
		{key: "review.nextComment", letter: 'g', run: d.nextComment, off: len(p.session.comments) == 0},
		{key: sendKey, run: p.send, off: len(p.session.written()) == 0},
		{key: "review.nextChange", letter: 'n', run: func() { d.leap(1, d.startsChange) }, off: none, divided: true},
		{key: "review.previousChange", letter: 'p', run: func() { d.leap(-1, d.startsChange) }, off: none},
		{key: "review.nextFile", letter: ']', run: func() { d.stepFile(1) }, off: none},
		{key: "review.previousFile", letter: '[', run: func() { d.stepFile(-1) }, off: none},
	}, divide(p.fileActions()), []action{
		{key: "review.tickAll", letter: 'A', run: p.tickAll, off: none || d.Scope != chat.Uncommitted, divided: true},
		{key: "review.startCommit", letter: 'm', run: p.StartCommit},
		{key: "review.pushBranch", letter: 'P', run: p.Push},
		{key: "review.undoRevert", letter: 'U', run: p.UndoRevert, off: len(p.session.reverts) == 0},
		{key: "review.sideBySide", letter: 's', run: flip(&choices.SideBySide), ticked: choices.SideBySide, divided: true},
		{key: "review.fileList", letter: 'f', run: flip(&choices.FilesHidden), ticked: !choices.FilesHidden},
		{key: "review.enlarge", letter: 'e', run: flip(&choices.Enlarged), ticked: choices.Enlarged, off: p.cramped},
		{key: "review.refresh", letter: 'u', run: p.Reload},
	})
}

func divide(actions []action) []action {
	actions[0].divided = true
	return actions
}

// items do nothing once the pane has left the chat that they were made for.
func (p *Pane) items(actions []action) []*fyne.MenuItem {
	var items []*fyne.MenuItem
	s := p.session
	for _, a := range actions {
		if a.divided {
			items = append(items, fyne.NewMenuItemSeparator())
		}
		run := func() {
			if p.session == s {
				a.run()
			}
		}
		item := &fyne.MenuItem{Label: p.kit.Words.Text(a.key), Action: run, Disabled: a.off, Checked: a.ticked, Shortcut: sendChord}
		if a.key != sendKey {
			item.Shortcut = a.chord()
		}
		items = append(items, item)
	}
	return items
}

func (d *diff) menuFor(int) []*fyne.MenuItem {
	return d.pane.items(divide(append([]action{d.pane.commentAction()}, d.pane.fileActions()...)))
}

func (p *Pane) showMenu() {
	control.NewMenu(p.kit, p.items(p.actions())...).ShowBelowRight(p.toolbar.more)
}

// typed takes a letter that was typed in the pane, outside its fields.
func (p *Pane) typed(r rune) {
	if r == '?' {
		p.showMenu()
	}
	for _, a := range append(p.actions(), p.scopeActions()...) {
		if a.letter == r && !a.off {
			a.run()
		}
	}
}

func (p *Pane) shortcut(shortcut fyne.Shortcut) (handled bool) {
	chord, custom := shortcut.(*desktop.CustomShortcut)
	if handled = custom && control.Sends(chord.KeyName, chord.Modifier, true); handled {
		p.send()
	}
	return handled
}

func (p *Pane) flip(choice *bool) {
	*choice = !*choice
	p.diff.old = false
	p.diff.Deselect()
	p.rebuild()
	p.desk.intents.Rearranged()
}

// Shrink puts an enlarged pane back beside its chat.
func (p *Pane) Shrink() { p.flip(&p.desk.choices.Enlarged) }

// edit opens a file at a line, or with 0 at its first change.
func (p *Pane) edit(f *file, line int) {
	p.desk.intents.Edit(hostpath.Resolve(p.listing.Root, f.Path), cmp.Or(line, document.FirstLine(f.Patch)))
}

// send sends the comments to the agent, with the one that is being typed.
func (p *Pane) send() {
	p.diff.edit(nil)
	p.desk.send(p.session)
}
