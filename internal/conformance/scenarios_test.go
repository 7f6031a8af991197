//go:build linux

package conformance

import (
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/testrig/headless"
	"orca/internal/testrig/mockmodel"
)

type scenario struct {
	name string // its row in the table
	play func(*user)
}

func (s scenario) file() string { return strings.ToLower(strings.ReplaceAll(s.name, " ", "-")) }

var scenarios = []scenario{
	{"Reply", reply},
	{"Tool", tool},
	{"Approve", approve},
	{"Deny", deny},
	{"Stop while streaming", stopWhileStreaming},
	{"Stop during a command", stopDuringCommand},
	{"Stop at a card", stopAtCard},
	{"Queue", queue},
	{"Resume after restart", resumeAfterRestart},
	{"Session lost", sessionLost},
	{"Model failure", modelFailure},
	{"Host killed", hostKilled},
	{"Steer", steer},
	{"Rewind and fork", rewindAndFork},
}

type replies = mockmodel.Reply

var (
	say  = mockmodel.Say
	bash = mockmodel.Bash
)

func reply(u *user) {
	const typed = "/tmp/x is -not a command\r\n\tand 日本語 🐋 \x00 is text"
	u.script(replies{mockmodel.Think("A greeting."), say("Hello, "), say("**world**.")})
	u.send(typed)
	u.wantEnd(chat.Completed)
	u.wantStory(typed, "Hello, **world**.", "completed")
	u.wantRemembered(typed)
	u.awaitItem(chat.KindMessage, chat.Accepted)
	if reasoning := u.awaitItem(chat.KindReasoning, chat.Done); !strings.Contains(reasoning.Text, "A greeting.") {
		u.t.Errorf("the reasoning is %q", reasoning.Text)
	}
}

func tool(u *user) {
	const command = "echo nar''whal"
	u.script(replies{bash(command)}, replies{say("Echoed.")})
	u.send("Echo")
	u.allowUntil("the turn to end", u.idle)
	u.wantStory("Echo", "Echoed.", "completed")
	u.wantRemembered("narwhal")
	call := u.awaitItem(chat.KindTool, chat.Done)
	if call.Tool.Action != chat.Run || call.Tool.Subject != command {
		u.t.Errorf("the call is %+v", call.Tool)
	}
	switch strings.TrimSpace(call.Text) {
	case "narwhal":
	case "":
		u.remark("sends no output")
	default:
		u.t.Errorf("the output is %q", call.Text)
	}
}

// askToTouch returns the card of a command that has not run.
func askToTouch(u *user) chat.Item {
	u.script(replies{bash("touch made")})
	u.send("Touch")
	card := u.awaitItem(chat.KindApproval, chat.Pending)
	if card.Tool == nil || card.Tool.Subject != "touch made" {
		u.t.Fatalf("the card is for %+v", card.Tool)
	}
	u.await("the chat to read as waiting", func() bool { return u.summary().Status == chat.Waiting })
	u.wantTouched(false)
	return card
}

func approve(u *user) {
	card := askToTouch(u)
	u.script(replies{say("Touched.")})
	u.answer(card, chat.Allow)
	u.wantEnd(chat.Completed)
	u.wantStory("Touch", "Touched.", "completed")
	u.awaitItem(chat.KindTool, chat.Done)
	u.wantTouched(true)
}

func deny(u *user) {
	card := askToTouch(u)
	u.script(replies{say("Left alone.")})
	u.answer(card, chat.Deny)
	u.wantEnd(chat.Completed)
	u.awaitItem(chat.KindTool, chat.Denied)
	u.wantTouched(false)
	if len(u.all(chat.KindReply)) == 0 {
		u.remark("ends the turn")
	} else {
		u.wantReply("Left alone.")
	}
}

// beginToStream leaves the model in mid-reply until the channel is closed.
func beginToStream(u *user) chan<- struct{} {
	goOn := make(chan struct{})
	u.script(replies{say("Once upon a time"), mockmodel.Pause(goOn), say(", the end.")})
	u.send("Tell a story")
	u.await("the text so far", func() bool { return u.awaitItem(chat.KindReply, chat.Running).Text == "Once upon a time" })
	return goOn
}

func stopWhileStreaming(u *user) {
	beginToStream(u)
	u.stop()
	u.converse("Next", "Here again.")
	u.wantStory("Tell a story", "Once upon a time", "stopped", "Next", "Here again.", "completed")
	if u.model != nil && !u.model.Last().Mentions("Tell a story") {
		u.remark("forgets the stopped message")
	}
}

func stopDuringCommand(u *user) {
	u.script(replies{bash("touch asleep && " + nap)})
	u.send("Nap")
	u.awaitNap()
	u.stop()
	u.await("the command to end", func() bool { return !u.napping() })
	if _, succeeded := u.find(chat.KindTool, chat.Done); succeeded {
		u.t.Errorf("the command reads as completed:\n%s", u.describe())
	}
	u.converse("Next", "Awake.")
	u.wantStory("Nap", "stopped", "Next", "Awake.", "completed")
	u.wantRemembered("Nap")
}

func stopAtCard(u *user) {
	card := askToTouch(u)
	u.stop()
	u.awaitItem(chat.KindApproval, chat.Cancelled)
	late := u.Client.Answer(u.t.Context(), u.id, card.Position, chat.Answer{Choice: card.Card.Choices[0].ID})
	if late == nil || chat.RefusalOf(late).Reason != chat.CardClosed {
		u.t.Errorf("a late answer got %v", late)
	}
	u.converse("Next", "Untouched.")
	u.wantStory("Touch", "stopped", "Next", "Untouched.", "completed")
	u.wantTouched(false)
}

func queue(u *user) {
	card := askToTouch(u)
	u.script(replies{bash("echo two")}, replies{bash("echo three")}, replies{say("All three ran.")}, replies{say("One.")}, replies{say("Two.")})
	u.send("Follow-up A")
	u.send("Follow-up B")
	u.answer(card, chat.Allow)
	u.allowUntil("three turns", func() bool { return len(u.all(chat.KindTurn)) == 3 && u.idle() })
	u.wantStory("Touch", "All three ran.", "completed", "Follow-up A", "One.", "completed", "Follow-up B", "Two.", "completed")
	if u.model == nil {
		return
	}
	var told []string
	for _, request := range u.model.Requests() {
		told = append(told, mark(request.Mentions("Follow-up A"), "A")+mark(request.Mentions("Follow-up B"), "B"))
	}
	if want := []string{"", "", "", "", "A", "AB"}; !slices.Equal(told, want) {
		u.t.Errorf("the model's requests had the follow-ups %q, want %q", told, want)
	}
}

func mark(on bool, letter string) string {
	if on {
		return letter
	}
	return ""
}

func resumeAfterRestart(u *user) {
	u.converse("Remember the word narwhal", "Noted.")
	u.restart()
	u.converse("Which word?", "Narwhal.")
	u.wantRemembered("Remember the word narwhal", "Noted.")

	// An agent may sum the conversation up for another model, so this takes a restart of its own.
	picked := otherOptions(u)
	u.must(u.Client.SetOptions(u.t.Context(), u.id, picked))
	inUse := func() bool {
		reported := u.summary().Reported
		return reported.Model == picked.Model && reported.Mode == picked.Mode
	}
	u.await("the agent to report the options", inUse)
	u.restart()
	u.converse("Who speaks?", "Another model.")
	if !inUse() {
		u.t.Errorf("the agent reports %+v, want %+v", u.summary().Reported, picked)
	}
	if u.model != nil && u.model.Last().Model == u.model.Requests()[0].Model {
		u.t.Errorf("the model is still %s", u.model.Last().Model)
	}
}

// otherOptions returns the agent's last model but the one in use, and its plan mode.
func otherOptions(u *user) (other chat.Options) {
	offer, inUse := u.offer(), u.summary().Reported
	for _, model := range offer.Models {
		if model.ID != inUse.Model {
			other.Model = model.ID
		}
	}
	for _, mode := range offer.Modes {
		if mode.Access == chat.Plans {
			other.Mode = mode.ID
		}
	}
	if other.Model == "" || other.Mode == "" {
		u.t.Fatalf("there is no other model or no plan mode in %+v", offer)
	}
	return other
}

func sessionLost(u *user) {
	u.converse("Remember the word narwhal", "Noted.")
	u.reinstall()
	u.restart()
	u.send("Which word?")
	kept := u.awaitItem(chat.KindMessage, chat.NotSent)
	if kept.Cause == nil || kept.Cause.Reason != chat.SessionLost {
		u.t.Fatalf("the cause is %v", kept.Cause)
	}
	u.await("the chat to rest", u.idle)
	u.script(replies{say("I forget.")})
	u.must(u.Client.StartAfresh(u.t.Context(), u.id))
	u.must(u.Client.Retry(u.t.Context(), u.id, kept.Position))
	u.wantEnd(chat.Completed)
	u.wantStory("Remember the word narwhal", "Noted.", "completed", "Which word?", "I forget.", "completed")
	u.wantUnknown("narwhal")
}

func modelFailure(u *user) {
	if u.model != nil {
		u.model.Always(replies{mockmodel.BadRequest})
	}
	u.send("Fail")
	u.wantEnd(chat.Failed)
	if cause := u.summary().Trouble; cause == nil || !strings.Contains(cause.Facts.Detail, "Bad request") {
		u.t.Errorf("the cause is %v", cause)
	}
	if u.model != nil {
		u.model.Always(nil)
	}
	u.converse("Next", "Recovered.")
	u.wantStory("Fail", "failed", "Next", "Recovered.", "completed")
}

func hostKilled(u *user) {
	u.converse("Remember the word narwhal", "Noted.")
	u.script(replies{say("I will nap."), bash("touch asleep && " + nap)})
	u.send("Nap")
	u.awaitNap()
	u.Kill()
	if left := u.Survivors(headless.Patience); left != nil {
		u.t.Fatalf("with no host, these run on: %q", left)
	}
	u.Serve()
	u.wantEnd(chat.Interrupted)
	u.converse("Go on", "Awake.")
	u.wantStory("Remember the word narwhal", "Noted.", "completed", "Nap", "I will nap.", "interrupted", "Go on", "Awake.", "completed")
	u.wantRemembered("Remember the word narwhal", "Noted.", "Nap")
}

func steer(u *user) {
	card := askToTouch(u)
	u.script(replies{say("Steered.")})
	u.send("Change course")
	u.must(u.Client.Steer(u.t.Context(), u.id, u.history().Queue().FollowUps[0].ID))
	if u.offer().Can.Steer {
		u.await("the steer to be handed over", func() bool { _, waits := u.find(chat.KindMessage, chat.Queued); return !waits })
		u.answer(card, chat.Allow)
		u.wantEnd(chat.Completed)
		u.wantStory("Touch", "Change course", "Steered.", "completed")
	} else {
		u.remark("stops the turn first")
		u.await("the second turn", func() bool { return len(u.all(chat.KindTurn)) == 2 && u.idle() })
		u.wantStory("Touch", "stopped", "Change course", "Steered.", "completed")
	}
	u.wantRemembered("Touch", "Change course")
}

func rewindAndFork(u *user) {
	u.converse("The first word is alpaca", "Kept one.")
	u.converse("The second word is bison", "Kept two.")
	before := u.history().Point().Epoch
	u.script(replies{say("Kept another.")})
	err := u.Client.Rewind(u.t.Context(), u.id, u.all(chat.KindMessage)[1].Position, "", chat.Content{Text: "The second word is camel"})
	if !u.offer().Can.Rewind {
		u.remark("refused, history kept")
		if err == nil || chat.RefusalOf(err).Reason != chat.CannotRewind {
			u.t.Errorf("the rewind got %v", err)
		}
		u.wantStory("The first word is alpaca", "Kept one.", "completed", "The second word is bison", "Kept two.", "completed")
		return
	}
	u.must(err)
	u.wantEnd(chat.Completed)
	u.wantStory("The first word is alpaca", "Kept one.", "completed", "The second word is camel", "Kept another.", "completed")
	u.wantRemembered("alpaca", "Kept one.", "camel")
	u.wantUnknown("bison", "Kept two.")
	if after := u.history().Point().Epoch; after <= before {
		u.t.Errorf("the epoch went from %d to %d", before, after)
	}

	first := u.id
	fork, err := u.Client.Fork(u.t.Context(), u.id, chat.End, "")
	u.must(err)
	u.id = fork.ID
	u.converse("The third word is dingo", "Kept in the fork.")
	u.wantRemembered("alpaca", "camel", "Kept another.")
	u.wantUnknown("bison")
	u.id = first
	u.converse("The third word is eland", "Kept in the first.")
	u.wantRemembered("alpaca", "camel")
	u.wantUnknown("bison", "dingo")
}
