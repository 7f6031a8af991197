package cli

import (
	"bytes"
	"context"
	"io"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/git"
	"orca/internal/locate"
)

const (
	// lookAgain is how soon a watch notices a host that has started, or another branch.
	lookAgain = 2 * time.Second
	gitLimit  = 5 * time.Second
)

type workspace struct {
	Path   string         `json:"path"`
	Branch string         `json:"branch"` // empty outside a repository, and when detached
	Chats  []chat.Summary `json:"chats"`
}

func (in *invocation) psCommand() *cobra.Command {
	var watch bool
	command := in.command("ps [--watch]", "cli.ps", 0, 0, func([]string) error {
		if watch {
			return in.watchWorkspaces()
		}
		return in.printWorkspaces(branches{})
	})
	command.Flags().BoolVar(&watch, "watch", false, in.words.Text("cli.flagWatch"))
	return command
}

func (in *invocation) printWorkspaces(known branches) error {
	return in.read(func(r reader) error {
		chats, err := r.List(in.ctx, false)
		if err != nil {
			return err
		}
		workspaces := []workspace{}
		for _, summary := range chats {
			i := slices.IndexFunc(workspaces, func(w workspace) bool { return w.Path == summary.Dir })
			if i < 0 {
				i, workspaces = len(workspaces), append(workspaces, workspace{Path: summary.Dir, Branch: known.of(in, summary)})
			}
			workspaces[i].Chats = append(workspaces[i].Chats, summary)
		}
		var lines []string
		for _, w := range workspaces {
			var rows [][]string
			for _, summary := range w.Chats {
				rows = append(rows, append([]string{""}, in.row(summary)...))
			}
			lines = append(lines, table([][]string{{w.Path, w.Branch}}), table(rows))
		}
		in.result(workspaces, lines...)
		return nil
	})
}

// watchWorkspaces prints the list whenever it changes, as hosts come and go.
func (in *invocation) watchWorkspaces() error {
	var before, between string
	switch {
	case in.json:
	case isTerminal(in.stdout.to):
		before = ansi.CursorHomePosition + ansi.EraseEntireScreen
	default:
		between = "\n"
	}
	var shown *bytes.Buffer
	for watch, known := in.client.WatchStatuses(), (branches{}); in.stdout.err == nil; {
		frame, offscreen := &bytes.Buffer{}, *in
		offscreen.stdout = &checkedWriter{to: frame}
		err := in.persist(func(*chat.Refusal) bool {
			if before != "" { // the notice is on the screen, until the next list replaces it
				shown = nil
			}
			return true
		}, func() error { return in.afterCut(func() error { return offscreen.printWorkspaces(known) }) })
		if err != nil {
			if in.far != nil || !api.Passing(err) {
				return err
			}
		} else if shown == nil || !bytes.Equal(frame.Bytes(), shown.Bytes()) {
			_, _ = io.WriteString(in.stdout, before+frame.String()+between) // checked by the loop
			shown = frame
		}
		ctx, cancel := context.WithTimeout(in.ctx, lookAgain)
		if _, err := watch.Next(ctx); err != nil && (in.far == nil || !api.Disconnected(err)) {
			<-ctx.Done()
		}
		cancel()
	}
	return nil
}

// branches keeps what git said of each folder for a moment.
type branches map[string]branch

type branch struct {
	name  string
	asked time.Time
}

func (known branches) of(in *invocation, summary chat.Summary) string {
	dir := summary.Dir
	if time.Since(known[dir].asked) >= lookAgain {
		ctx, cancel := context.WithTimeout(in.ctx, gitLimit)
		defer cancel()
		var name string // no git or no repository is no branch
		if in.far != nil {
			name = branchThere(ctx, in.client, summary)
		} else if repo, err := git.Open(ctx, locate.Of(os.Environ()), dir); err == nil {
			name, _ = repo.Branch(ctx)
		}
		known[dir] = branch{name, time.Now()}
	}
	return known[dir].name
}

// branchThere finds the innermost working tree around a chat's folder. For one
// that is behind a link it has only what the host last measured.
func branchThere(ctx context.Context, client *api.Client, summary chat.Summary) string {
	slashed := func(path string) string { return strings.ReplaceAll(path, `\`, "/") + "/" } // of any system
	repository, _ := client.Repository(ctx, summary.Dir)
	var around chat.WorkingTree
	for _, tree := range repository.Trees {
		if strings.HasPrefix(slashed(summary.Dir), slashed(tree.Root)) && len(tree.Root) > len(around.Root) {
			around = tree
		}
	}
	if around.Root == "" && summary.Checkout != nil {
		return summary.Checkout.Branch
	}
	return around.Branch
}
