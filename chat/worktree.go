package chat

// Worktree is the linked git worktree that a chat runs in.
type Worktree struct {
	// Root is the top of its working tree.
	Root string `json:"root"`
	// Branch is the one that it had when the chat came to it, or "" for none.
	Branch string `json:"branch,omitempty"`
	// Base is the ref that Orca started the branch from. It is empty for a branch that was there before.
	Base string `json:"base,omitempty"`
}
