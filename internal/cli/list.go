package cli

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
)

func (in *invocation) listCommand() *cobra.Command {
	var all bool
	command := in.command("list [--all]", "cli.list", 0, 0, func([]string) error {
		return in.read(func(r reader) error {
			chats, err := r.List(in.ctx, all)
			if err != nil {
				return err
			}
			var rows [][]string
			for _, summary := range chats {
				rows = append(rows, append(in.row(summary), summary.Dir))
			}
			in.result(append([]chat.Summary{}, chats...), tableOrNothing(rows)...)
			return nil
		})
	})
	command.Flags().BoolVar(&all, "all", false, in.words.Text("cli.flagAll"))
	return command
}

func tableOrNothing(rows [][]string) []string {
	if rows == nil {
		return nil
	}
	return []string{table(rows)}
}

func (in *invocation) row(summary chat.Summary) []string {
	status := in.status(summary)
	if !summary.Listed {
		status += " · " + in.words.Text("cli.closed")
	}
	return []string{short(summary.ID), status, summary.Agent, in.name(summary.Record)}
}

// short is enough of an id for people.
func short(id chat.ID) string { return string(id[:min(len(id), 8)]) }

func (in *invocation) name(record chat.Record) string {
	return cmp.Or(record.Name, in.words.Text("chatpane.unnamed"))
}

func (in *invocation) status(summary chat.Summary) string {
	switch {
	case summary.Status == "":
		return "…"
	case summary.Stopping:
		return in.words.Text("sidebar.stopping")
	case summary.Status == chat.Working:
		return in.words.Text("sidebar.working")
	case summary.Status == chat.Waiting:
		return in.words.Text("sidebar.waiting")
	case summary.Status != chat.Idle: // of a newer host
		return oneLine(string(summary.Status))
	case summary.Trouble != nil && summary.Trouble.Code == chat.CodeStorage:
		return in.words.Text("chatpane.unloadable")
	case summary.Later != nil:
		return in.words.Fill("sidebar.continues", i18n.Args{"When": in.words.When(summary.Later.At, time.Now())})
	case summary.Trouble != nil && (summary.Trouble.Code == chat.CodeStart || summary.Trouble.Code == chat.CodeDelivery):
		return in.words.Text("transcript.notSent")
	case summary.Verdict != "":
		return in.words.Verdict(summary.Verdict, summary.Took)
	default:
		return in.words.Text("cli.idle")
	}
}
