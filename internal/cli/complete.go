package cli

import (
	"context"
	"time"

	"github.com/spf13/cobra"

	"orca/internal/remote"
)

// completionLimit keeps a host that doesn't answer from freezing the shell.
const completionLimit = 2 * time.Second

func (in *invocation) completionCommand() *cobra.Command {
	return &cobra.Command{
		Use: "completion bash|zsh|fish|powershell", Short: in.words.Text("cli.completion"),
		Args: counted(1, 1), ValidArgs: []string{"bash", "zsh", "fish", "powershell"},
		RunE: func(command *cobra.Command, args []string) error {
			switch root := command.Root(); args[0] {
			case "bash":
				return root.GenBashCompletionV2(in.stdout, true)
			case "zsh":
				return root.GenZshCompletion(in.stdout)
			case "fish":
				return root.GenFishCompletion(in.stdout, true)
			case "powershell":
				return root.GenPowerShellCompletionWithDesc(in.stdout)
			default:
				return badValue(command, args[0])
			}
		},
	}
}

// completeChat completes a chat's id, and after it one of the words.
func (in *invocation) completeChat(words ...string) cobra.CompletionFunc {
	return func(command *cobra.Command, args []string, typed string) ([]cobra.Completion, cobra.ShellCompDirective) {
		switch len(args) {
		case 0:
			return in.complete(command, func(r reader) (all []cobra.Completion) {
				records, _ := r.matching(typed) // a shell has no place for a refusal
				for _, record := range records {
					all = append(all, completion(string(record.ID), in.name(record)))
				}
				return all
			})
		case 1:
			return words, cobra.ShellCompDirectiveNoFileComp
		default:
			return nil, cobra.ShellCompDirectiveNoFileComp
		}
	}
}

func (in *invocation) completeAgent(command *cobra.Command, _ []string, _ string) ([]cobra.Completion, cobra.ShellCompDirective) {
	return in.complete(command, func(r reader) (all []cobra.Completion) {
		agents, _ := r.Agents(r.ctx) // a shell has no place for a refusal
		for _, agent := range agents {
			all = append(all, completion(agent.Name, agent.Title))
		}
		return all
	})
}

func (in *invocation) complete(command *cobra.Command, find func(reader) []cobra.Completion) (found []cobra.Completion, _ cobra.ShellCompDirective) {
	var cancel context.CancelFunc
	in.ctx, cancel = context.WithTimeout(in.ctx, completionLimit)
	defer cancel()
	if in.unlocated == nil && in.chooseHost(command, remote.Options{NoStart: true}) == nil {
		_ = in.read(func(r reader) error { // a shell has no place for a refusal
			found = find(r)
			return nil
		})
	}
	return found, cobra.ShellCompDirectiveNoFileComp
}

func completion(word, description string) cobra.Completion {
	return cobra.CompletionWithDesc(word, oneLine(description))
}
