package i18n

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"orca/chat"
	"orca/internal/commandname"
)

// Refusal words a refusal or a note: what went wrong and the step that helps.
// A reason that this build doesn't know gets the words of its code.
func (w *Words) Refusal(r *chat.Refusal) string {
	facts := r.Facts
	args := Args{
		"Agent":  cmp.Or(facts.Agent, w.Text("refusal.theAgent")),
		"Orca":   commandname.On(w.machine),
		"Host":   facts.Host,
		"Path":   facts.Path,
		"Name":   facts.Name,
		"Most":   strconv.Itoa(chat.MaxFollowUps),
		"Images": strconv.Itoa(chat.MaxImages),
		"Count":  strconv.Itoa(facts.Count),
		"Line":   strconv.Itoa(facts.Line),
		"Limit":  w.Size(int64(facts.Limit)),
	}
	for _, key := range []string{reasonKey(r), "code." + string(r.Code)} {
		if text := w.Fill(key, args); text != key {
			return text
		}
	}
	return w.Text("code.request_refused")
}

// reasonKey picks, for another machine or a mistake in the settings, the words that its facts can fill.
func reasonKey(r *chat.Refusal) string {
	if r.Facts.Host != "" {
		switch r.Reason {
		case chat.HostLost:
			return "link.lost"
		case chat.HostAbsent, chat.HostClosed:
			return "link.stopped"
		}
	}
	if r.Reason == chat.FolderMissing && r.Facts.Path == "" {
		return "import.noFolder"
	}
	if r.Reason == chat.SettingsInvalid {
		switch {
		case r.Facts.Limit > 0:
			return "refusal.settingsSize"
		case r.Facts.Line > 0 && r.Facts.Name != "":
			return "refusal.settingsValue"
		case r.Facts.Line > 0:
			return "refusal.settingsLine"
		}
	}
	return "reason." + string(r.Reason)
}

// Explain returns a refusal's words, and then its [Words.Particulars].
func (w *Words) Explain(r *chat.Refusal) []string {
	return append([]string{w.Refusal(r)}, w.Particulars(r)...)
}

// Particulars returns the lines that go beneath a refusal's words: what did
// not happen, which attempt this is, when a limit resets, what was expected, the command that
// helps, where Orca looked, and what the agent or the system said.
func (w *Words) Particulars(r *chat.Refusal) []string {
	var lines []string
	switch r.Facts.Undone {
	case chat.Answering:
		lines = append(lines, w.Text("refusal.notAnswered"))
	case chat.Changing:
		lines = append(lines, w.Text("refusal.notChanged"))
	case chat.Rewinding:
		lines = append(lines, w.Text("refusal.notRewound"))
	case chat.StoppingTask:
		lines = append(lines, w.Text("refusal.notStopped"))
	case chat.Deleting:
		lines = append(lines, w.Text("refusal.notDeleted"))
	}
	attempt := Args{"Attempt": strconv.Itoa(r.Facts.Attempt), "Attempts": strconv.Itoa(r.Facts.Attempts)}
	if r.Facts.Attempts > 0 {
		lines = append(lines, w.Fill("refusal.attemptOf", attempt))
	} else if r.Facts.Attempt > 0 {
		lines = append(lines, w.Fill("refusal.attempt", attempt))
	}
	if !r.Facts.Until.IsZero() {
		lines = append(lines, w.Fill("refusal.resets", Args{"Time": w.Moment(r.Facts.Until)}))
	}
	if r.Facts.Expected != "" {
		lines = append(lines, w.Fill("refusal.expected", Args{"Shape": r.Facts.Expected}))
	}
	aboutSSH := r.Reason == chat.HostKeyUnknown || r.Reason == chat.HostDenied // which runs here
	if r.Facts.Command != "" && w.machine != "" && !aboutSSH {
		lines = append(lines, w.Fill("reach.run", Args{"Host": w.machine, "Command": r.Facts.Command}))
	} else if r.Facts.Command != "" {
		lines = append(lines, w.Fill("refusal.run", Args{"Command": r.Facts.Command}))
	}
	if len(r.Facts.Looked) > 0 {
		lines = append(lines, w.Fill("refusal.looked", Args{"Folders": folders(r.Facts.Looked, r.Facts.Home)}))
	}
	if r.Facts.Detail != "" {
		lines = append(lines, r.Facts.Detail)
	}
	return lines
}

// folders lists paths of any system, with "~" for the home folder that most of them share.
func folders(paths []string, home string) string {
	home = strings.TrimRight(home, `/\`)
	short := make([]string, len(paths))
	for i, path := range paths {
		if rest, inside := strings.CutPrefix(path, home); inside && home != "" && strings.IndexAny(rest, `/\`) == 0 {
			path = "~" + rest
		}
		short[i] = path
	}
	return strings.Join(short, ", ")
}

// Verdict words how a turn ended: "Worked for 41s".
func (w *Words) Verdict(verdict chat.Verdict, took time.Duration) string {
	args := Args{"Took": w.Duration(took)}
	switch verdict {
	case chat.Completed:
		return w.Fill("verdict.completed", args)
	case chat.Failed:
		return w.Fill("verdict.failed", args)
	case chat.Stopped:
		return w.Fill("verdict.stopped", args)
	case chat.Interrupted:
		return w.Fill("verdict.interrupted", args)
	default:
		return w.Text("verdict.unconfirmed")
	}
}
