package cli

import (
	"cmp"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
	"orca/internal/agent"
	"orca/internal/api"
	"orca/internal/toolserver"
)

func (in *invocation) mailCommand() *cobra.Command {
	var clientID string
	command := in.chatCommand("send ID TEXT|- [--client-id KEY]", "mail.cliSend", 2, 2, func(id chat.ID, rest []string) error {
		text, err := in.message(rest[0])
		if err != nil {
			return err
		}
		clientID = cmp.Or(clientID, uuid.NewString())
		return in.done(id, in.storeOnce(clientID, func() error { return in.client.SendMail(in.ctx, "", id, clientID, text) }))
	})
	command.Flags().StringVar(&clientID, "client-id", "", in.words.Text("cli.flagClientID"))
	return in.group("mail", "mail.cli", command)
}

func (in *invocation) workersCommand() *cobra.Command {
	var command *cobra.Command
	command = in.command("workers ID on|off", "mail.cliWorkers", 2, 2, func(args []string) error {
		if args[1] != "on" && args[1] != "off" {
			return badValue(command, args[1])
		}
		id, err := in.live().resolve(args[0])
		if err != nil {
			return err
		}
		return in.done(id, in.client.SetWorkers(in.ctx, id, args[1] == "on"))
	})
	command.ValidArgsFunction = in.completeChat("on", "off")
	return command
}

// mcpCommand needs no profile of its own when it is given one, as an agent may have no HOME to offer.
func (in *invocation) mcpCommand() *cobra.Command {
	var short, profile string
	command := in.command(agent.ServerArgument+" --chat ID [--profile DIR]", "mail.cliMCP", 0, 0, nil)
	command.RunE = func(*cobra.Command, []string) error {
		if short == "" {
			return misuse(command, "cli.needsValue", i18n.Args{"Name": "chat"})
		}
		if profile == "" && in.unlocated != nil {
			return in.unlocated
		}
		profile = cmp.Or(profile, in.profile)
		in.client = api.NewClient(profile)
		id, err := in.live().resolve(short)
		if err != nil {
			return err
		}
		return toolserver.Serve(in.ctx, profile, id, in.stdin, in.stdout)
	}
	command.Flags().StringVar(&short, "chat", "", in.words.Text("mail.flagChat"))
	command.Flags().StringVar(&profile, "profile", "", in.words.Text("mail.flagProfile"))
	return command
}

// mailTitle begins with words of Orca's own, so no sender's name can make it read as the user's.
func mailTitle(words *i18n.Words, envelope chat.Envelope) string {
	if envelope.From == "" {
		return words.MailFrom(envelope)
	}
	return words.MailFrom(envelope) + " (" + short(envelope.From) + ")"
}

// mailboxWords is empty for an empty mailbox.
func (in *invocation) mailboxWords(summary chat.Summary) []string {
	if summary.Mail == 0 {
		return nil
	}
	lines := []string{in.words.Mailbox(summary)}
	if summary.MailHold != "" && summary.Listed {
		lines = append(lines, in.words.Fill("refusal.run", i18n.Args{"Command": in.advice("chat queue", summary.ID, "resume")}))
	}
	return lines
}
