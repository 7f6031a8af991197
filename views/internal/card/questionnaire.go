package card

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// longestTitle is the length in bytes up to which a question is its card's title.
const longestTitle = 200

// questionnaire is the form of a card with questions. It asks one at a time,
// and answers when the last has its reply.
type questionnaire struct {
	dock *Dock
	card chat.Card
	// pages are the sheets of the questions reached so far.
	pages   []*sheet
	current int
}

func newQuestionnaire(dock *Dock, card chat.Card) *questionnaire {
	q := &questionnaire{dock: dock, card: card}
	q.pages = []*sheet{q.newPage(0)}
	return q
}

func (q *questionnaire) sheet() *sheet { return q.pages[q.current] }

func (q *questionnaire) allow() { q.focus() }

func (q *questionnaire) deny() {
	if len(q.card.Choices) > 0 {
		q.dock.answer(chat.Answer{Choice: q.card.Choices[0].ID})
	}
}

func (q *questionnaire) escape() bool { return false }

func (q *questionnaire) progress() progress {
	p := progress{page: q.current, picked: make([][]bool, len(q.pages))}
	for i, page := range q.pages {
		p.typed = append(p.typed, page.field.Editor.Text())
		if page.options != nil {
			p.picked[i] = page.options.picked
		}
	}
	return p
}

func (q *questionnaire) resume(p progress) {
	for i, typed := range p.typed {
		if i == len(q.pages) {
			q.pages = append(q.pages, q.newPage(i))
		}
		page := q.pages[i]
		if page.field.Editor.SetText(typed); page.options != nil {
			copy(page.options.picked, p.picked[i])
		}
	}
	q.current = p.page
}

func (q *questionnaire) newPage(index int) *sheet {
	kit, question := q.dock.kit, q.card.Questions[index]
	page := &sheet{icon: look.IconWaiting}
	page.title, page.body = q.ask(index)

	placeholder := "card.answer"
	if len(question.Options) > 0 {
		placeholder = "card.otherAnswer"
		page.options = newOptionList(kit, question, q.dock.guarded(q, q.pick))
	}
	advance := q.dock.guarded(q, q.advance)
	page.field = q.dock.newField(placeholder)
	page.field.OnSubmit = advance
	page.field.OnKey = func(key fyne.KeyName, _ fyne.KeyModifier) bool {
		if key != fyne.KeyUp || page.options == nil {
			return false
		}
		if before, _ := page.field.Editor.BeforeCaret(utf8.UTFMax); before != "" && page.field.Size().Height > control.Height {
			return false // Up moves the caret among several lines
		}
		page.options.focus(len(question.Options) - 1)
		return true
	}
	if page.options != nil {
		page.options.onPastEnd = page.field.Focus
		// A single choice is an option or the user's own words, never both.
		page.field.Editor.OnChanged = func() {
			if !question.Multiple && !page.field.Editor.Empty() {
				page.options.pickOnly(noOption)
			}
		}
	}

	next := "card.next"
	if index == len(q.card.Questions)-1 {
		next = "card.submit"
	}
	page.buttons = []*control.Button{control.NewButton(kit, control.Primary, kit.Words.Text(next), advance)}
	if index > 0 {
		back := q.dock.guarded(q, func() { q.turnTo(index - 1) })
		page.buttons = append(page.buttons, control.NewButton(kit, control.Outline, kit.Words.Text("card.back"), back))
	}
	if len(q.card.Choices) > 0 {
		decline := q.dock.guarded(q, q.deny)
		page.buttons = append(page.buttons, control.NewButton(kit, control.Outline, kit.Words.Text("card.decline"), decline))
	}
	return page
}

// ask returns a question's title, and its body if the title can't hold it all.
func (q *questionnaire) ask(index int) (*control.Label, *document.View) {
	kit, question := q.dock.kit, q.card.Questions[index]
	title := text.Span{Text: revealed(question.Text), Style: kit.Title()}
	var parts []document.Part
	if len(question.Text) > longestTitle || strings.Contains(question.Text, "\n") {
		parts = append(parts, document.Part{Plain: question.Text})
		title.Text = kit.Words.Text("card.question")
		if question.Header != "" {
			title.Text, _ = shorten(kit, question.Header, widestScope)
		}
	}
	if q.card.Reason != "" && index == 0 {
		parts = append(parts, document.Part{Plain: q.card.Reason})
	}
	spans := []text.Span{title}
	if count := len(q.card.Questions); count > 1 {
		step := kit.Words.Fill("card.step", i18n.Args{"Number": strconv.Itoa(index + 1), "Count": strconv.Itoa(count)})
		spans = append(spans, text.Span{Text: "   " + step, Style: kit.Small()})
	}
	label := control.NewLabel(kit, "", kit.Title())
	label.SetSpans(spans...)
	return label, q.dock.newBody(parts)
}

func (q *questionnaire) pick() {
	options := q.sheet().options
	if q.card.Questions[q.current].Multiple {
		options.toggle(options.current)
		return
	}
	options.pickOnly(options.current)
	q.advance()
}

// advance goes on to the next question or answers the card. Without a reply
// it shows where to give one.
func (q *questionnaire) advance() {
	switch {
	case len(q.reply(q.current)) == 0:
		q.focus()
	case q.current < len(q.card.Questions)-1:
		q.turnTo(q.current + 1)
	default:
		replies := make([][]string, len(q.pages))
		for i := range replies {
			replies[i] = q.reply(i)
		}
		q.dock.answer(chat.Answer{Replies: replies})
	}
}

func (q *questionnaire) turnTo(index int) {
	focused := q.sheet().hasFocus()
	if index == len(q.pages) {
		q.pages = append(q.pages, q.newPage(index))
	}
	q.current = index
	q.dock.changed()
	if focused {
		q.focus()
	}
}

func (q *questionnaire) focus() {
	if page := q.sheet(); page.options != nil {
		page.options.focus(page.options.current)
	} else {
		page.field.Focus()
	}
}

func (q *questionnaire) reply(index int) []string {
	page := q.pages[index]
	var reply []string
	if page.options != nil {
		reply = page.options.labels()
	}
	typed := strings.TrimSpace(page.field.Editor.Text())
	if typed != "" && !slices.Contains(reply, typed) && (len(reply) == 0 || q.card.Questions[index].Multiple) {
		reply = append(reply, typed)
	}
	return reply
}
