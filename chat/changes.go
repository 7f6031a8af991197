package chat

// Scope says which changes of a working tree are meant.
type Scope string

// The scopes.
const (
	LastTurn    Scope = "turn"        // of the running turn, or else the last one
	Uncommitted Scope = "uncommitted" // since HEAD, staged or not, new files included
	WholeBranch Scope = "branch"      // since the branch left its base, uncommitted work included
)

// Changes is the difference between two states of a chat's working tree.
type Changes struct {
	Scope Scope `json:"scope"`
	// Root is the top of the working tree. The files' paths start there, with "/" between their parts.
	Root string `json:"root"`
	// Branch is empty when none is checked out. Base is what WholeBranch compares it with.
	Branch string `json:"branch,omitempty"`
	Base   string `json:"base,omitempty"`
	// Remote is where a push goes, and Unpushed counts the commits that it would take.
	Remote   string `json:"remote,omitempty"`
	Unpushed int    `json:"unpushed,omitempty"`
	Standing

	Files []ChangedFile `json:"files"`
	// Omitted counts the files past the limit of one listing.
	Omitted int `json:"omitted,omitempty"`
}

// Standing is where a working tree stands, whatever the scope.
type Standing struct {
	// Head is the commit that is checked out, or "" before the first.
	Head string `json:"head,omitempty"`
	// Unfinished is the command in progress, such as "git merge", and Conflicts
	// are the paths that are yet to be resolved. Either prevents a commit.
	Unfinished string   `json:"unfinished,omitempty"`
	Conflicts  []string `json:"conflicts,omitempty"`
}

// ChangedFile is one file of [Changes]. Its patch is UTF-8, whatever the file is.
type ChangedFile struct {
	Change
	How Alteration `json:"how"`
	// From is the path that a renamed file had.
	From string `json:"from,omitempty"`
	// A binary file has no patch, and neither has one whose patch is too large.
	Binary   bool `json:"binary,omitempty"`
	TooLarge bool `json:"tooLarge,omitempty"`
}

// Alteration is what happened to a file.
type Alteration string

// The alterations.
const (
	FileAdded    Alteration = "added"
	FileModified Alteration = "modified"
	FileDeleted  Alteration = "deleted"
	FileRenamed  Alteration = "renamed"
)

// Checkout is what git last said of a chat's working tree.
type Checkout struct {
	Branch string `json:"branch,omitempty"`
	// Files, Added and Removed count the uncommitted files and their lines.
	Files   int `json:"files,omitempty"`
	Added   int `json:"added,omitempty"`
	Removed int `json:"removed,omitempty"`
	// Own says that this chat is known to have changed one of those files.
	Own bool `json:"own,omitempty"`
	// Overlaps has one entry for each other listed chat of the repository that has changed a file that this one has.
	Overlaps []Overlap `json:"overlaps,omitempty"`
}

// Overlap is the files that two chats have both changed.
type Overlap struct {
	With ID `json:"with"`
	// Paths are the first few of Count, as in [Changes].
	Paths []string `json:"paths"`
	Count int      `json:"count"`
}
