package remote

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/settings"
	"orca/internal/testrig/headless"
	"orca/internal/testrig/sshd"
)

// configured returns a client whose settings give the host a command.
func configured(t *testing.T, environment []string, command ...string) *Host {
	if testing.Short() {
		t.Skip("starts processes")
	}
	profile := t.TempDir()
	words, err := json.Marshal(command)
	must(t, err)
	write(t, filepath.Join(profile, settings.FileName), `{"hosts": {"`+sshd.Name+`": {"command": `+string(words)+`}}}`)
	return open(t, sshd.Name, profile, environment...)
}

func TestConfiguredCommandTakesThePlaceOfSSH(t *testing.T) {
	far := headless.New(t)
	host := configured(t, append(headless.Environment(far.Root), "PATH="), headless.Program(), "dial-stdio")
	far.Serve()
	must(t, version(t.Context(), host))
}

func TestHostThatCannotStartSaysWhy(t *testing.T) {
	root := t.TempDir()
	must(t, os.Symlink(filepath.Join(root, "unplugged", "disk"), filepath.Join(root, "profile")))
	err := version(t.Context(), configured(t, headless.Environment(root), headless.Program(), "dial-stdio"))
	if got := chat.RefusalOf(err); got == nil || got.Reason != chat.ProfileUnusable {
		t.Errorf("got %v", err)
	}
}

func TestEndlessNoiseIsRefused(t *testing.T) {
	wantRefusal(t, version(t.Context(), configured(t, []string{"PATH=/usr/bin:/bin"}, "yes")), chat.HostUnreachable, "too much output")
}

func TestPlainHTTPGoesThroughDialStdio(t *testing.T) {
	if testing.Short() {
		t.Skip("starts processes")
	}
	far := headless.New(t)
	far.Serve()
	dial := exec.CommandContext(t.Context(), headless.Program(), "dial-stdio")
	dial.Env, dial.Stdin = headless.Environment(far.Root), strings.NewReader("POST /v1/version HTTP/1.1\r\nHost: orca\r\n\r\n")
	if answer, err := dial.Output(); err != nil || !strings.HasPrefix(string(answer), "HTTP/1.1 200 OK") {
		t.Errorf("got %q, %v", answer, err)
	}
}
