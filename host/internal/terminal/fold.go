package terminal

import (
	"cmp"
	"slices"
	"time"

	"orca/chat"
	"orca/host/internal/picture"
	"orca/host/internal/timeline"
	"orca/internal/agent"
)

// Sink takes finished items, and the files of their pictures.
type Sink interface {
	Item(item chat.Item) error
	Image(name string, data []byte) (chat.Image, error)
}

// mostHeld is how many items wait behind an open one, which then loses its place.
const mostHeld = 64

// fold turns a replay's events into finished items, in the order of a live chat.
type fold struct {
	to      Sink
	fail    func(error)
	session string
	agent   string // its title
	// after is the last turn that the chat has already, and passed says that the replay has reached it.
	after  chat.Item
	passed bool
	// reached says that the replay has had the very moment at which that turn was ended.
	reached bool

	turn    *chat.Item
	known   bool // the chat has that turn
	spoken  bool
	anyTurn bool // a turn was new
	held    []*chat.Item
	late    []*chat.Item          // open ones that have lost their place
	open    map[string]*chat.Item // by key
	at      time.Time
}

// checklistKey is no key of a call's.
const checklistKey = ""

func (f *fold) hear(at time.Time, event agent.Event) {
	f.at = at
	f.reached = f.reached || f.turn != nil && f.turn.Ended.Equal(f.after.Ended)
	switch event := event.(type) {
	case agent.TurnStarted:
		f.begin()
	case agent.TurnEnded:
		f.end(event.Verdict, event.Cause)
	case agent.Anchored:
		if f.turn != nil {
			f.turn.Ended, f.turn.Turn.Anchor, f.turn.Turn.Session = at, event.Anchor, f.session
			if f.after.Turn != nil && f.after.Turn.Anchor == event.Anchor {
				f.passed = true
			}
		}
	default:
		if f.turn != nil {
			f.turn.Ended = at
			if f.known && f.reached && at.After(f.after.Ended) { // it wasn't over, and its rest is a turn of its own
				f.known, f.anyTurn, f.turn.Began = false, true, at
			}
		}
		if !f.known {
			f.show(event)
			f.release()
		}
	}
}

func (f *fold) begin() {
	f.end(chat.Stopped, nil)
	f.turn = &chat.Item{Kind: chat.KindTurn, State: chat.Done, Began: f.at, Ended: f.at, Turn: &chat.Turn{}}
	// Not every turn has an anchor, and a rewind in the terminal leaves one behind.
	f.known = f.after.Kind != "" && !f.passed && !f.at.After(f.after.Ended)
	if f.known || f.anyTurn {
		return
	}
	if f.anyTurn = true; f.after.Turn != nil && f.after.Turn.Anchor != "" && !f.passed {
		f.note(chat.Refuse(chat.TerminalRewound, chat.Facts{}))
	}
}

func (f *fold) show(event agent.Event) {
	switch event := event.(type) {
	case agent.Said:
		f.say(event)
	case agent.TextEnded:
		if event.Whole != "" {
			f.add(chat.Item{Kind: event.Kind, State: chat.Done, Text: event.Whole})
		}
	case agent.ToolCall:
		item := f.opened(event.Key, chat.KindTool)
		if item.State, item.Ended, item.Tool, item.Text = event.State, f.at, &event.Tool, event.Output; !item.Open() {
			delete(f.open, event.Key)
		}
		if event.State == chat.Done && f.turn != nil {
			f.turn.Turn.Files = timeline.Counted(f.turn.Turn.Files, event.Tool.Changes)
		}
	case agent.Checklist:
		if len(event.Steps) > 0 || f.open[checklistKey] != nil {
			f.opened(checklistKey, chat.KindChecklist).Steps = event.Steps
		}
	case agent.Task:
		f.add(chat.Item{Kind: event.Kind, State: event.State, Title: event.Title, Text: event.Text, Steps: event.Steps})
	case agent.Decided:
		event.Card.Answer = event.Answer
		f.add(chat.Item{Kind: event.Kind, State: chat.Answered, Card: &event.Card, Text: event.Plan})
	case agent.Note:
		f.note(event.Cause)
	case agent.Lost:
		f.add(chat.Item{Kind: chat.KindUnreadable, State: chat.Errored})
	}
}

func (f *fold) say(said agent.Said) {
	message := chat.Item{Kind: chat.KindMessage, State: chat.Accepted, Text: said.Text, Steers: f.spoken}
	for _, file := range said.Images {
		if image, err := f.to.Image("", file.Data); err == nil {
			message.Images = append(message.Images, image)
		} else if !picture.Unusable(err) {
			f.fail(err)
		}
	}
	f.spoken = true
	if f.add(message); len(message.Images) < len(said.Images) {
		f.note(chat.Refuse(chat.PictureGone, chat.Facts{}))
	}
}

func (f *fold) note(cause *chat.Refusal) {
	f.add(chat.Item{Kind: chat.KindNote, State: chat.Done, Cause: f.named(cause)})
}

func (f *fold) named(cause *chat.Refusal) *chat.Refusal {
	return timeline.Assembler{Agent: f.agent}.Named(cause)
}

func (f *fold) add(item chat.Item) *chat.Item {
	item.Began, item.Ended = f.at, f.at
	f.held = append(f.held, &item)
	return &item
}

func (f *fold) opened(key string, kind chat.Kind) *chat.Item {
	if f.open[key] == nil {
		f.open[key] = f.add(chat.Item{Kind: kind, State: chat.Running})
	}
	return f.open[key]
}

// release hands on the finished items that need wait for no open one.
func (f *fold) release() {
	f.late = slices.DeleteFunc(f.late, func(item *chat.Item) bool {
		if !item.Open() {
			f.give(*item)
		}
		return !item.Open()
	})
	for len(f.held) > 0 && (!f.held[0].Open() || len(f.held) > mostHeld) {
		if head := f.held[0]; head.Open() {
			f.late = append(f.late, head)
		} else {
			f.give(*head)
		}
		f.held = slices.Delete(f.held, 0, 1)
	}
}

func (f *fold) give(item chat.Item) {
	if err := f.to.Item(item); err != nil {
		f.fail(err)
	}
}

// end closes the turn, if there is one, and all that it left open.
func (f *fold) end(verdict chat.Verdict, cause *chat.Refusal) {
	if f.turn == nil {
		return
	}
	for _, item := range f.open {
		*item = timeline.Ended(*item, timeline.Evidence{Verdict: verdict, At: f.turn.Ended})
	}
	clear(f.open)
	f.release()
	if f.turn.Turn.Verdict, f.turn.Cause = verdict, f.named(cause); !f.known {
		f.give(*f.turn)
	}
	f.turn, f.spoken = nil, false
}

// finish ends the replay. A turn that still runs gets no verdict, and its open items wait for one.
func (f *fold) finish(running bool) {
	if !running {
		f.end(chat.Stopped, nil)
		return
	}
	f.held = slices.DeleteFunc(f.held, (*chat.Item).Open)
	f.at = cmp.Or(f.at, time.Now())
	f.note(chat.Refuse(chat.TerminalRunning, chat.Facts{}))
	f.release()
}
