package chat

// Worktree is the linked git worktree that a chat runs in.
type Worktree struct {
	// Root is the top of its working tree.
	Root string `json:"root"`
	// Branch is the one that it had when the chat came to it, or "" for none.
	Branch string `json:"branch,omitempty"`
	// Base is the ref that Orca started the branch from. It is empty for a branch that was there before.
	Base string `json:"base,omitempty"`
	// Owed is the first step of making it that is not done. No agent starts until it is empty.
	Owed Preparation `json:"owed,omitempty"`
}

// Unready reports whether the worktree has yet to be finished. A nil one hasn't.
func (w *Worktree) Unready() bool { return w != nil && w.Owed != "" }

// Preparation is a step of making a worktree.
type Preparation string

// The steps, in their order.
const (
	CheckOut    Preparation = "checkout"
	CopyIgnored Preparation = "copy" // the ignored files that .worktreeinclude names
	RunSetup    Preparation = "setup"
)

// Repository is where the chats of a project can run.
type Repository struct {
	Project string `json:"project"`
	// Trees starts with the main checkout, unless the repository is bare.
	Trees []WorkingTree `json:"trees"`
	// Branches and RemoteBranches have the latest commit first.
	Branches       []string `json:"branches"`
	RemoteBranches []string `json:"remoteBranches"`
	// Setup is the command that runs in each new worktree, if the project is Trusted.
	Setup   string `json:"setup,omitempty"`
	Trusted bool   `json:"trusted,omitempty"`
}

// WorkingTree is the main checkout of a repository, or a linked worktree.
type WorkingTree struct {
	Root   string `json:"path"`
	Branch string `json:"branch"` // empty when none is checked out
	Main   bool   `json:"main,omitempty"`
	// Own says that Orca made it, and so can remove it.
	Own bool `json:"own,omitempty"`
	// Missing says that git knows of it but its folder is gone.
	Missing bool `json:"missing,omitempty"`
	// Chats are the listed chats that run in it.
	Chats []ID `json:"chats,omitempty"`
}

// Removal is what would go with a worktree. Its branch always stays.
type Removal struct {
	WorkingTree
	// Edited, Untracked and Ignored are paths from Root. A folder's ends in "/".
	Edited    Sample `json:"edited,omitzero"`
	Untracked Sample `json:"untracked,omitzero"`
	Ignored   Sample `json:"ignored,omitzero"`
	// Commits are the subjects of those on no remote and no other branch. They are lost if Branch is empty.
	Commits Sample `json:"commits,omitzero"`
	// Submodules says that it has its own copies of them, whose commits are not looked at.
	Submodules bool `json:"submodules,omitempty"`
	// Seal stands for all of this, and changes when any of it does.
	Seal string `json:"seal"`
}

// Harmless reports whether the removal would take nothing from anybody.
func (r Removal) Harmless() bool {
	return r.Edited.Count+r.Untracked.Count+r.Ignored.Count+r.Commits.Count+len(r.Chats) == 0 && !r.Submodules
}

// Sample is the first few of Count things.
type Sample struct {
	First []string `json:"first"`
	Count int      `json:"count"`
}
