// Package clipboard reads what the toolkit's clipboard can't: a picture, or
// the files that a file manager has copied.
package clipboard

import "context"

// Content is what the clipboard holds beside text: files, a picture or neither.
type Content struct {
	Files []string
	Image []byte // as a file would hold it
}

// Read waits for the clipboard's owner. Of a picture over limit it may return
// only the start, which is still over limit.
func Read(ctx context.Context, limit int) (Content, error) { return read(ctx, limit) }
