package bench

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"syscall"

	"github.com/google/uuid"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/bench/streamer"
	"orca/internal/profile"
	"orca/internal/settings"
)

// stage is a scratch home with a copy of a profile. It goes when the row ends.
type stage struct {
	*rig
	manifest
	root, profile string
	// env is the whole environment for either program. Its PATH has only git.
	env []string
	// client reaches whichever program has the profile.
	client *api.Client
}

// stage copies a profile, which it builds first if the cache lacks it.
func (r *rig) stage(p plan) *stage {
	built := r.built(p)
	s := r.emptyStage()
	must(json.Unmarshal(get(os.ReadFile(filepath.Join(built, manifestName))), &s.manifest))
	copyFiles(built, s.profile)
	s.writeSettings()
	return s
}

func (r *rig) emptyStage() *stage {
	s := &stage{rig: r, root: get(os.MkdirTemp(r.scratch, ""))}
	r.cleanup(func() { _ = os.RemoveAll(s.root) })
	s.profile = s.folder("profile")
	s.client = api.NewClient(s.profile)
	r.cleanup(s.client.Close)
	bin, noBus := s.folder("bin"), "unix:path="+filepath.Join(s.root, "none")
	must(os.Symlink(get(exec.LookPath("git")), filepath.Join(bin, "git")))
	s.env = []string{
		"HOME=" + s.folder("home"), "PATH=" + bin, "LANG=en_US.UTF-8", "GIT_CONFIG_NOSYSTEM=1",
		profile.HeadlessVariable + "=" + s.profile, profile.DesktopVariable + "=" + s.profile,
		"DBUS_SESSION_BUS_ADDRESS=" + noBus, "DBUS_SYSTEM_BUS_ADDRESS=" + noBus,
	}
	return s
}

// folder makes a folder in the stage.
func (s *stage) folder(name string) string {
	dir := filepath.Join(s.root, name)
	must(os.MkdirAll(dir, 0o700))
	return dir
}

// copyFiles syncs what it writes, so that no measured sync pays for the copy.
func copyFiles(from, to string) {
	for _, entry := range get(os.ReadDir(from)) {
		if entry.Type().IsRegular() && entry.Name() != manifestName {
			source, target := get(os.Open(filepath.Join(from, entry.Name()))), get(os.Create(filepath.Join(to, entry.Name())))
			get(io.Copy(target, source))
			must(target.Sync())
			must(target.Close())
			must(source.Close())
		}
	}
}

// writeSettings makes this program the agent of every chat, and puts the machine's own agents out of reach.
func (s *stage) writeSettings() {
	type entry struct {
		Protocol string   `json:"protocol"`
		Command  []string `json:"command"`
	}
	agents := map[string]entry{}
	for name, protocol := range streamer.Protocols {
		agents[name] = entry{protocol, []string{get(os.Executable()), streamer.Argument, protocol, s.replies()}}
	}
	for _, agent := range get(settings.Load(s.root)).Agents {
		if !agent.Scripted {
			agents[agent.Name] = entry{agent.Protocol, []string{filepath.Join(s.root, "no-"+agent.Name)}}
		}
	}
	text := get(json.Marshal(map[string]map[string]entry{"agents": agents}))
	must(os.WriteFile(filepath.Join(s.profile, settings.FileName), text, 0o600))
}

// served is a running `orca serve`.
type served struct {
	cmd *exec.Cmd
	pid int
}

// serve returns once the host is ready.
func (s *stage) serve() served {
	cmd := exec.Command(s.program("orca"), "serve")
	cmd.Env, cmd.Dir, cmd.Stderr = s.env, s.root, os.Stderr
	stdout := get(cmd.StdoutPipe())
	must(cmd.Start())
	host := served{cmd, cmd.Process.Pid}
	s.cleanup(host.quit)
	get(bufio.NewReader(stdout).ReadString('\n'))
	return host
}

func (h served) quit() { h.end(syscall.SIGTERM) }

func (h served) end(signal os.Signal) {
	_ = h.cmd.Process.Signal(signal) // it may have ended
	_ = h.cmd.Wait()
}

// newChat makes a chat of the streamer's, in a plain folder.
func (s *stage) newChat() chat.ID {
	return get(s.client.Create(s.ctx, streamer.Name, s.folder("work"))).ID
}

// send returns once the message is durable. See [streamer.Prompt] for what to say.
func (s *stage) send(id chat.ID, text string) {
	must(s.client.Send(s.ctx, id, uuid.NewString(), chat.Content{Text: text}))
}

// follow reads a chat, as a window that shows it does, until the condition holds.
func (s *stage) follow(id chat.ID, until func(*chat.History) bool) {
	var history chat.History
	for watch := s.client.Watch(id, chat.Range{At: chat.End, Before: 60}); ; {
		if history.Apply(get(watch.Next(s.ctx))); until(&history) {
			return
		}
	}
}

func isIdle(h *chat.History) bool { return len(h.Open()) == 0 }

func isReplying(h *chat.History) bool {
	open := h.Open()
	return len(open) > 0 && open[len(open)-1].Kind == chat.KindReply
}
