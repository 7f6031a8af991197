package bench

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"time"

	"github.com/gofrs/flock"

	"orca/chat"
	"orca/internal/bench/corpus"
	"orca/internal/bench/streamer"
	"orca/journal"
)

// edition is in the name of all that is cached. Raise it when what is built, or the journal's format, changes.
const edition = "2"

// plan is the shape of a profile.
type plan struct {
	name          string
	chats, listed int
	bytes         int64 // of content, in all
	// The largest chat has that many bytes, or else that many items.
	largestBytes int64
	largestItems int
}

var (
	empty   = plan{name: "empty"}
	usual   = plan{name: "usual", chats: 1090, listed: 247, bytes: 1800e6, largestBytes: 61e6}
	tenfold = plan{name: "tenfold", chats: 10900, listed: 2470, bytes: 800e6, largestItems: 100_000}
)

// shrunk keeps the list, which is cheap, and little else.
func (p plan) shrunk() plan {
	p.name += "-small"
	p.chats, p.bytes, p.largestBytes, p.largestItems = p.listed*11/10, p.bytes/80, p.largestBytes/20, p.largestItems/50
	return p
}

// manifest says what is in a built profile. All the chats that it names are listed, and have these titles.
type manifest struct {
	Listed  int
	Content int64 // bytes of text
	// Largest is the chat of 61 MB or 100,000 items. Short has 100 items, and CJK 5,000 in Chinese, Japanese and Korean.
	Largest, Short, CJK chat.ID
	// Cut were in a turn when their host was killed.
	Cut []chat.ID
}

const (
	manifestName = "manifest.json"

	largestTitle, shortTitle, cjkTitle = "Largest chat", "Short chat", "CJK chat"
)

// cached returns a path in the cache, which build fills if it isn't there.
func (r *rig) cached(name string, build func(path string)) string {
	path := filepath.Join(r.cache, edition+"-"+name)
	lock := flock.New(path + ".lock")
	get(lock.TryLockContext(r.ctx, time.Second))
	defer lock.Close()
	if _, err := os.Stat(path); err != nil {
		log.Printf("building %s", path)
		draft := filepath.Join(r.scratch, name)
		must(r.attempt(func() { build(draft) }))
		must(os.Rename(draft, path))
	}
	return path
}

// replies returns the file of Markdown that the streamer reads out.
func (r *rig) replies() string {
	return r.cached("replies.md", func(path string) {
		must(os.WriteFile(path, []byte(get(corpus.Load()).Writer(1).Reply(1<<20, corpus.English)), 0o600))
	})
}

// projects returns the folders that the profiles' chats are in. Those with an even index are repositories.
func (r *rig) projects() (dirs []string) {
	names := []string{"storefront", "notes", "billing", "scripts", "compiler", "papers", "gateway", "sketches", "mobile", "reports", "search", "drafts"}
	root := r.cached("projects", func(root string) {
		text, s := get(corpus.Load()).Writer(1), r.emptyStage()
		for i, name := range names {
			dir := filepath.Join(root, name)
			for range 200 {
				path := filepath.Join(dir, text.Path())
				must(os.MkdirAll(filepath.Dir(path), 0o700))
				must(os.WriteFile(path, []byte(text.Code(8000)), 0o600))
			}
			if i%2 == 0 {
				s.git(dir, "init", "--initial-branch=main", "--template=")
				s.git(dir, "add", "--all")
				s.git(dir, "-c", "user.name=Bench", "-c", "user.email=bench@example.invalid", "commit", "--message=Begin")
			}
		}
	})
	for _, name := range names {
		dirs = append(dirs, filepath.Join(root, name))
	}
	return dirs
}

func (s *stage) git(dir string, args ...string) {
	git := exec.CommandContext(s.ctx, "git", args...)
	git.Dir, git.Env, git.Stderr = dir, s.env, os.Stderr
	must(git.Run())
}

// built returns the folder of a profile in the cache.
func (r *rig) built(p plan) string {
	p = scaled(r, p, p.shrunk())
	return r.cached(p.name, func(path string) {
		s := r.emptyStage()
		s.writeSettings()
		if p.chats > 0 {
			s.fill(p)
		}
		s.runOnce()
		must(os.WriteFile(filepath.Join(s.profile, manifestName), get(json.Marshal(s.manifest)), 0o600))
		must(os.Rename(s.profile, path))
	})
}

func (s *stage) fill(p plan) {
	j := get(journal.Open(filepath.Join(s.profile, journal.FileName)))
	defer j.Close()
	s.manifest = writeChats(s.ctx, j, p, s.projects())
	s.awaitIndex()
}

// runOnce has a real host save the statuses, and kills the next one in the middle of some turns.
func (s *stage) runOnce() {
	host := s.serve()
	s.await("every status", func() bool {
		listed := get(s.client.List(s.ctx, false))
		if len(listed) != s.Listed {
			failf("%d chats are listed, not %d", len(listed), s.Listed)
		}
		return !slices.ContainsFunc(listed, func(c chat.Summary) bool { return c.Status == "" })
	})
	host.quit()
	s.cutTurns()
}

// cutTurns leaves the profile as a crash does, with a reply under way in each of the Cut chats.
func (s *stage) cutTurns() {
	if s.Cut == nil {
		return
	}
	host := s.serve()
	for _, id := range s.Cut {
		s.send(id, streamer.Prompt(streamer.Endless, 100))
		s.follow(id, isReplying)
	}
	s.sleep(3 * time.Second)
	host.end(syscall.SIGKILL)
	s.sleep(time.Second) // for the supervisors to end their agents
}

// awaitIndex waits until the search index has nothing left to do, which only the journal's tables tell.
func (s *stage) awaitIndex() {
	db := get(sql.Open("sqlite3", fmt.Sprintf("file:%s?mode=ro", filepath.Join(s.profile, journal.FileName))))
	defer db.Close()
	s.await("the index", func() (done bool) {
		s.sleep(200 * time.Millisecond)
		must(db.QueryRowContext(context.Background(), `SELECT NOT EXISTS (SELECT 1 FROM deleted UNION ALL SELECT 1 FROM scrap
			UNION ALL SELECT 1 FROM shards WHERE lost*4>held
			UNION ALL SELECT 1 FROM documents WHERE number>(SELECT coalesce(max(through), 0) FROM shards))`).Scan(&done))
		return done
	})
}
