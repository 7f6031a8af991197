package cli

import (
	"context"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
	"orca/internal/api"
)

// chatCommand is a command whose first argument is a chat of the running host.
func (in *invocation) chatCommand(use, key string, least, most int, run func(id chat.ID, rest []string) error) *cobra.Command {
	command := in.command(use, key, least, most, func(args []string) error {
		id, err := in.live().resolve(args[0])
		if err != nil {
			return err
		}
		return run(id, args[1:])
	})
	command.ValidArgsFunction = in.completeChat()
	return command
}

// done ends a command that changed a chat. Only --json prints anything: the chat.
func (in *invocation) done(id chat.ID, err error) error {
	if err != nil || !in.json {
		return err
	}
	summary, err := in.live().summary(id)
	if err != nil { // the change was made, and a script must not take it for refused
		in.printID(id)
	} else {
		in.result(summary)
	}
	return nil
}

func (in *invocation) printID(id chat.ID) {
	in.result(struct {
		ID chat.ID `json:"id"`
	}{id})
}

func (in *invocation) plainCommand(name, key string, run func(*api.Client, context.Context, chat.ID) error) *cobra.Command {
	return in.chatCommand(name+" ID", key, 1, 1, func(id chat.ID, _ []string) error { return in.done(id, run(in.client, in.ctx, id)) })
}

func (in *invocation) deleteCommand() *cobra.Command {
	return in.chatCommand("delete ID", "cli.delete", 1, 1, func(id chat.ID, _ []string) error {
		err := in.client.Delete(in.ctx, id)
		if err == nil {
			in.printID(id)
		}
		return err
	})
}

func (in *invocation) renameCommand() *cobra.Command {
	return in.chatCommand("rename ID TEXT", "cli.rename", 2, 2, func(id chat.ID, rest []string) error {
		return in.done(id, in.client.Rename(in.ctx, id, rest[0]))
	})
}

// newChat is what `chat new` is asked for.
type newChat struct {
	agent, dir, name string
	branch, base     string
	inWorktree       bool
	trust, answered  bool
	workers          bool
	options          *picks
}

func (in *invocation) newCommand() *cobra.Command {
	var wanted newChat
	var command *cobra.Command
	use := "new --agent NAME [--dir DIR] [--worktree BRANCH [--base REF]] [--name TEXT] [--trust] [--workers] [--model ID] [--effort ID] [--mode ID]"
	command = in.command(use, "cli.new", 0, 0, func([]string) error {
		if wanted.agent == "" {
			return misuse(command, "cli.needsValue", i18n.Args{"Name": "agent"})
		}
		if wanted.dir == "" {
			return misuse(command, "cli.needsValue", i18n.Args{"Name": "dir"})
		}
		if wanted.inWorktree = command.Flags().Changed("worktree"); wanted.branch == "" && (wanted.inWorktree || wanted.base != "") {
			return misuse(command, "cli.needsValue", i18n.Args{"Name": "worktree"})
		}
		if err := in.needsDir(command); err != nil {
			return err
		}
		wanted.answered = command.Flags().Changed("trust")
		return in.create(wanted)
	})
	flags := command.Flags()
	flags.StringVar(&wanted.agent, "agent", "", in.words.Text("cli.flagAgent"))
	in.dirFlag(command, &wanted.dir, ".", "cli.flagDir")
	flags.StringVar(&wanted.branch, "worktree", "", in.words.Text("worktree.flagWorktree"))
	flags.StringVar(&wanted.base, "base", "", in.words.Text("worktree.flagBase"))
	flags.StringVar(&wanted.name, "name", "", in.words.Text("cli.flagName"))
	flags.BoolVar(&wanted.trust, "trust", false, in.words.Text("cli.flagTrust"))
	flags.BoolVar(&wanted.workers, "workers", false, in.words.Text("mail.flagWorkers"))
	wanted.options = in.optionFlags(command)
	_ = command.RegisterFlagCompletionFunc("agent", in.completeAgent) // the flag is there
	return command
}

func (in *invocation) create(wanted newChat) error {
	dir, err := in.hostPath(wanted.dir)
	if err != nil {
		return err
	}
	record, err := in.client.Create(in.ctx, wanted.agent, dir)
	if refused(err, chat.AgentUnknown) {
		var names []string
		agents, _ := in.client.Agents(in.ctx) // the refusal stands without them
		for _, agent := range agents {
			names = append(names, agent.Name)
		}
		return failureOf(err).among(wanted.agent, names)
	}
	if err != nil {
		return err
	}
	if err := in.prepare(record.ID, dir, wanted); err != nil {
		_ = in.client.Delete(in.ctx, record.ID) // the first failure is the news
		return err
	}
	if wanted.inWorktree {
		made, err := in.addWorktree(record.ID, wanted.branch, wanted.base)
		if !made {
			_ = in.client.Delete(in.ctx, record.ID)
			return err
		}
		if err != nil { // its history has the command's output, and a message tries again
			return errors.Join(in.made(record.ID), err)
		}
	}
	if files, _ := in.client.Untrusted(in.ctx, wanted.agent, dir); len(files) > 0 { // without an answer they stay out anyway
		in.report(notice("projectUntrusted", "cli.untrusted", i18n.Args{"Files": strings.Join(files, ", ")}))
	}
	return in.made(record.ID)
}

func (in *invocation) prepare(id chat.ID, dir string, wanted newChat) (err error) {
	if wanted.name != "" {
		err = in.client.Rename(in.ctx, id, wanted.name)
	}
	if err == nil && wanted.workers {
		err = in.client.SetWorkers(in.ctx, id, true)
	}
	if err == nil && wanted.answered {
		err = in.client.SetTrust(in.ctx, dir, wanted.trust)
	}
	if err == nil && wanted.options.given() { // after the trust, since it may start the agent
		err = in.setOptions(id, wanted.options)
	}
	return err
}

// made ends a command that made a chat.
func (in *invocation) made(id chat.ID) error {
	if !in.json {
		in.print(string(id))
	}
	return in.done(id, nil)
}
