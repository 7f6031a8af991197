package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
)

func (in *invocation) worktreeListCommand() *cobra.Command {
	return in.folderCommand("list [--dir DIR]", "worktree.cliList", "worktree.flagDir", 0, 0, func(dir string, _ []string) error {
		return in.read(func(r reader) error {
			repository, err := r.Repository(in.ctx, dir)
			if err != nil {
				return err
			}
			var rows [][]string
			for _, tree := range repository.Trees {
				rows = append(rows, []string{tree.Root, tree.Branch, in.words.WorkingTree(tree)})
			}
			in.result(append([]chat.WorkingTree{}, repository.Trees...), table(rows))
			return nil
		})
	})
}

func (in *invocation) worktreeSetupCommand() *cobra.Command {
	return in.folderCommand("setup [COMMAND] [--dir DIR]", "worktree.cliSetup", "worktree.flagDir", 0, 1, func(dir string, args []string) error {
		return in.read(func(r reader) error {
			repository, err := r.Repository(in.ctx, dir)
			var lines []string
			if err == nil && len(args) > 0 {
				repository.Setup, err = strings.TrimSpace(args[0]), in.client.SetSetup(in.ctx, dir, args[0])
			} else if repository.Setup != "" {
				lines = []string{repository.Setup}
			}
			if err == nil {
				in.result(struct {
					Command string `json:"command"`
					Trusted bool   `json:"trusted"`
				}{repository.Setup, repository.Trusted}, lines...)
			}
			return err
		})
	})
}

// worktreeRemoveCommand is no folderCommand, since a path needs no --dir on any machine.
func (in *invocation) worktreeRemoveCommand() *cobra.Command {
	var dir string
	var force, dry bool
	command := in.command("remove BRANCH|PATH [--dir DIR] [--force] [--dry-run]", "worktree.cliRemove", 1, 1, func(args []string) error {
		if !dry {
			return in.removeWorktree(dir, args[0], force)
		}
		return in.read(func(r reader) error {
			removal, err := in.removal(r, dir, args[0])
			if err == nil {
				in.result(removal, losses(in.words, removal)...)
			}
			return err
		})
	})
	in.dirFlag(command, &dir, ".", "worktree.flagDir")
	command.Flags().BoolVar(&force, "force", false, in.words.Text("worktree.flagForce"))
	command.Flags().BoolVar(&dry, "dry-run", false, in.words.Text("worktree.flagDryRun"))
	return command
}

func (in *invocation) removeWorktree(dir, name string, force bool) error {
	removal, err := in.removal(in.live(), dir, name)
	if err != nil {
		return err
	}
	if !force && !removal.Harmless() {
		return &failure{exit: exitRefused, code: chat.CodeRequest, reason: "worktreeHasWork", words: func(words *i18n.Words) []string {
			return append([]string{words.Text("worktree.cliForce")}, losses(words, removal)...)
		}}
	}
	if err = in.client.RemoveWorktree(in.ctx, removal.Root, removal.Seal); err == nil {
		in.result(removal)
	}
	return err
}

func (in *invocation) removal(r reader, dir, name string) (chat.Removal, error) {
	dir, err := in.hostPath(dir)
	if err != nil {
		return chat.Removal{}, err
	}
	return r.Removal(in.ctx, in.worktreeNamed(r, dir, name))
}

// worktreeNamed takes a name for a branch of the folder's repository, or else for a path.
// An empty one, as from a script's unset variable, names nothing.
func (in *invocation) worktreeNamed(r reader, dir, name string) (root string) {
	if name == "" {
		return ""
	}
	repository, _ := r.Repository(in.ctx, dir) // a path needs none
	if i := slices.IndexFunc(repository.Trees, func(tree chat.WorkingTree) bool { return tree.Branch == name }); i >= 0 {
		return repository.Trees[i].Root
	}
	root, _ = in.hostPath(name)
	return cmp.Or(root, name)
}

func losses(words *i18n.Words, removal chat.Removal) (lines []string) {
	for _, loss := range words.Losses(removal, short) {
		lines = append(lines, loss.Heading)
		for _, name := range loss.Names {
			lines = append(lines, "  "+visible(name))
		}
	}
	return lines
}

// addWorktree returns once a new chat's worktree is ready. It reports whether git made it, even if a later step failed.
func (in *invocation) addWorktree(id chat.ID, branch, base string) (made bool, err error) {
	if err := in.client.AddWorktree(in.ctx, id, branch, base); err != nil {
		return false, err
	}
	var summary chat.Summary
	err = in.rideOut(func() (err error) {
		summary, err = in.awaitRest(in.live(), id)
		return err
	})
	switch {
	case err != nil:
		return true, err
	case summary.Worktree.Unready():
		return summary.Worktree.Owed != chat.CheckOut, cmp.Or(summary.Trouble, chat.Refuse(chat.StoppedFirst, chat.Facts{}))
	}
	if repository, _ := in.client.Repository(in.ctx, summary.Project); repository.Setup != "" && !repository.Trusted { // the history says so too
		in.report(chat.Refuse(chat.SetupUntrusted, chat.Facts{Detail: repository.Setup}))
	}
	return true, nil
}
