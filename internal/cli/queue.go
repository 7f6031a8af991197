package cli

import (
	"strconv"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
)

// shownQueue is a queue whose follow-ups are never left out.
type shownQueue struct {
	FollowUps []chat.FollowUp `json:"followUps"`
	Paused    bool            `json:"paused"`
	Mail      []chat.Mail     `json:"mail,omitempty"`
}

func newShownQueue(queue chat.Queue) shownQueue {
	return shownQueue{append([]chat.FollowUp{}, queue.FollowUps...), queue.Paused, queue.Mail}
}

func (in *invocation) queueCommand() *cobra.Command {
	var command *cobra.Command
	command = in.command("queue ID [resume|steer N|delete N]", "cli.queue", 1, 3, func(args []string) error {
		if len(args) == 1 {
			return in.readChat(args[0], in.printQueue)
		}
		change, err := in.queueChange(command, args[1:])
		if err != nil {
			return err
		}
		id, err := in.live().resolve(args[0])
		if err == nil {
			err = change(id)
		}
		if err != nil || !in.json {
			return err
		}
		return in.printQueue(in.live(), id)
	})
	command.ValidArgsFunction = in.completeChat("resume", "steer", "delete")
	return command
}

func (in *invocation) queueChange(command *cobra.Command, args []string) (func(chat.ID) error, error) {
	change := in.client.Steer
	switch args[0] {
	case "resume":
		return func(id chat.ID) error { return in.client.Resume(in.ctx, id) }, counted(1, 1)(command, args)
	case "delete":
		change = in.client.DeleteFollowUp
	case "steer":
	default:
		return nil, badValue(command, args[0])
	}
	if err := counted(2, 2)(command, args); err != nil {
		return nil, err
	}
	number, err := strconv.Atoi(args[1])
	if err != nil || number < 1 {
		return nil, badValue(command, args[1])
	}
	return func(id chat.ID) error {
		t, err := in.live().present(id)
		if err != nil {
			return err
		}
		followUps := t.Queue().FollowUps
		if number > len(followUps) {
			return refuse(chat.FollowUpGone, "cli.noFollowUp", i18n.Args{"Number": strconv.Itoa(number), "Queued": strconv.Itoa(len(followUps))})
		}
		return change(in.ctx, id, followUps[number-1].ID)
	}, nil
}

func (in *invocation) printQueue(r reader, id chat.ID) error {
	t, err := r.present(id)
	if err != nil {
		return err
	}
	var rows [][]string
	var lines []string
	for i, followUp := range t.Queue().FollowUps {
		rows = append(rows, []string{strconv.Itoa(i + 1), ansi.Truncate(plain(followUp.Text), 200, "…"), pictures(in.words, followUp.Images)})
	}
	if rows != nil {
		lines = append(lines, table(rows))
	}
	if t.Queue().Paused {
		lines = append(lines, in.words.Fill("cli.paused", i18n.Args{"Command": in.advice("chat queue", id, "resume")}))
	}
	if len(t.Queue().Mail) > 0 {
		summary, err := r.summary(id)
		if err != nil {
			return err
		}
		lines = append(lines, in.mailboxWords(summary)...)
	}
	in.result(newShownQueue(t.Queue()), lines...)
	return nil
}
