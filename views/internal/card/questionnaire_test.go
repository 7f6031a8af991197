package card

import (
	"strconv"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"orca/chat"
)

var (
	layout    = chat.Question{Text: "Which layout?", Options: []chat.Option{{Label: "One page"}, {Label: "Three steps", Description: "Slower"}}}
	platforms = chat.Question{Text: "Where?", Multiple: true, Options: []chat.Option{{Label: "Web"}, {Label: "iOS"}, {Label: "Android"}}}
)

func questions(position chat.Position, asked ...chat.Question) chat.Item {
	card := &chat.Card{Questions: asked, Choices: []chat.Choice{{ID: "skip", Effect: chat.Deny}}}
	return chat.Item{Position: position, Kind: chat.KindQuestion, State: chat.Pending, Card: card}
}

func replies(each ...[]string) answered { return answered{1, chat.Answer{Replies: each}} }

func (r *rig) pick(index int) {
	list := r.dock.card.form.sheet().options
	r.ClickIn(list, 40, list.row(index).top-list.offset+10)
	r.Wait(SettleTime)
}

func (r *rig) write(answer string) {
	r.ClickIn(r.dock.card.form.sheet().field, 4, 4)
	r.Type(answer)
}

func TestOneClickAnswersASingleChoice(t *testing.T) {
	r := newRig(t, "en")
	r.show(questions(1, layout))
	r.wantFocusInDraft()
	r.pick(1)
	r.pick(0)
	r.wantAnswers(replies([]string{"Three steps"}))
}

func TestSeveralQuestionsMakeOneAnswer(t *testing.T) {
	r := newRig(t, "en")
	r.show(questions(1, layout, platforms, chat.Question{Text: "Its name?"}))
	r.pick(0)
	r.pick(2)
	r.pick(1)
	r.pick(0)
	r.pick(1)
	r.write("TV")
	r.click("Next")
	r.click("Answer")
	r.wantAnswers()

	r.Type("Quick")
	r.Press(fyne.KeyReturn)
	r.wantAnswers(replies([]string{"One page"}, []string{"Web", "Android", "TV"}, []string{"Quick"}))
}

func TestGoingBackKeepsLaterRepliesAndOwnWordsReplaceAChoice(t *testing.T) {
	r := newRig(t, "en")
	r.show(questions(1, layout, platforms))
	r.pick(0)
	r.pick(1)
	r.click("Back")
	r.write("Neither")
	r.click("Next")
	r.click("Answer")
	r.wantAnswers(replies([]string{"Neither"}, []string{"iOS"}))
}

func TestQuestionCanBeDeclined(t *testing.T) {
	r := newRig(t, "en")
	r.show(questions(1, layout))
	r.click("Decline")
	r.show(questions(2, layout))
	r.dock.Deny()
	r.wantAnswers(choice(1, "skip"), choice(2, "skip"))
}

func TestQuestionsCanBeAnsweredByKeyboard(t *testing.T) {
	r := newRig(t, "en")
	r.show(questions(1, layout, platforms))
	r.dock.Allow()
	r.Press(fyne.KeyDown)
	r.Press(fyne.KeyReturn)
	r.Wait(SettleTime)
	r.Type(" ")
	for range platforms.Options {
		r.Press(fyne.KeyDown)
	}
	r.Press(fyne.KeyReturn)
	r.wantAnswers(replies([]string{"Three steps"}, []string{"Web"}))
	r.wantFocusInDraft()
}

func TestOptionsBeyondTheCardAreReachedByScrolling(t *testing.T) {
	r := newRig(t, "en")
	many := chat.Question{Text: "Which?"}
	for i := range 30 {
		many.Options = append(many.Options, chat.Option{Label: strconv.Itoa(i)})
	}
	r.show(questions(1, many))
	test.Scroll(r.Canvas(), fyne.NewPos(100, 80), 0, -5000)
	r.pick(29)
	r.wantAnswers(replies([]string{"29"}))
}
