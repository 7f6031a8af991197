package app

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/host"
	"orca/internal/api"
	"orca/internal/profile"
	"orca/internal/remote"
)

// wireArgument has the test binary stand in for ssh.
const wireArgument = "--wire"

func joinWire(address string) int {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return 255
	}
	go func() {
		_, _ = io.Copy(conn, os.Stdin)
		conn.Close()
	}()
	_, _ = io.Copy(os.Stdout, conn)
	return 0
}

// served is a host that no window owns.
type served struct {
	*owner
	r   *rig
	dir string
}

func (r *rig) serve(dir string) *served {
	s := &served{r: r, dir: dir}
	s.start()
	r.t.Cleanup(s.stop)
	return s
}

func (s *served) start() {
	s.r.t.Setenv(profile.HeadlessVariable, s.dir)
	lock, err := profile.Acquire(profile.HeadlessVariable)
	s.r.must(err)
	s.owner = &owner{Host: host.Open(s.dir), lock: lock}
	s.server, err = api.Serve(s.dir, s.Host, api.Options{})
	s.r.must(err)
}

func (s *served) stop() {
	if s.owner != nil {
		s.r.must(s.close())
		s.r.must(s.lock.Release())
		s.owner = nil
	}
}

func (s *served) newChat(name string) chat.ID {
	record, err := s.Create(s.r.t.Context(), "demo", s.r.project)
	s.r.must(err)
	s.r.must(s.Rename(s.r.t.Context(), record.ID, name))
	return record.ID
}

// got returns the texts of a chat's messages, and then of its follow-ups.
func (s *served) got(id chat.ID) (texts []string) {
	update, err := s.Watch(id, chat.Range{At: chat.End, Before: 100}).Next(s.r.t.Context())
	s.r.must(err)
	for _, item := range update.Page.Items {
		if item.Kind == chat.KindMessage {
			texts = append(texts, item.Text)
		}
	}
	if update.Queue != nil {
		for _, followUp := range update.Queue.FollowUps {
			texts = append(texts, followUp.Text)
		}
	}
	return texts
}

func (s *served) draft(id chat.ID) string {
	draft, err := s.Draft(s.r.t.Context(), id)
	s.r.must(err)
	return draft.Text
}

// far is the host of the machine "box", and the network that leads there.
type far struct {
	*served
	// entry is what the settings say of it.
	entry string

	mu    sync.Mutex
	wires []*wire
	down  bool
	trap  trap
}

// trap springs on the next request that holds its mark. All that follows is lost, and the request too unless it passes.
type trap struct {
	mark   string
	passes bool
	sprung chan struct{}
}

type wire struct {
	net.Conn
	far         *far
	dead, ended atomic.Bool
}

func (r *rig) newFar() *far {
	f := &far{served: r.serve(r.t.TempDir())}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	r.must(err)
	self, err := os.Executable()
	r.must(err)
	command, err := json.Marshal([]string{self, wireArgument, listener.Addr().String()})
	r.must(err)
	f.entry = `"hosts": {"box": {"command": ` + string(command) + `}},`
	r.settings(f.entry)
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			go f.carry(&wire{Conn: conn, far: f})
		}
	}()
	r.t.Cleanup(func() {
		listener.Close()
		f.cut()
	})
	return f
}

func (f *far) carry(w *wire) {
	defer w.ended.Store(true)
	defer w.Close()
	f.mu.Lock()
	down := f.down
	f.wires = append(f.wires, w)
	f.mu.Unlock()
	if !down {
		_ = remote.Bridge(f.r.t.Context(), f.dir, w, w)
	}
}

func (w *wire) Read(p []byte) (int, error) {
	for {
		n, err := w.Conn.Read(p)
		if err != nil || !w.dead.Load() && w.lets(p[:n]) {
			return n, err
		}
	}
}

func (w *wire) lets(request []byte) bool {
	w.far.mu.Lock()
	defer w.far.mu.Unlock()
	trap := w.far.trap
	if trap.mark == "" || !bytes.Contains(request, []byte(trap.mark)) {
		return true
	}
	w.far.trap.mark = ""
	w.dead.Store(true)
	close(trap.sprung)
	return trap.passes
}

func (w *wire) Write(p []byte) (int, error) {
	if w.dead.Load() {
		return len(p), nil
	}
	return w.Conn.Write(p)
}

// silenceAt does something, and returns once the link has gone silent at a request that holds the mark.
func (f *far) silenceAt(mark string, passes bool, act func()) {
	f.r.t.Helper()
	sprung := make(chan struct{})
	f.mu.Lock()
	f.trap = trap{mark, passes, sprung}
	f.mu.Unlock()
	act()
	select {
	case <-sprung:
	case <-time.After(patience):
		f.r.t.Fatalf("no request held %s", mark)
	}
}

// cut breaks the link, and turns new ones away until mend.
func (f *far) cut() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.down = true
	for _, w := range f.wires {
		w.Close()
	}
}

func (f *far) mend() {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.down = false
}

func (f *far) connected() bool {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.ContainsFunc(f.wires, func(w *wire) bool { return !w.ended.Load() })
}

// openBox launches the window of that machine alone, on its only chat.
func (r *rig) openBox(id chat.ID, label string) {
	r.t.Helper()
	folder := folderOf(r.profile, "box")
	r.must(os.MkdirAll(folder, 0o700))
	r.write(filepath.Join(folder, windowFile), `{"chat": "`+string(id)+`"}`)
	r.launchWith(Launch{Host: "box"}, label)
	r.await("the composer", func() bool { return r.draft() != "(no composer)" })
}

// transcript is the text of the open history.
func (r *rig) transcript() string {
	type reader interface {
		SelectAll()
		SelectedText() string
	}
	found, is := r.find(func(o fyne.CanvasObject) bool { _, is := o.(reader); return is }).(reader)
	if !is {
		return ""
	}
	found.SelectAll()
	return found.SelectedText()
}

func (r *rig) awaitInTranscript(text string) {
	r.t.Helper()
	r.await(text, func() bool { return strings.Contains(r.transcript(), text) })
}

// titles are those of the windows on show.
func (r *rig) titles() (titles []string) {
	for _, w := range r.toolkit.windows {
		if w.onShow {
			titles = append(titles, w.Title())
		}
	}
	return titles
}

func (r *rig) awaitTitles(want ...string) {
	r.t.Helper()
	r.await("the windows "+filepath.Join(want...), func() bool { return slices.Equal(r.titles(), want) })
}

// eventually waits for what needs no window.
func (r *rig) eventually(what string, met func() bool) {
	r.t.Helper()
	for began := time.Now(); !met(); time.Sleep(10 * time.Millisecond) {
		if time.Since(began) > patience {
			r.t.Fatalf("still waiting for %s", what)
		}
	}
}
