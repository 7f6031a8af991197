// Package fileindex finds a folder's files by a few letters of their paths,
// within a frame or two however many there are.
package fileindex

import (
	"context"
	"slices"
	"sync"
	"time"

	"orca/chat"
)

const (
	// mostFolders is how many folders' indexes are kept.
	mostFolders = 4
	// An index is fresh for freshFor, or for restFactor times as long as it
	// took to make, so that typing never keeps a core busy with listing.
	freshFor   = time.Second
	restFactor = 4
	// briefWait is how long a search waits for a new index when it has an old one.
	briefWait = 30 * time.Millisecond
)

// Cache keeps the indexes of the folders last searched. It is safe for
// concurrent use, and the zero value is ready.
type Cache struct {
	mu      sync.Mutex
	folders []*folder // the latest last
}

type folder struct {
	dir     string
	index   *index // nil until the first listing ends
	expires time.Time
	began   time.Time     // the latest listing
	listed  chan struct{} // closed when it ends; nil while none runs
}

// Find searches a folder. Only the first search waits for it to be listed:
// later ones answer from the last index while the next is made.
func (c *Cache) Find(ctx context.Context, dir, query string) (chat.Files, error) {
	f, before := c.refreshed(dir)
	if before.listed != nil {
		var patience <-chan time.Time
		if before.index != nil {
			patience = time.After(time.Until(before.began.Add(briefWait)))
		}
		select {
		case <-before.listed:
		case <-patience:
		case <-ctx.Done():
			return chat.Files{}, ctx.Err()
		}
	}
	c.mu.Lock()
	now := *f
	c.mu.Unlock()
	return chat.Files{Paths: now.index.search(query), Stale: now.listed != nil, Partial: now.index.partial}, nil
}

// refreshed returns a folder and a copy of its state, and starts to list it if that is due.
func (c *Cache) refreshed(dir string) (*folder, folder) {
	c.mu.Lock()
	defer c.mu.Unlock()
	f := &folder{dir: dir}
	if i := slices.IndexFunc(c.folders, func(kept *folder) bool { return kept.dir == dir }); i >= 0 {
		f = c.folders[i]
		c.folders = slices.Delete(c.folders, i, i+1)
	}
	c.folders = append(slices.Delete(c.folders, 0, max(0, len(c.folders)+1-mostFolders)), f)
	if f.listed == nil && !time.Now().Before(f.expires) {
		f.began, f.listed = time.Now(), make(chan struct{})
		go c.relist(f)
	}
	return f, *f
}

// relist outlives the search that began it, since the next keystroke wants it too.
func (c *Cache) relist(f *folder) {
	made := newIndex(list(f.dir))
	c.mu.Lock()
	defer c.mu.Unlock()
	close(f.listed)
	f.index, f.listed = made, nil
	f.expires = time.Now().Add(max(freshFor, restFactor*time.Since(f.began)))
}
