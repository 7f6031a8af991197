package i18n

import (
	"cmp"
	"strconv"
	"strings"
	"time"

	"orca/chat"
)

// Refusal words a refusal or a note: what went wrong and the step that helps.
// A reason that this build doesn't know gets the words of its code.
func (w *Words) Refusal(r *chat.Refusal) string {
	facts := r.Facts
	args := Args{
		"Agent":    cmp.Or(facts.Agent, w.Text("refusal.theAgent")),
		"Path":     facts.Path,
		"Name":     facts.Name,
		"Line":     strconv.Itoa(facts.Line),
		"Attempt":  strconv.Itoa(facts.Attempt),
		"Attempts": strconv.Itoa(facts.Attempts),
		"Limit":    strconv.Itoa(facts.Limit >> 20),
	}
	for _, key := range []string{"reason." + string(r.Reason), "code." + string(r.Code)} {
		if text := w.Fill(key, args); text != key {
			return text
		}
	}
	return w.Text("code.request_refused")
}

// Particulars returns the lines that go beneath a refusal's words: when a
// limit resets, the command that helps, where Orca looked, and what the agent
// or the system said.
func (w *Words) Particulars(r *chat.Refusal) []string {
	var lines []string
	if !r.Facts.Until.IsZero() {
		lines = append(lines, w.Fill("refusal.resets", Args{"Time": w.moment(r.Facts.Until)}))
	}
	if r.Facts.Command != "" {
		lines = append(lines, w.Fill("refusal.run", Args{"Command": r.Facts.Command}))
	}
	if len(r.Facts.Looked) > 0 {
		lines = append(lines, w.Fill("refusal.looked", Args{"Folders": strings.Join(r.Facts.Looked, ", ")}))
	}
	if r.Facts.Detail != "" {
		lines = append(lines, r.Facts.Detail)
	}
	return lines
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
