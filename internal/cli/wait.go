package cli

import (
	"context"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
)

func (in *invocation) waitCommand() *cobra.Command {
	var timeout time.Duration
	var command *cobra.Command
	command = in.command("wait ID [--timeout 30s]", "cli.wait", 1, 1, func(args []string) error {
		if timeout < 0 {
			return badValue(command, timeout.String())
		}
		if timeout > 0 {
			var cancel context.CancelFunc
			in.ctx, cancel = context.WithTimeout(in.ctx, timeout)
			defer cancel()
		}
		err := in.rideOut(func() error { return in.readChat(args[0], in.wait) })
		if errors.Is(err, context.DeadlineExceeded) {
			return refuse("timedOut", "cli.timedOut", i18n.Args{"Time": timeout.String()})
		}
		return err
	})
	command.Flags().DurationVar(&timeout, "timeout", 0, in.words.Text("cli.flagTimeout"))
	command.ValidArgsFunction = in.completeChat()
	return command
}

func (in *invocation) wait(r reader, id chat.ID) error {
	summary, err := in.awaitRest(r, id)
	if err != nil {
		return err
	}
	if summary.Status == chat.Idle {
		in.result(summary)
		return incomplete(summary.Verdict, summary.Took, summary.Trouble)
	}
	t, err := r.present(id)
	if err != nil {
		return err
	}
	card, waiting := oldestCard(t.Open())
	if !waiting { // it was answered just now
		return in.wait(r, id)
	}
	in.result(summary)
	return in.awaitsAnswer(id, card)
}

// awaitRest returns a chat once it is idle or waiting.
func (in *invocation) awaitRest(r reader, id chat.ID) (chat.Summary, error) {
	for watch := in.client.WatchStatuses(); ; {
		summary, err := r.summary(id)
		if err != nil || summary.Status == chat.Idle || summary.Status == chat.Waiting {
			return summary, err
		}
		if summary.Trouble != nil && summary.Trouble.Reason == chat.ClientTooOld { // its status may be one that never ends
			return summary, summary.Trouble
		}
		if _, err := watch.Next(r.ctx); err != nil {
			return chat.Summary{}, err
		}
	}
}

// incomplete is nil unless something went wrong with a turn.
func incomplete(verdict chat.Verdict, took time.Duration, cause *chat.Refusal) error {
	switch {
	case cause != nil:
		return cause
	case verdict == "" || verdict == chat.Completed:
		return nil
	default:
		return &failure{exit: exitRefused, code: chat.CodeTurn, reason: chat.Reason(verdict), words: func(words *i18n.Words) []string {
			return []string{words.Verdict(verdict, took)}
		}}
	}
}

// awaitsAnswer shows a card whole, so that nobody approves what they haven't seen.
func (in *invocation) awaitsAnswer(id chat.ID, card chat.Item) error {
	return &failure{exit: exitWaiting, code: chat.CodeNotice, reason: "chatWaiting", words: func(words *i18n.Words) []string {
		return []string{inWords(words, card, "").text(), words.Fill("cli.howToAnswer", i18n.Args{"Command": in.advice("chat answer", id)})}
	}}
}
