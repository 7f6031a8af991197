package remote

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/locate"
	"orca/internal/testrig/actor"
	"orca/internal/testrig/headless"
	"orca/internal/testrig/sshd"
)

func TestMain(m *testing.M) { os.Exit(headless.Main(m)) }

// rig is another machine, and a client of it that has not connected yet.
type rig struct {
	*testing.T
	*sshd.Server
	ctx  context.Context
	host *Host
}

func newRig(t *testing.T) *rig {
	ctx, cancel := context.WithTimeout(t.Context(), headless.Patience)
	t.Cleanup(cancel)
	r := &rig{T: t, Server: sshd.New(t), ctx: ctx}
	r.host = open(t, sshd.Name, "", "PATH="+r.Bin)
	return r
}

func open(t *testing.T, name, profile string, environment ...string) *Host {
	t.Helper()
	host, err := Open(name, Options{Profile: profile, Environment: func(context.Context) locate.Environment { return locate.Of(environment) }})
	must(t, err)
	t.Cleanup(host.Close)
	return host
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(path), 0o700))
	must(t, os.WriteFile(path, []byte(text), 0o700))
}

func version(ctx context.Context, host *Host) error {
	_, err := host.Version(ctx)
	return err
}

func wantRefusal(t *testing.T, err error, reason chat.Reason, detail string) {
	t.Helper()
	got := chat.RefusalOf(err)
	if got == nil || got.Reason != reason || got.Facts.Host != sshd.Name || !strings.Contains(got.Facts.Detail, detail) {
		t.Fatalf("got %#v, want %s of %s with %q", got, reason, sshd.Name, detail)
	}
}

// settled is the outcome of a call that was not already on its way down a lost link.
func (r *rig) settled() (err error) {
	r.Far.Await("the loss to be noticed", func() bool {
		err = version(r.ctx, r.host)
		return !api.InDoubt(err) && (err == nil || chat.RefusalOf(err).Reason != chat.HostClosed)
	})
	return err
}

func TestOneSSHCarriesEveryRequestAndEndsWithItsClient(t *testing.T) {
	r := newRig(t)
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() {
			if _, err := r.host.Create(r.ctx, actor.Name, r.Far.Root); err != nil {
				t.Error(err)
			}
		})
	}
	calls.Wait()
	r.host.Close()
	if all, alive := r.Clients(); len(all) != 1 || alive != nil {
		t.Errorf("ran ssh as %v, of which %v still run", all, alive)
	}
	wantRefusal(t, version(r.ctx, r.host), chat.HostUnreachable, "")
	r.Cut()
	if chats, err := r.Far.Client.List(r.ctx, false); len(chats) != 8 {
		t.Errorf("the host that outlives the session has %d chats: %v", len(chats), err)
	}
}

func TestHostThatWasStoppedStaysStoppedUntilTheUserAsks(t *testing.T) {
	r := newRig(t)
	must(t, version(r.ctx, r.host))
	r.StopHost()
	wantRefusal(t, r.settled(), chat.HostAbsent, "")
	r.host.AllowStart()
	must(t, version(r.ctx, r.host))
}

func TestRequestInDoubtIsToldFromOneThatReachedNobody(t *testing.T) {
	r := newRig(t)
	record, err := r.host.Create(r.ctx, actor.Name, r.Far.Root)
	must(t, err)
	r.Deafen()
	renamed := make(chan error)
	go func() { renamed <- r.host.Rename(r.ctx, record.ID, "carried out") }()
	r.Far.Await("the new name", func() bool {
		chats, _ := r.Far.Client.List(r.ctx, false)
		return len(chats) == 1 && chats[0].Name == "carried out"
	})
	r.Down()
	wantRefusal(t, <-renamed, chat.HostLost, "127.0.0.1")
	wantRefusal(t, r.settled(), chat.HostUnreachable, "Connection")
	r.Up()
	must(t, version(r.ctx, r.host))
}

func TestLoginNoiseAndAConfigForShellsDoNoHarm(t *testing.T) {
	r := newRig(t)
	write(t, filepath.Join(r.Far.Root, ".login"), `echo Welcome; printf '%100000s\033[1mno newline' ''; echo warning >&2`)
	config, err := os.ReadFile(r.Config)
	must(t, err)
	write(t, r.Config, string(config)+"RequestTTY force\nRemoteCommand tmux attach\nPermitLocalCommand yes\nLocalCommand echo hello\n")
	for _, name := range []string{sshd.Name, "ssh://" + sshd.Name, "::1"} { // the config leads them all to the rig
		must(t, version(r.ctx, open(t, name, "", "PATH="+r.Bin)))
	}
}

func TestFailureToSignInNamesItsCause(t *testing.T) {
	r := newRig(t)
	stranger := r.NewKey("stranger")
	write(t, r.AuthorizedKeys, stranger)
	wantRefusal(t, version(r.ctx, r.host), chat.HostDenied, "Permission denied (publickey)")
	write(t, r.KnownHosts, sshd.Name+" "+stranger)
	wantRefusal(t, version(r.ctx, r.host), chat.HostKeyChanged, "IDENTIFICATION HAS CHANGED")
	write(t, r.KnownHosts, "")
	wantRefusal(t, version(r.ctx, r.host), chat.HostKeyUnknown, "Host key verification failed.")
	if known, _ := os.ReadFile(r.KnownHosts); len(known) > 0 {
		t.Errorf("the key was accepted: %s", known)
	}
}

func TestOrcaIsFoundByItsOtherNameAndTheScreenReaderNeverRuns(t *testing.T) {
	r := newRig(t)
	spoke := filepath.Join(r.Far.Root, "spoke")
	must(t, os.Remove(filepath.Join(r.FarBin, "orca-cli")))
	write(t, filepath.Join(r.FarBin, "orca"), "#!/bin/sh\n: >spoke\n")
	installed := filepath.Join(r.Far.Root, "go", "bin", "orca")
	must(t, os.MkdirAll(filepath.Dir(installed), 0o700))
	must(t, os.Symlink(headless.Program(), installed))
	must(t, version(r.ctx, r.host))
	if _, err := os.Stat(spoke); err == nil {
		t.Error("another program named orca was run")
	}
}

func TestMachineWithoutOrcaSaysSo(t *testing.T) {
	for _, system := range []string{"/usr/local/bin/orca*", "/opt/homebrew/bin/orca*", "/Applications/Orca.app"} {
		if found, _ := filepath.Glob(system); found != nil {
			t.Skip("the far side would find", found)
		}
	}
	r := newRig(t)
	must(t, os.Remove(filepath.Join(r.FarBin, "orca-cli")))
	write(t, filepath.Join(r.Far.Root, ".login"), `printf '\033]0;title\007\033[31mred\033[0m\r\n' >&2`)
	wantRefusal(t, version(r.ctx, r.host), chat.OrcaMissing, "red\norca-cli: command not found")
}

func TestMachineWithNoShGetsThePlainCommand(t *testing.T) {
	r := newRig(t)
	must(t, os.Remove(filepath.Join(r.FarBin, "sh")))
	write(t, filepath.Join(r.FarBin, "sh"), "#!/bin/sh\necho \"'sh' is not recognized\" >&2; exit 1\n") // as cmd.exe has it
	must(t, version(r.ctx, r.host))
}

func TestMissingSSHSaysWhereItLooked(t *testing.T) {
	empty := t.TempDir()
	err := version(t.Context(), open(t, sshd.Name, "", "PATH="+empty))
	wantRefusal(t, err, chat.DialerMissing, "")
	if facts := chat.RefusalOf(err).Facts; facts.Name != "ssh" || len(facts.Looked) != 1 || facts.Looked[0] != empty {
		t.Errorf("got %+v", facts)
	}
}
