package cli

import (
	"cmp"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"orca/chat"
)

// exportVersion grows when a reader of the last version would misread an export.
const exportVersion = 1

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

type exported struct {
	Format  string `json:"format"`
	Version int    `json:"version"`
	shown
	Queue shownQueue   `json:"queue"`
	Draft chat.Content `json:"draft"`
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

// history reads a chat with the last of its items, whole, and its queue.
func (r reader) history(id chat.ID, last int) (shown, chat.Queue, error) {
	summary, err := r.summary(id)
	if err != nil {
		return shown{}, chat.Queue{}, err
	}
	t := r.tail(id, min(last+1, pageLength))
	if err := t.next(func() bool { return len(t.Items()) >= last }); err != nil {
		return shown{}, chat.Queue{}, err
	}
	items, err := t.whole(t.Items()[max(0, len(t.Items())-last):])
	return newShown(summary, items), t.Queue(), err
}

// allItems is more than any history has.
const allItems = math.MaxInt32 - 1

func (in *invocation) showCommand() *cobra.Command {
	var last uint
	command := in.command("show ID [--last N]", "cli.show", 1, 1, func(args []string) error {
		return in.readChat(args[0], func(r reader, id chat.ID) error {
			history, _, err := r.history(id, int(min(last, allItems)))
			if err != nil {
				return err
			}
			if in.json {
				in.result(history)
				return nil
			}
			in.print(table([][]string{append(in.row(history.Summary), history.Dir)}))
			in.print(standing(in.words, history.Record)...)
			in.print(mailboxWords(in.words, history.Summary)...)
			for _, item := range history.Items {
				in.print("", describe(in.words, item.Item, history.Agent).text())
			}
			return nil
		})
	})
	command.Flags().UintVar(&last, "last", allItems, in.words.Text("cli.flagLast"))
	command.ValidArgsFunction = in.completeChat()
	return command
}

func (in *invocation) exportCommand() *cobra.Command {
	var format string
	var command *cobra.Command
	command = in.command("export ID [--format md|json]", "cli.export", 1, 1, func(args []string) error {
		switch {
		case format == "json":
			in.json = true
		case format != "md" || in.json && command.Flags().Changed("format"):
			return badValue(command, format)
		}
		return in.readChat(args[0], in.export)
	})
	command.Flags().StringVar(&format, "format", "md", in.words.Text("cli.flagFormat"))
	command.ValidArgsFunction = in.completeChat()
	_ = command.RegisterFlagCompletionFunc("format", cobra.FixedCompletions([]string{"md", "json"}, cobra.ShellCompDirectiveNoFileComp)) // the flag is there
	return command
}

func (in *invocation) export(r reader, id chat.ID) error {
	history, queue, err := r.history(id, allItems)
	if err != nil {
		return err
	}
	if in.json {
		draft, err := r.Draft(in.ctx, id)
		if err == nil {
			in.result(exported{"orca-chat", exportVersion, history, newShownQueue(queue), draft})
		}
		return err
	}
	in.print("# " + escapeMarkdown(in.name(history.Record)))
	for _, item := range history.Items {
		in.print("", describe(in.words, item.Item, history.Agent).markdown())
	}
	return nil
}
