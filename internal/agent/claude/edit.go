package claude

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"orca/chat"
	"orca/internal/agent/patch"
	"orca/internal/smallfile"
)

// maxFile is the size in bytes of the largest file that the adapter reads.
const maxFile = 8 << 20

// excerpt is the change as far as the call's arguments tell it.
func (c *call) excerpt() []chat.Change {
	if c.tool.Name == "Write" {
		return []chat.Change{patch.Excerpt(c.input.Path, "", c.input.Content)}
	}
	return []chat.Change{patch.Excerpt(c.input.Path, c.input.Old, c.input.New)}
}

// compare replaces the excerpt by what the call does to a file that holds
// before, with real line numbers, and reports whether it could. The agent's
// own patch won't do: it comes only afterwards, and turns tabs into spaces.
func (c *call) compare(before string) bool {
	after, in := c.input.Content, c.input
	if c.tool.Name == "Edit" {
		before = strings.ReplaceAll(before, "\r\n", "\n") // as the agent matches
		count := strings.Count(before, in.Old)
		if count == 0 || count > 1 && (in.Old == "" || !in.ReplaceAll) || len(before)+count*len(in.New) > 2*maxFile {
			return false
		}
		after = strings.ReplaceAll(before, in.Old, in.New)
	}
	c.tool.Changes = []chat.Change{patch.Between(in.Path, before, after)}
	return true
}

// compareOnDisk shows an edit that is yet to be made against the file as it is.
func (c *call) compareOnDisk(dir string) bool {
	path := c.input.Path
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	before, err := smallfile.Read(path, maxFile)
	return (err == nil || errors.Is(err, fs.ErrNotExist)) && c.compare(string(before))
}
