package host

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"orca/chat"
	"orca/internal/git"
	"orca/journal"
)

const (
	worktreesFolder = "worktrees" // of the profile
	// longestSetup, in bytes, is what fits a command line on every system.
	longestSetup = 8000
)

// Repository returns where the chats of a folder's project can run. The worktrees are git's, whoever made them.
func (h *Host) Repository(ctx context.Context, dir string) (found chat.Repository, err error) {
	err = h.attended(ctx, func(ctx context.Context) (err error) {
		found, err = h.repository(ctx, dir)
		return err
	})
	return found, err
}

func (h *Host) repository(ctx context.Context, dir string) (chat.Repository, error) {
	_, project, err := findFolder(dir)
	if err != nil {
		return chat.Repository{}, err
	}
	repo, err := h.project(ctx, project)
	if err != nil {
		return chat.Repository{}, err
	}
	found := chat.Repository{Project: project, Trusted: repo.Trusted}
	trees, err := repo.Worktrees(ctx)
	if err == nil {
		found.Branches, found.RemoteBranches, err = repo.Branches(ctx)
	}
	if err != nil {
		return chat.Repository{}, err
	}
	var own map[string]journal.OwnWorktree
	j, err := h.storage.journal()
	if err == nil {
		own, err = j.OwnWorktrees(ctx)
	}
	if err == nil {
		found.Setup, err = j.Setup(ctx, project)
	}
	if err != nil && !nothingStored(err) {
		return chat.Repository{}, err
	}
	chats, err := h.List(ctx, false)
	for _, tree := range trees {
		found.Trees = append(found.Trees, workingTree(tree, own[tree.Root].Project == project, chats))
	}
	return found, err
}

func workingTree(tree git.Worktree, own bool, chats []chat.Summary) chat.WorkingTree {
	_, err := os.Stat(tree.Root)
	described := chat.WorkingTree{Root: tree.Root, Branch: tree.Branch, Main: tree.Main, Own: own, Missing: err != nil}
	for _, summary := range chats {
		if runsIn(summary.Record, tree.Root) {
			described.Chats = append(described.Chats, summary.ID)
		}
	}
	return described
}

// runsIn reports whether a chat's folder is in the working tree with that top, or in a repository within a worktree.
func runsIn(record chat.Record, root string) bool {
	if record.Worktree != nil {
		return record.Worktree.Root == root
	}
	return record.Project == root || strings.HasPrefix(record.Project, root+string(filepath.Separator))
}

// SetSetup stores the shell command that runs in each new worktree of a folder's project. An empty one is none.
func (h *Host) SetSetup(_ context.Context, dir, command string) error {
	if len(command) > longestSetup || strings.ContainsRune(command, 0) {
		return chat.Refuse(chat.SetupInvalid, chat.Facts{Limit: longestSetup})
	}
	_, project, err := findFolder(dir)
	if err != nil {
		return err
	}
	j, err := h.storage.writable()
	if err != nil {
		return err
	}
	return j.SetSetup(project, strings.TrimSpace(command))
}

// AddWorktree gives a chat that has not started a worktree of its own. The branch
// is new, from the base or else from what the chat's folder has checked out, or
// it is one that no working tree has. AddWorktree returns once the making has
// begun: the chat reads Working, and its messages wait.
func (h *Host) AddWorktree(ctx context.Context, id chat.ID, branch, base string) error {
	record, err := h.recordOf(ctx, id)
	if err != nil {
		return err
	}
	if base, err = h.planBranch(ctx, record, branch, base); err != nil {
		return err
	}
	inside := subfolder(record)
	stem := h.worktreeStem(record.Project, branch)
	err = h.changeStart(ctx, id, func(tx *journal.Tx) error {
		switch now := tx.Entry().Record; {
		case !now.Listed:
			return chat.Refuse(chat.ChatClosed, chat.Facts{})
		case now.Session != "":
			return chat.Refuse(chat.WorktreeTooLate, chat.Facts{})
		case now.Dir != record.Dir:
			return chat.Refuse(chat.ChatBusy, chat.Facts{})
		}
		root := claimRoot(tx, stem, record.Project, base)
		tx.EditRecord(func(record *chat.Record) {
			record.Dir, record.Worktree = filepath.Join(root, inside), &chat.Worktree{Root: root, Branch: branch, Base: base, Owed: chat.CheckOut}
		})
		return nil
	})
	if err != nil {
		return err
	}
	return h.FinishWorktree(ctx, id, false)
}

// planBranch is [git.Repo.PlanBranch] in a chat's working tree. It frees
// a branch that git holds for a worktree of Orca's whose folder is gone.
func (h *Host) planBranch(ctx context.Context, record chat.Record, branch, base string) (string, error) {
	open, dir := h.repo, record.Dir
	if record.Worktree.Unready() || lost(record.Worktree) {
		open, dir = h.project, record.Project
	}
	err := h.attended(ctx, func(ctx context.Context) error {
		repo, err := open(ctx, dir)
		if err != nil {
			return err
		}
		planned, err := repo.PlanBranch(ctx, branch, base)
		if refusal := chat.RefusalOf(err); refusal != nil && refusal.Reason == chat.BranchStranded && h.dropLost(ctx, repo, refusal.Facts.Path) {
			planned, err = repo.PlanBranch(ctx, branch, base)
		}
		base = planned
		return err
	})
	return base, err
}

func (h *Host) worktreeStem(project, branch string) string {
	return filepath.Join(git.Real(h.profile), worktreesFolder, folderName(filepath.Base(project)), folderName(branch))
}

// claimRoot returns the first of stem, stem-2 and so on that is neither there nor promised.
func claimRoot(tx *journal.Tx, stem, project, base string) string {
	for root, n := stem, 2; ; root, n = stem+"-"+strconv.Itoa(n), n+1 {
		if _, err := os.Lstat(root); err != nil && tx.ClaimWorktree(journal.OwnWorktree{Root: root, Project: project, Base: base}) {
			return root
		}
	}
}

var (
	unfitForFolder = regexp.MustCompile(`[^\pL\pN\pM_]+`)
	windowsDevice  = regexp.MustCompile(`(?i)^(con|prn|aux|nul|com\d|lpt\d)$`)
)

// folderName returns a name that every system and every build tool takes, in lower case since some ignore it.
func folderName(name string) string {
	const longest = 40
	runes := []rune(unfitForFolder.ReplaceAllString(strings.ToLower(name), "-"))
	name = cmp.Or(strings.Trim(string(runes[:min(len(runes), longest)]), "-"), "worktree")
	return windowsDevice.ReplaceAllString(name, "${1}_")
}

// subfolder returns where a chat's folder is within its working tree.
func subfolder(record chat.Record) string {
	root := record.Project
	if record.Worktree != nil {
		root = record.Worktree.Root
	}
	if inside, err := filepath.Rel(root, git.Real(record.Dir)); err == nil && filepath.IsLocal(inside) {
		return inside
	}
	return "."
}

// MoveToWorktree is [Host.Move] to the same subfolder of another working tree.
func (h *Host) MoveToWorktree(ctx context.Context, id chat.ID, root string) error {
	record, err := h.recordOf(ctx, id)
	if err == nil {
		root, _, err = findFolder(root)
	}
	if err != nil {
		return err
	}
	return h.Move(ctx, id, filepath.Join(root, subfolder(record)))
}

// worktreeAt describes the linked worktree that holds a folder, or is nil. It runs no
// git. It refuses one that is half made, since the next attempt clears that away.
func (h *Host) worktreeAt(ctx context.Context, dir string) (*chat.Worktree, error) {
	root, found := git.RootOf(dir)
	_, branch, linked := git.Linked(root)
	if !found || !linked {
		return nil, nil
	}
	if git.HalfMade(root) {
		return nil, chat.Refuse(chat.WorktreeUnfinished, chat.Facts{Path: root})
	}
	worktree := &chat.Worktree{Root: git.Real(root), Branch: branch}
	if j, err := h.storage.journal(); err == nil {
		own, _ := j.OwnWorktrees(ctx) // without it the base is unknown, as another's worktree's is
		worktree.Base = own[worktree.Root].Base
	}
	return worktree, nil
}

func treeAt(trees []git.Worktree, root string) (git.Worktree, bool) {
	i := slices.IndexFunc(trees, func(tree git.Worktree) bool { return tree.Root == root })
	if i < 0 {
		return git.Worktree{}, false
	}
	return trees[i], true
}
