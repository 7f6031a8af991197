package prompt

import (
	"cmp"
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

const (
	formWidth = 520
	// The list of losses scrolls beyond lossesLines.
	lossesLines = 11
)

// setupField adds the set-up command, above a line that says what running it takes.
func (f *form) setupField(repository chat.Repository, changed func(asksTrust bool)) *control.Field {
	words := f.kit.Words
	field := f.field("worktree.setup", words.Text("worktree.setupHint"), repository.Setup)
	f.parts[len(f.parts)-1].close = true
	note := control.NewLabel(f.kit, "", f.kit.Small())
	f.add(note, note.HeightFor)
	field.Editor.OnChanged = func() {
		asksTrust := !repository.Trusted && strings.TrimSpace(field.Editor.Text()) != ""
		if note.SetText(words.Text("worktree.setupNote")); asksTrust {
			note.SetText(words.Text("worktree.setupTrust"))
		}
		if changed(asksTrust); f.sheet != nil {
			f.rearrange()
		}
	}
	return field
}

// Setup is a project's set-up command, and whether the user has just trusted the project.
type Setup struct {
	Command string
	Trust   bool
}

// EditSetup asks for the command that sets up a project's new worktrees.
func EditSetup(kit *look.Kit, canvas fyne.Canvas, repository chat.Repository, save Save[Setup]) {
	f := newForm(kit, kit.Words.Fill("worktree.setupTitle", projectName(repository)))
	var setup Setup
	var field *control.Field
	f.offer(control.Outline, "prompt.cancel", func() {})
	confirm := f.submit(control.Primary, "prompt.save", func(done func(*chat.Refusal)) {
		setup.Command = strings.TrimSpace(field.Editor.Text())
		save(setup, done)
	})
	field = f.setupField(repository, func(asksTrust bool) {
		if setup.Trust = asksTrust; asksTrust {
			confirm.SetLabel(kit.Words.Text("worktree.trustAndSave"))
		} else {
			confirm.SetLabel(kit.Words.Text("prompt.save"))
		}
	})
	field.OnSubmit = func() { confirm.Tapped(nil) }
	field.Editor.OnChanged()
	f.show(canvas, formWidth)
	canvas.Focus(field.Editor)
}

func projectName(repository chat.Repository) i18n.Args {
	return i18n.Args{"Name": document.Revealed(hostpath.Base(repository.Project))}
}

// Worktree is a worktree as the user wants it. Its Base is empty if the branch exists.
type Worktree struct {
	Branch, Base string
	Setup
}

// NewWorktree asks for a worktree, starting from a suggestion. PickBase lets the user pick a ref.
func NewWorktree(kit *look.Kit, canvas fyne.Canvas, repository chat.Repository, wanted Worktree, pickBase func(current string, picked func(string)), create Save[Worktree]) {
	words := kit.Words
	f := newForm(kit, words.Fill("worktree.newTitle", projectName(repository)))
	f.say("", words.Text("worktree.newBody"))
	f.parts[len(f.parts)-1].spare = true
	branch := f.field("worktree.branch", "", wanted.Branch)
	typed := func() string { return strings.Join(strings.Fields(branch.Editor.Text()), "-") }
	exists := func() bool { return slices.Contains(repository.Branches, typed()) }

	f.caption("worktree.base")
	base := control.NewButton(kit, control.Outline, "", nil)
	base.Icon, base.Trailing = look.IconBranch, look.IconChevronDown
	f.add(base, func(float32) float32 { return control.Height })
	f.parts[len(f.parts)-1].natural = true

	var setup *control.Field
	submit := func(trusts bool) func(func(*chat.Refusal)) {
		return func(done func(*chat.Refusal)) {
			asked := Worktree{typed(), wanted.Base, Setup{strings.TrimSpace(setup.Editor.Text()), trusts && wanted.Trust}}
			if exists() {
				asked.Base = ""
			}
			create(asked, done)
		}
	}
	cancel := f.offer(control.Outline, "prompt.cancel", func() {})
	without := f.submit(control.Outline, "worktree.createWithout", submit(false))
	confirm := f.submit(control.Primary, "worktree.create", submit(true))
	setup = f.setupField(repository, func(asksTrust bool) {
		wanted.Trust, f.buttons = asksTrust, []*control.Button{cancel, confirm}
		if confirm.SetLabel(words.Text("worktree.create")); asksTrust {
			confirm.SetLabel(words.Text("worktree.trustAndCreate"))
			f.buttons = []*control.Button{cancel, without, confirm}
		}
	})
	update := func() {
		if base.SetLabel(cmp.Or(wanted.Base, "HEAD")); exists() {
			base.SetLabel(words.Text("worktree.branchExists"))
		}
		base.SetEnabled(!exists())
		confirm.SetEnabled(typed() != "")
		without.SetEnabled(typed() != "")
		f.rearrange()
	}
	base.OnTapped = func() {
		pickBase(wanted.Base, func(picked string) {
			wanted.Base = picked
			update()
			canvas.Focus(confirm)
		})
	}
	setup.Editor.OnChanged()
	branch.Editor.SelectAll()
	branch.Editor.OnChanged = update
	setup.OnSubmit = func() { confirm.Tapped(nil) }
	branch.OnSubmit = func() {
		if wanted.Trust { // which a habit of pressing Enter must not give
			canvas.Focus(without)
		} else {
			confirm.Tapped(nil)
		}
	}
	f.show(canvas, formWidth)
	f.sheet.Firm = true
	update()
	canvas.Focus(branch.Editor)
}

// WorkingTree asks what to do with a working tree. An answer that is nil is not offered.
func WorkingTree(kit *look.Kit, canvas fyne.Canvas, title string, tree chat.WorkingTree, newChat, openChat, remove func()) {
	d := newDialog(kit, title)
	d.say(kit.Words.WorkingTree(tree), document.Revealed(tree.Root))
	if !tree.Own && !tree.Main {
		d.say("", kit.Words.Text("worktree.foreign"))
	}
	focus := d.offer(control.Quiet, "prompt.cancel", func() {})
	if remove != nil {
		d.offer(control.Outline, "worktree.removeAsk", remove)
	}
	if openChat != nil {
		d.offer(control.Outline, "worktree.openChat", openChat)
	}
	if newChat != nil {
		focus = d.offer(control.Primary, "worktree.newChatHere", newChat)
	}
	d.show(canvas, formWidth)
	canvas.Focus(focus)
}

// RemoveWorktree lists what would be lost, and asks. Enter alone keeps the worktree.
// News, unless it is nil, is why the question comes again.
func RemoveWorktree(kit *look.Kit, canvas fyne.Canvas, title string, removal chat.Removal, name func(chat.ID) string, news *chat.Refusal, confirmed func()) {
	words := kit.Words
	f := newForm(kit, words.Fill("worktree.removeTitle", i18n.Args{"Name": title}))
	body := words.Fill("worktree.removeBody", i18n.Args{"Path": document.Revealed(removal.Root)})
	if removal.Branch != "" {
		body += "\n" + words.Text("worktree.branchStays")
	}
	f.say("", body)
	var blocks []document.Block
	var headings []string
	for _, loss := range words.Losses(removal, name) {
		headings, blocks = append(headings, loss.Heading), append(blocks, lossLines(kit, loss)...)
	}
	if len(blocks) > lossesLines && len(headings) > 1 { // so that no kind of loss is out of sight
		f.say("", strings.Join(headings, "\n"))
	}
	if blocks == nil {
		f.say("", words.Text("worktree.nothingLost"))
	} else {
		list := document.NewView(kit)
		list.SetLines(blocks)
		f.add(list, func(width float32) float32 { return list.HeightFor(width, lossesLines*document.LineHeight) })
		f.elastic = list
	}
	cancel := f.offer(control.Outline, "prompt.cancel", func() {})
	f.offer(control.Danger, "worktree.remove", confirmed)
	if f.show(canvas, formWidth); news != nil {
		f.showTrouble(news)
	}
	canvas.Focus(cancel)
}

// lossLines is a heading, marked by whether the things are lost, and their names beneath it.
func lossLines(kit *look.Kit, loss i18n.Loss) []document.Block {
	const indent = 24
	heading := &document.Line{Icon: look.IconCheck, Words: []text.Span{{Text: loss.Heading, Style: text.Style{Size: look.ControlSize, Bold: true, Color: kit.Colors.Text}}}}
	if !loss.Stays {
		heading.Icon, heading.IconColor = look.IconWarning, kit.Colors.Failed
	}
	lines := []document.Block{heading}
	for _, name := range loss.Names {
		words := text.Span{Text: strings.ReplaceAll(document.Revealed(name), "\n", `\n`), Style: text.Style{Size: look.ControlSize, Color: kit.Colors.Muted}}
		lines = append(lines, document.Inset(&document.Line{Words: []text.Span{words}}, document.Margins{Left: indent}))
	}
	return lines
}
