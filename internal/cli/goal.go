package cli

import (
	"cmp"

	"github.com/google/uuid"
	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
)

func (in *invocation) goalCommand() *cobra.Command {
	var command *cobra.Command
	command = in.command("goal ID [set TEXT|pause|resume|clear]", "cli.goal", 1, 3, func(args []string) error {
		if len(args) == 1 {
			return in.readChat(args[0], in.printGoal)
		}
		change, err := goalChange(command, args[1:])
		if err != nil {
			return err
		}
		id, err := in.live().resolve(args[0])
		if err == nil {
			err = in.setGoal(id, change)
		}
		if err != nil || !in.json {
			return err
		}
		return in.printGoal(in.live(), id)
	})
	command.ValidArgsFunction = in.completeChat("set", "pause", "resume", "clear")
	return command
}

// goalChange returns nil to clear the goal, and no objective to keep the present one.
func goalChange(command *cobra.Command, args []string) (*chat.Goal, error) {
	switch args[0] {
	case "set":
		if err := counted(2, 2)(command, args); err != nil {
			return nil, err
		}
		if args[1] == "" {
			return nil, badValue(command, "")
		}
		return &chat.Goal{Objective: args[1], State: chat.GoalActive}, nil
	case "pause":
		return &chat.Goal{State: chat.GoalPaused}, counted(1, 1)(command, args)
	case "resume":
		return &chat.Goal{State: chat.GoalActive}, counted(1, 1)(command, args)
	case "clear":
		return nil, counted(1, 1)(command, args)
	default:
		return nil, badValue(command, args[0])
	}
}

func (in *invocation) setGoal(id chat.ID, goal *chat.Goal) error {
	if goal != nil && goal.Objective == "" {
		summary, err := in.live().summary(id)
		if err != nil {
			return err
		}
		if summary.Goal == nil {
			return refuse("noGoal", "cli.noGoal", i18n.Args{"Command": in.advice("chat goal", id, "set TEXT")})
		}
		goal.Objective = summary.Goal.Objective
	}
	err := in.client.SetGoal(in.ctx, id, goal)
	if refused(err, chat.AgentUnable) {
		return in.sendGoal(id, goal, err)
	}
	return err
}

// sendGoal uses the /goal command of an agent that doesn't report its goals, if it has one.
func (in *invocation) sendGoal(id chat.ID, goal *chat.Goal, unable error) error {
	text := "/" + chat.GoalCommand + " clear"
	if goal != nil {
		text = "/" + chat.GoalCommand + " " + goal.Objective
	}
	offer, err := in.client.Discover(in.ctx, id)
	if err != nil {
		return err
	}
	if _, _, has := offer.Invoked(text); !has {
		return unable
	}
	return in.client.Send(in.ctx, id, uuid.NewString(), chat.Content{Text: text})
}

func (in *invocation) printGoal(r reader, id chat.ID) error {
	summary, err := r.summary(id)
	if err == nil {
		in.result(struct {
			Goal *chat.Goal `json:"goal"`
		}{summary.Goal}, withoutEmpty([]string{goalWords(in.words, summary.Goal)})...)
	}
	return err
}

func goalWords(words *i18n.Words, goal *chat.Goal) string {
	if goal == nil {
		return ""
	}
	key := map[chat.GoalState]string{chat.GoalPaused: "cli.goalPaused", chat.GoalBlocked: "cli.goalBlocked", chat.GoalReached: "cli.goalReached"}[goal.State]
	if goal.Limited {
		key = "cli.goalLimited"
	}
	return words.Fill(cmp.Or(key, "cli.goalActive"), i18n.Args{"Text": oneLine(goal.Objective)})
}
