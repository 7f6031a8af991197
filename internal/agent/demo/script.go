package demo

import (
	"fmt"
	"path/filepath"
	"strconv"

	sdk "github.com/coder/acp-go-sdk"

	"orca/i18n"
)

// longSections makes the long reply last over half a minute.
const longSections = 80

// play picks the scene.
func (t turn) play(m message) {
	if m.images > 0 {
		t.say(t.words.Count("demo.images", m.images) + "\n\n")
	}
	switch command := m.command(); {
	case command == "long":
		t.ramble()
	case command == "help":
		t.say(t.words.Text("demo.hello") + "\n\n" + t.words.Text("demo.try"))
	case m.compacts():
		t.show(sdk.SessionUpdate{CompactionUpdate: &sdk.SessionCompactionUpdate{CompactionId: "demo", Status: sdk.CompactionStatusCompleted}})
	case m.gist == gist(t.words.Text("cli.continueMessage")):
		t.say(t.words.Text("demo.continued") + "\n\n" + t.words.Text("demo.hint"))
	case m.gist == "":
		t.say(t.words.Text("demo.hint"))
	case command == "tour" || t.session.Messages == 1:
		t.tour(m.gist)
	default:
		t.say(t.words.Fill("demo.jot", i18n.Args{"Number": strconv.Itoa(t.session.Messages)}))
		outcome := t.offerNote(m.gist)
		t.say(outcome + "\n\n" + t.words.Text("demo.hint"))
	}
}

func (t turn) tour(message string) {
	steps := []string{t.words.Text("demo.stepLook"), t.words.Text("demo.stepDescribe"), t.words.Text("demo.stepOffer")}
	t.think(t.words.Text("demo.thought"))
	t.say(t.words.Text("demo.hello"))
	t.plan(steps, 0)
	found, readable := t.look()
	if !readable {
		t.say(t.words.Text("demo.unreadable") + "\n\n" + t.words.Text("demo.hint"))
		return
	}
	t.plan(steps, 1)
	if t.say(describe(found, t.words)); t.picked().mode == asking {
		t.say(t.words.Text("demo.offer"))
	}
	t.plan(steps, 2)
	outcome := t.offerNote(message)
	t.plan(steps, 3)
	t.say(outcome + "\n\n" + t.words.Text("demo.try"))
}

func (t turn) look() (found survey, readable bool) {
	dir := t.session.dir
	readable = t.use(sdk.ToolKindSearch, "**/*", dir, func() (_ string, err error) {
		found, err = surveyFolder(t.ctx, dir, maxEntries)
		return found.listing(), err
	})
	if sample, exists := found.sample(); exists {
		path := filepath.Join(dir, sample.path)
		t.use(sdk.ToolKindRead, sample.path, path, func() (_ string, err error) {
			found.excerpt, err = readExcerpt(path)
			return found.excerpt, err
		})
	}
	return found, readable
}

// offerNote asks to add the message to the notes, and words what came of it.
func (t turn) offerNote(message string) string {
	notes, err := findNotes(t.session.dir)
	if err != nil {
		return t.words.Text("demo.notWritten")
	}
	file := i18n.Args{"File": codeSpan(filepath.Base(notes.path)), "Note": codeSpan(message)}
	if t.picked().mode == planning && !t.approved(t.words.Fill("demo.plan", file)) {
		return t.words.Text("demo.denied")
	}
	id, addition := newCallID(), notes.addition(t.words.Text("demo.notesHeading"), message)
	if !t.beginEdit(id, notes.path, sdk.ToolDiffContent(notes.path, notes.content+addition, notes.content)) {
		return t.words.Text("demo.denied")
	}
	err = notes.add(addition)
	t.send(finished(id, "", err)) // what was written is reported even after Stop
	if err != nil {
		return t.words.Text("demo.notWritten")
	}
	return t.words.Fill("demo.written", file)
}

func (t turn) ramble() {
	t.say(t.words.Text("demo.longStart"))
	passages := []string{t.words.Text("demo.longScroll"), t.words.Text("demo.longType"), t.words.Text("demo.longSwitch")}
	for i := 0; i < longSections && !t.stopped(); i++ {
		t.say(fmt.Sprintf("\n\n### %d / %d\n\n%s", i+1, longSections, passages[i%len(passages)]))
	}
	t.say("\n\n" + t.words.Text("demo.longEnd"))
}
