package electron

import (
	"cmp"
	"encoding/json"
	"io"
	"slices"
	"strings"

	"orca/chat"
	"orca/host/internal/intake"
	"orca/internal/agent/patch"
	"orca/internal/agent/quote"
)

// body is any item's content. Each kind has a few of the fields.
type body struct {
	Kind string `json:"kind"`

	Role   string            `json:"role"`
	Blocks []json.RawMessage `json:"blocks"`

	Name     string          `json:"name"`
	Input    json.RawMessage `json:"input"`
	Output   payload         `json:"output"`
	ExitCode *int            `json:"exitCode"`

	Path  string  `json:"path"`
	Patch payload `json:"patch"`

	Title      string   `json:"title"`
	Detail     string   `json:"detail"`
	Question   string   `json:"question"`
	Options    []option `json:"options"`
	Resolution struct {
		State    string `json:"state"`
		Selected string `json:"selectedOptionId"`
	} `json:"resolution"`

	Text string `json:"text"`
	Tone string `json:"tone"`

	lifecycle
	// TurnLifecycle makes a status a turn, as before there were turns.
	TurnLifecycle *lifecycle `json:"turnLifecycle"`
}

type lifecycle struct {
	State       string  `json:"state"`
	StartedAt   float64 `json:"startedAt"`
	CompletedAt float64 `json:"completedAt"`
}

type option struct{ ID, Label, Description string }

// payload is the start of a text, whose rest the Electron Orca may have dropped.
type payload struct {
	Head       string `json:"head"`
	ByteLength int    `json:"byteLength"`
	Truncated  bool   `json:"truncated"`
}

// teller turns slots into items. It keeps its first error.
type teller struct {
	to    intake.Sink
	spool io.ReaderAt
	err   error
	at    *slot
	// calls are blocks whose results may be in the next message.
	calls []waitingCall
}

func (t *teller) slot(s *slot) {
	t.at = s
	text := t.fetch(s.body)
	var b body
	if s.unknown || json.Unmarshal(text, &b) != nil {
		t.keepAsItIs(text)
		return
	}
	switch {
	case b.TurnLifecycle != nil:
		t.turn(*b.TurnLifecycle)
	case b.Kind == "turn":
		t.turn(b.lifecycle)
	case b.Kind == "message" && slices.Contains([]string{"user", "assistant", "tool", "reasoning", "system"}, b.Role):
		t.message(b)
	case b.Kind == "tool-call":
		t.toolCall(b)
	case b.Kind == "diff":
		t.diff(b)
	case b.Kind == "approval":
		t.approval(b)
	case b.Kind == "question":
		t.question(b)
	case b.Kind == "status":
		t.status(b.Text, b.Tone)
	default:
		t.keepAsItIs(text)
	}
}

func (t *teller) fetch(where span) []byte {
	text := make([]byte, where.length)
	if _, err := t.spool.ReadAt(text, where.offset); err != nil && len(text) > 0 {
		t.err = cmp.Or(t.err, cannotSave(err))
	}
	return text
}

// give hands over the next item.
func (t *teller) give(item chat.Item) {
	t.flushCalls()
	t.send(t.dated(item))
}

func (t *teller) send(item chat.Item) {
	if t.err == nil {
		t.err = t.to.Item(item)
	}
}

func (t *teller) dated(item chat.Item) chat.Item {
	item.Began = cmp.Or(item.Began, t.at.first.time())
	if item.Kind != chat.KindMessage && item.Kind != chat.KindNote {
		if item.Ended = cmp.Or(item.Ended, t.at.last.time()); item.Ended.Before(item.Began) || item.Began.IsZero() {
			item.Ended = item.Began
		}
	}
	return item
}

func (t *teller) keepAsItIs(text []byte) {
	t.give(chat.Item{Kind: chat.KindUnreadable, State: chat.Errored, Text: strings.ToValidUTF8(string(text), "\uFFFD")})
}

func (t *teller) note(reason chat.Reason, facts chat.Facts) {
	t.give(chat.Item{Kind: chat.KindNote, State: chat.Done, Cause: chat.Refuse(reason, facts)})
}

// noteCut follows an item that has only the start of a payload.
func (t *teller) noteCut(p payload) {
	if p.Truncated {
		t.note(chat.ElectronKeptStart, chat.Facts{Limit: max(p.ByteLength, len(p.Head))})
	}
}

func (t *teller) turn(l lifecycle) {
	verdict := cmp.Or(map[string]chat.Verdict{"completed": chat.Completed, "interrupted": chat.Interrupted}[l.State], chat.Unconfirmed)
	t.give(chat.Item{Kind: chat.KindTurn, State: chat.Done, Began: milli(l.StartedAt), Ended: milli(l.CompletedAt), Turn: &chat.Turn{Verdict: verdict}})
}

func (t *teller) toolCall(b body) {
	item, cutInput := called(b.Name, b.Input)
	if item.Tool != nil {
		item.State, item.Text, item.Tool.ExitCode = outcome(b.State), b.Output.Head, b.ExitCode
		if b.Output.Truncated {
			item.Text = strings.TrimSuffix(item.Text, "\n") + "\n" + chat.Gap
		}
	}
	t.give(item)
	t.noteCut(cutInput)
	t.noteCut(b.Output)
}

// outcome is how some work ended. What was still running never will.
func outcome(state string) chat.State {
	switch state {
	case "completed", "done":
		return chat.Done
	case "failed", "blocked":
		return chat.Errored
	default:
		return chat.Cancelled
	}
}

func (t *teller) diff(b body) {
	change := patch.FromUnified(b.Path, b.Patch.Head)
	item := chat.Item{Kind: chat.KindTool, State: chat.Done, Tool: &chat.Tool{Action: chat.Edit, Subject: b.Path, Changes: []chat.Change{change}}}
	if change.Patch == "" { // it has no hunks
		item.Text = b.Patch.Head
	}
	t.give(item)
	t.noteCut(b.Patch)
}

// effects are those of the options whose ids are known. Any other reads as answered.
var effects = map[string]chat.Effect{
	"allow": chat.Allow, "accept": chat.Allow, "allowForSession": chat.AllowAlways, "acceptForSession": chat.AllowAlways,
	"deny": chat.Deny, "decline": chat.Deny, "cancel": chat.Deny,
}

func (t *teller) approval(b body) {
	card := &chat.Card{}
	item := chat.Item{Kind: chat.KindApproval, State: chat.Cancelled, Card: card, Tool: &chat.Tool{Action: chat.Other, Subject: b.Title}}
	for _, o := range b.Options {
		choice := chat.Choice{ID: o.ID, Label: o.Label, Effect: effects[o.ID]}
		if choice.Effect == chat.AllowAlways {
			choice.Reach = chat.ThisProcess
		}
		card.Choices = append(card.Choices, choice)
	}
	if b.answered() {
		item.State, card.Answer = chat.Answered, &chat.Answer{Choice: b.Resolution.Selected}
		if choice, _ := card.Choice(b.Resolution.Selected); choice.Effect == "" {
			card.Answer.Reason = b.selected() // or nothing would show what was picked
		}
	}
	if b.Detail != "" {
		item.Text = fenced(b.Detail)
	}
	t.give(item)
}

// fenced makes Markdown that shows a text as it is.
func fenced(text string) string {
	longest, run := 2, 0
	for _, r := range text {
		if run++; r != '`' {
			run = 0
		}
		longest = max(longest, run)
	}
	fence := strings.Repeat("`", longest+1)
	return fence + "\n" + text + "\n" + fence
}

func (t *teller) question(b body) {
	question := chat.Question{Text: b.Question}
	for _, o := range b.Options {
		question.Options = append(question.Options, chat.Option{Label: o.Label, Description: o.Description})
	}
	item := chat.Item{Kind: chat.KindQuestion, State: chat.Cancelled, Card: &chat.Card{Questions: []chat.Question{question}}}
	if b.answered() {
		item.State, item.Card.Answer = chat.Answered, &chat.Answer{Replies: [][]string{{b.selected()}}}
	}
	t.give(item)
}

func (b body) answered() bool {
	return b.Resolution.Selected != "" && b.Resolution.State != "pending" && b.Resolution.State != "cancelled"
}

// selected returns the label of the option that was picked, or else what was typed.
func (b body) selected() string {
	if i := slices.IndexFunc(b.Options, func(o option) bool { return o.ID == b.Resolution.Selected }); i >= 0 {
		return b.Options[i].Label
	}
	return b.Resolution.Selected
}

func (t *teller) status(text, tone string) {
	item := chat.Item{Kind: chat.KindNote, State: chat.Done, Text: text}
	if (tone == "error" || tone == "warning") && quote.Detail(text) == strings.TrimSpace(text) { // a longer one stays whole
		item.Text, item.Cause = "", chat.Refuse(chat.ElectronWarned, chat.Facts{Detail: quote.Detail(text)})
	}
	if strings.TrimSpace(text) != "" {
		t.give(item)
	}
}
