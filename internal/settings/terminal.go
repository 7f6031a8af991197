package settings

import (
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
)

// InAccount returns a terminal's command, such as the one that signs in, so
// that it runs this agent's copy of the program, on this agent's account.
func (a Agent) InAccount(command string) string {
	if command == "" {
		return ""
	}
	if word, rest, _ := strings.Cut(command, " "); len(a.Command) > 0 &&
		word == strings.TrimSuffix(filepath.Base(a.Command[0]), filepath.Ext(a.Command[0])) {
		command = strings.TrimSpace(a.program() + " " + rest)
	}
	return a.accountPrefix() + command
}

// InTerminal returns the command that runs the agent's program on its account.
func (a Agent) InTerminal() string {
	if len(a.Command) == 0 {
		return ""
	}
	return a.accountPrefix() + a.program()
}

func (a Agent) accountPrefix() string {
	switch variable, folder := a.Account(); {
	case variable == "":
		return ""
	case runtime.GOOS == "windows":
		return "$env:" + variable + "=" + quoted(folder) + "; "
	default:
		return variable + "=" + quoted(folder) + " "
	}
}

var plainWord = regexp.MustCompile(`^(~/)?[\w./-]+$`)

func (a Agent) program() string {
	switch path := a.Command[0]; {
	case plainWord.MatchString(path):
		return path
	case runtime.GOOS == "windows":
		return "& " + quoted(path)
	case strings.HasPrefix(path, "~/"):
		return "~/" + quoted(path[len("~/"):])
	default:
		return quoted(path)
	}
}

// quoted is for PowerShell on Windows, and a POSIX shell elsewhere.
func quoted(text string) string {
	if runtime.GOOS == "windows" {
		return powerShellQuoted(text)
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}

// powerShellQuote matches all that PowerShell takes for a single quote.
var powerShellQuote = regexp.MustCompile(`['‘’‚‛]`)

func powerShellQuoted(text string) string {
	return "'" + powerShellQuote.ReplaceAllString(text, "$0$0") + "'"
}
