// Package sshd gives tests a real OpenSSH server on loopback, with a scratch
// profile behind it, and an ssh that reaches it. Both have keys, config and
// known hosts of their own, and read none of the machine's.
package sshd

import (
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/shirou/gopsutil/v3/process"

	"orca/internal/testrig/headless"
	"orca/internal/testrig/realagent"
)

// Name is the alias under which the rig's ssh knows the server.
const Name = "farbox"

const (
	serverProgram = "/usr/sbin/sshd"
	clientProgram = "/usr/bin/ssh"
	keyProgram    = "/usr/bin/ssh-keygen"
)

// Server is another machine. The tests' TestMain must be [headless.Main].
type Server struct {
	// Far is its profile, which has no host yet. A session starts in Far.Root,
	// which is its HOME, and first runs the file .login there, if there is one.
	Far *headless.Orca
	// FarBin is all of a session's PATH. It has orca-cli.
	FarBin string
	// Bin has the ssh to put first on a client's PATH.
	Bin string
	// Config, KnownHosts and AuthorizedKeys are files that a test may change.
	Config, KnownHosts, AuthorizedKeys string

	*relay
	t   testing.TB
	dir string
}

// New starts a server. It skips the test under -short, and where OpenSSH is missing.
func New(t testing.TB) *Server {
	t.Helper()
	if testing.Short() || runtime.GOOS == "windows" {
		t.Skip("runs a real sshd")
	}
	for _, program := range []string{serverProgram, clientProgram, keyProgram} {
		if _, err := os.Stat(program); err != nil {
			realagent.Missing(t, program+" is not installed")
		}
	}
	s := &Server{t: t, dir: t.TempDir(), Far: headless.New(t)}
	s.Bin, s.FarBin = s.path("bin"), s.path("far-bin")
	s.Config, s.KnownHosts, s.AuthorizedKeys = s.path("ssh_config"), s.path("known_hosts"), s.path("authorized_keys")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	s.must(err)
	s.setUpServer()
	s.setUpClient(listener.Addr().(*net.TCPAddr).Port)
	s.relay = startRelay(listener, serverProgram, "-i", "-f", s.path("sshd_config"), "-E", s.path("sshd.log"))
	t.Cleanup(func() {
		s.close()
		s.StopHost()
		if log, _ := os.ReadFile(s.path("sshd.log")); t.Failed() {
			t.Logf("sshd:\n%s", log)
		}
	})
	return s
}

func (s *Server) setUpServer() {
	if os.Geteuid() == 0 && runtime.GOOS == "linux" {
		s.must(os.MkdirAll("/run/sshd", 0o755)) // root's sshd confines itself to this empty folder
	}
	s.must(os.Mkdir(s.FarBin, 0o700))
	s.must(os.Symlink(headless.Program(), filepath.Join(s.FarBin, "orca-cli")))
	for _, name := range []string{"sh", "grep", "git"} {
		path, err := exec.LookPath(name)
		s.must(err)
		s.must(os.Symlink(path, filepath.Join(s.FarBin, name)))
	}
	environment := append(headless.Environment(s.Far.Root), "PATH="+s.FarBin)
	for i, entry := range environment {
		environment[i] = quoted(entry)
	}
	session := "cd " + quoted(s.Far.Root) + "\nexec /usr/bin/env -i " + strings.Join(environment, " ")
	s.write("session", session+` /bin/sh -c '[ ! -f .login ] || . ./.login; eval "$0"' "$SSH_ORIGINAL_COMMAND"`)
	s.write("known_hosts", Name+" "+s.NewKey("host_key"))
	s.write("sshd_config", fmt.Sprintf(`HostKey %q
AuthorizedKeysFile %q
StrictModes no
UsePAM no
PasswordAuthentication no
KbdInteractiveAuthentication no
PermitUserRC no
DisableForwarding yes
KexAlgorithms curve25519-sha256
SetEnv %q
ForceCommand exec /bin/sh %s`, s.path("host_key"), s.AuthorizedKeys, "HOME="+s.Far.Root, quoted(s.path("session"))))
}

func (s *Server) setUpClient(port int) {
	s.write("authorized_keys", s.NewKey("user_key"))
	s.write("ssh_config", fmt.Sprintf(`HostName 127.0.0.1
Port %d
HostKeyAlias %s
IdentityFile %q
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile %q
GlobalKnownHostsFile /dev/null`, port, Name, s.path("user_key"), s.KnownHosts))
	s.must(os.Mkdir(s.Bin, 0o700))
	s.write("bin/ssh", fmt.Sprintf("#!/bin/sh\necho $$ >>%s\nexec %s -F %s \"$@\"", quoted(s.path("clients")), clientProgram, quoted(s.Config)))
}

// NewKey makes a key pair, and returns the public half.
func (s *Server) NewKey(name string) string {
	s.t.Helper()
	keygen := exec.Command(keyProgram, "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", s.path(name))
	keygen.Env = []string{}
	s.must(keygen.Run())
	public, err := os.ReadFile(s.path(name + ".pub"))
	s.must(err)
	return string(public)
}

// Clients returns the process id of every ssh that has been run, and of those that still run.
func (s *Server) Clients() (all, alive []int) {
	text, _ := os.ReadFile(s.path("clients")) // there is none before the first
	for field := range strings.FieldsSeq(string(text)) {
		pid, err := strconv.Atoi(field)
		s.must(err)
		all = append(all, pid)
		if args, _ := (&process.Process{Pid: int32(pid)}).CmdlineSlice(); slices.Contains(args, s.Config) {
			alive = append(alive, pid)
		}
	}
	return all, alive
}

// StopHost ends, as its user would, the host that a connection has started.
func (s *Server) StopHost() {
	s.t.Helper()
	s.Far.Await("the host to stop", func() bool {
		pids, err := process.Pids()
		s.must(err)
		for _, pid := range pids {
			p := process.Process{Pid: pid}
			if dir, _ := p.Cwd(); dir != s.Far.Root {
				continue
			}
			if line, _ := p.Cmdline(); strings.HasSuffix(line, " serve --json") {
				_ = p.Terminate() // it may just have exited
				return false
			}
		}
		return true
	})
}

func (s *Server) path(name string) string { return filepath.Join(s.dir, name) }

func (s *Server) write(name, text string) {
	s.must(os.WriteFile(s.path(name), []byte(text+"\n"), 0o700))
}

func (s *Server) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}

func quoted(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
