package remote

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"orca/chat"
)

// connectLimit is for all from starting ssh to a running host's greeting.
const connectLimit = 45 * time.Second

const (
	plainOrca = "orca-cli dial-stdio"
	// findOrca is one line with no backslash or "!", which any Unix login shell
	// passes on to sh unchanged. Other programs are named orca too, such as
	// GNOME's screen reader, so one runs only if its file names the command.
	findOrca = `sh -c 'command -v orca-cli >/dev/null && exec ` + plainOrca + `; ` +
		`for d in "$HOME/.local/bin" "$HOME/bin" /usr/local/bin /opt/homebrew/bin; do test -x "$d/orca-cli" && exec "$d/orca-cli" dial-stdio; done; ` +
		`for p in "$(command -v orca)" "${GOBIN:-${GOPATH:-$HOME/go}/bin}/orca" "$HOME/.local/bin/orca" "$HOME/bin/orca" /usr/local/bin/orca /opt/homebrew/bin/orca ` +
		`/Applications/Orca.app/Contents/MacOS/orca; ` +
		`do LC_ALL=C grep -qs dial-stdio "$p" && exec "$p" dial-stdio; done; ` +
		`echo "orca-cli: command not found" >&2; exit 127'`
)

// The exit statuses that tell where a connection failed.
const (
	exitNoCommand = 127
	exitOfSSH     = 255
	// exitOfWindows is what cmd.exe and PowerShell give for a command that isn't there.
	exitOfWindows = 1
)

// sshCommand overrides what in the user's config is meant for a login, and
// nothing that decides whom to trust.
func sshCommand(name, remote string, prompt bool) []string {
	command := []string{
		"ssh", "-T", "-x", "-o", "RemoteCommand=none", "-o", "PermitLocalCommand=no", "-o", "ClearAllForwardings=yes",
		"-o", "ControlMaster=no", // it uses a master that is there, and leaves none behind
		"-o", "ConnectTimeout=15", "-o", "ServerAliveInterval=15",
	}
	if !prompt {
		command = append(command, "-o", "BatchMode=yes")
	}
	return append(command, "--", name, remote)
}

// lackedShell tells Windows from an Orca that has refused, which exits with the same status.
func (s *stream) lackedShell(err error) bool {
	return s != nil && s.status == exitOfWindows && chat.RefusalOf(err).Reason == chat.HostUnreachable
}

// diagnose says why a stream, now closed, gave no greeting. OpenSSH is not
// translated, so its words can be matched.
func (s *stream) diagnose(name string, err error) error {
	if refusal, fromOrca := errors.AsType[*chat.Refusal](err); fromOrca {
		return refusal
	}
	said := s.stderr.String()
	facts := chat.Facts{Detail: cmp.Or(said, err.Error())}
	sshSaid := func(words string) bool { return s.status == exitOfSSH && strings.Contains(said, words) }
	reason := chat.HostUnreachable
	switch {
	case sshSaid("REMOTE HOST IDENTIFICATION HAS CHANGED"), sshSaid("REVOKED HOST KEY"):
		reason = chat.HostKeyChanged
	case sshSaid("Host key verification failed"):
		reason, facts.Command = chat.HostKeyUnknown, "ssh "+name
	case sshSaid("Permission denied ("), sshSaid("Too many authentication failures"):
		reason, facts.Command = chat.HostDenied, "ssh "+name
	case s.status == exitNoCommand, s.status == exitOfWindows && strings.Contains(said, "'orca-cli'"):
		reason = chat.OrcaMissing
	}
	return chat.Refuse(reason, facts)
}
