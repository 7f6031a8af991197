package demo

import (
	"fmt"
	"path/filepath"
	"strconv"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/i18n"
)

// longSections makes the long reply last over half a minute.
const longSections = 80

// play picks the scene. The three commands are the same in every language.
func (t turn) play(message string) {
	switch command := strings.ToLower(strings.Trim(message, "`'\".!?。")); {
	case command == "long":
		t.ramble()
	case command == "help":
		t.say(t.words.Text("demo.hello") + "\n\n" + t.words.Text("demo.try"))
	case command == "tour" || t.session.Messages == 1:
		t.tour(message)
	default:
		t.say(t.words.Fill("demo.jot", i18n.Args{"Number": strconv.Itoa(t.session.Messages)}))
		outcome := t.offerNote(message)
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
	t.say(describe(found, t.words) + t.words.Text("demo.offer"))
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
	id, addition := newCallID(), notes.addition(t.words.Text("demo.notesHeading"), message)
	if !t.permitted(id, notes.path, notes.content, notes.content+addition) {
		return t.words.Text("demo.denied")
	}
	err = notes.add(addition)
	t.send(finished(id, "", err)) // what was written is reported even after Stop
	if err != nil {
		return t.words.Text("demo.notWritten")
	}
	return t.words.Fill("demo.written", i18n.Args{"File": codeSpan(filepath.Base(notes.path))})
}

func (t turn) ramble() {
	t.say(t.words.Text("demo.longStart"))
	passages := []string{t.words.Text("demo.longScroll"), t.words.Text("demo.longType"), t.words.Text("demo.longSwitch")}
	for i := 0; i < longSections && !t.stopped(); i++ {
		t.say(fmt.Sprintf("\n\n### %d / %d\n\n%s", i+1, longSections, passages[i%len(passages)]))
	}
	t.say("\n\n" + t.words.Text("demo.longEnd"))
}
