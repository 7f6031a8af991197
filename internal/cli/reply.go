package cli

import (
	"io"
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/describe"
)

// followReply prints the reply to a message until the chat stops working. The
// error says how the message's own turn ended, or that a card waits.
func (in *invocation) followReply(id chat.ID, clientID string) error {
	t, printer := in.live().tail(id, 20), replyPrinter{out: in.stdout}
	for {
		err := in.rideOut(func() error {
			return t.next(func() bool { return exchange(t.Items(), clientID) != nil || queued(t.Queue(), clientID) })
		})
		if err != nil {
			printer.endLine()
			return err
		}
		if !in.json {
			printer.print(exchange(t.Items(), clientID))
		}
		if !working(t.Open()) {
			printer.endLine()
			return in.rideOut(func() error { return in.conclude(t, clientID) })
		}
	}
}

func (in *invocation) conclude(t *tail, clientID string) error {
	summary, err := in.awaitRest(t.reader, t.id) // so that the next command sees the same
	if err != nil {
		return err
	}
	items := exchange(t.Items(), clientID)
	if in.json {
		if items, err = t.whole(items); err != nil {
			return err
		}
		in.result(newShown(summary, items))
	}
	if card, waiting := oldestCard(t.Open()); waiting {
		return in.awaitsAnswer(t.id, card)
	}
	if items == nil {
		return refuse("messageHeld", "cli.held", nil)
	}
	switch message, last := items[0], items[len(items)-1]; {
	case message.State == chat.NotSent && message.Cause != nil:
		return message.Cause
	case last.Turn == nil:
		return incomplete(chat.Unconfirmed, 0, nil)
	default:
		return incomplete(last.Turn.Verdict, last.Ended.Sub(last.Began), last.Cause)
	}
}

// exchange returns the message of a send and, once that has gone out, all that
// follows it up to the end of its turn.
func exchange(items []chat.Item, clientID string) []chat.Item {
	start := slices.IndexFunc(items, func(item chat.Item) bool { return item.ClientID == clientID })
	if start < 0 {
		return nil
	}
	items = items[start:]
	if state := items[0].State; state == chat.Queued || state == chat.NotSent {
		return items[:1]
	}
	if end := slices.IndexFunc(items, func(item chat.Item) bool { return item.Kind == chat.KindTurn && !item.Open() }); end >= 0 {
		return items[:end+1]
	}
	return items
}

func queued(queue chat.Queue, clientID string) bool {
	return slices.ContainsFunc(queue.FollowUps, func(followUp chat.FollowUp) bool { return followUp.ClientID == clientID })
}

func working(open []chat.Item) bool {
	_, waiting := oldestCard(open)
	return !waiting && slices.ContainsFunc(open, func(item chat.Item) bool { return item.Kind == chat.KindTurn || item.Prompts() })
}

// replyPrinter prints what is new in growing replies, with a blank line
// between two. A reply that the agent rewrites is printed again.
type replyPrinter struct {
	out      io.Writer
	printed  map[chat.Position]string
	current  chat.Position
	stripper *describe.Stripper
	midLine  bool
}

func (p *replyPrinter) print(items []chat.Item) {
	for _, item := range items {
		news, grown := strings.CutPrefix(item.Text, p.printed[item.Position])
		if item.Kind != chat.KindReply || news == "" {
			continue
		}
		if !grown || item.Position != p.current {
			p.begin(item.Position)
		}
		p.printed[item.Position] = item.Text
		p.write(p.stripper.Strip(news))
	}
}

func (p *replyPrinter) begin(position chat.Position) {
	if p.printed == nil {
		p.printed = map[chat.Position]string{}
	} else {
		p.endLine()
		p.write("\n")
	}
	p.current, p.stripper = position, describe.NewStripper()
}

func (p *replyPrinter) endLine() {
	if p.midLine {
		p.write("\n")
	}
}

func (p *replyPrinter) write(text string) {
	if text != "" {
		_, _ = io.WriteString(p.out, text) // checked at the end
		p.midLine = !strings.HasSuffix(text, "\n")
	}
}
