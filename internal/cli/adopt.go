package cli

import (
	"cmp"
	"time"

	"github.com/spf13/cobra"

	"orca/chat"
)

func (in *invocation) adoptableCommand() *cobra.Command {
	return in.folderCommand("adoptable [--dir DIR]", "terminal.adoptable", "terminal.flagDir", 0, 0, func(dir string, _ []string) error {
		return in.read(func(r reader) error {
			found, err := r.Adoptable(in.ctx, dir)
			if err != nil {
				return err
			}
			in.printAdoptable(found.Conversations)
			if len(found.Troubles) > 0 { // a script must not take the list for whole
				return found.Troubles[0]
			}
			return nil
		})
	})
}

// printAdoptable gives ids whole, since those of one day may all start alike.
func (in *invocation) printAdoptable(conversations []chat.Adoptable) {
	var rows [][]string
	for _, found := range conversations {
		age := in.words.Age(time.Since(found.Active))
		if found.Running {
			age += " · " + in.words.Text("terminal.running")
		}
		rows = append(rows, []string{found.Session, age, found.Agent, cmp.Or(found.Title, in.words.Text("chatpane.unnamed"))})
	}
	in.result(append([]chat.Adoptable{}, conversations...), tableOrNothing(rows)...)
}

func (in *invocation) adoptCommand() *cobra.Command {
	var agent string
	command := in.folderCommand("adopt SESSION [--dir DIR] [--agent NAME]", "terminal.adopt", "terminal.flagDir", 1, 1, func(dir string, args []string) error {
		state, err := in.client.Adopt(in.ctx, agent, dir, args[0])
		if err == nil {
			state, err = in.followImport(state)
		}
		if err = cmp.Or(err, importFailure(state)); err != nil {
			return err
		}
		return in.made(state.Chats[0].Chat)
	})
	command.Flags().StringVar(&agent, "agent", "", in.words.Text("terminal.flagAgent"))
	_ = command.RegisterFlagCompletionFunc("agent", in.completeAgent) // this fails only for a flag that isn't there
	return command
}
