package cli

import (
	"cmp"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"orca/chat"
)

// shown is a chat with items of its history.
type shown struct {
	chat.Summary
	Items []shownItem `json:"items"`
}

// shownItem always has a text. That of an approval or a question is what it asks.
type shownItem struct {
	chat.Item
	Text string `json:"text"`
}

func newShown(summary chat.Summary, items []chat.Item) shown {
	all := make([]shownItem, len(items))
	for i, item := range items {
		all[i] = shownItem{item, cmp.Or(item.Text, asked(item))}
	}
	return shown{summary, all}
}

func asked(item chat.Item) string {
	if item.Card == nil {
		return ""
	}
	if item.Tool != nil {
		return cmp.Or(item.Tool.Subject, item.Tool.Name)
	}
	var questions []string
	for _, question := range item.Card.Questions {
		questions = append(questions, question.Text)
	}
	return strings.Join(questions, "\n")
}

// history reads a chat with the last of its items, whole.
func (r reader) history(id chat.ID, last int) (shown, error) {
	summary, err := r.summary(id)
	if err != nil {
		return shown{}, err
	}
	t := r.tail(id, min(last+1, pageLength))
	if err := t.next(func() bool { return len(t.Items()) >= last }); err != nil {
		return shown{}, err
	}
	items, err := t.whole(t.Items()[max(0, len(t.Items())-last):])
	return newShown(summary, items), err
}

// allItems is more than any history has.
const allItems = math.MaxInt32 - 1

func (in *invocation) showCommand() *cobra.Command {
	var last uint
	command := in.command("show ID [--last N]", "cli.show", 1, 1, func(args []string) error {
		return in.readChat(args[0], func(r reader, id chat.ID) error {
			history, err := r.history(id, int(min(last, allItems)))
			if err != nil {
				return err
			}
			if in.json {
				in.result(history)
				return nil
			}
			in.print(table([][]string{append(in.row(history.Summary), history.Dir)}))
			in.print(standing(in.words, history.Record)...)
			in.print(in.mailboxWords(history.Summary)...)
			for _, item := range history.Items {
				in.print("", inWords(in.words, item.Item, history.Agent).text())
			}
			return nil
		})
	})
	command.Flags().UintVar(&last, "last", allItems, in.words.Text("cli.flagLast"))
	command.ValidArgsFunction = in.completeChat()
	return command
}
