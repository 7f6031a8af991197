package i18n

import (
	"cmp"
	"strconv"
	"strings"

	"orca/chat"
)

// Importing words how far a running import has got: "Importing chat 3 of 12… 40%".
func (w *Words) Importing(state chat.Import) string {
	args := Args{
		"Number": strconv.Itoa(min(state.Handled+1, state.Found)), "Found": strconv.Itoa(state.Found),
		"Percent": strconv.Itoa(int(state.Progress * 100)),
	}
	switch state.Found {
	case 0:
		return w.Text("import.reading")
	case 1:
		return w.Fill("import.progressOne", args)
	default:
		return w.Fill("import.progress", args)
	}
}

// ImportTally counts what an import did, one kind of outcome on a line.
func (w *Words) ImportTally(result chat.Import) (lines []string) {
	counts, homeless := map[chat.Outcome]int{}, 0
	for _, one := range result.Chats {
		if counts[one.Outcome]++; one.NeedsFolder {
			homeless++
		}
	}
	if n := counts[chat.Copied]; n > 0 {
		lines = append(lines, w.Count("import.imported", n))
	}
	if n := counts[chat.Present] + counts[chat.Changed]; n > 0 {
		lines = append(lines, w.Count("import.present", n))
	}
	if n := counts[chat.Skipped]; n > 0 {
		lines = append(lines, w.Count("import.skipped", n))
	}
	if homeless > 0 {
		lines = append(lines, w.Count("import.homeless", homeless))
	}
	if lines == nil && result.State == chat.Done {
		return []string{w.Text("import.empty")}
	}
	return lines
}

// ImportRemarks says why a conversation was skipped, or what of it is missing. It
// has no lines for one that came whole.
func (w *Words) ImportRemarks(one chat.Imported) (name string, lines []string) {
	explain := func(cause *chat.Refusal) {
		line := w.Refusal(cause)
		if particulars := w.Particulars(cause); len(particulars) > 0 {
			line = Paragraph([]string{line, "(" + strings.Join(particulars, "; ") + ")"})
		}
		lines = append(lines, line)
	}
	if one.Cause != nil {
		explain(one.Cause)
	}
	if one.Outcome == chat.Changed {
		explain(chat.Refuse(chat.ImportChanged, chat.Facts{}))
	}
	if one.Unreadable > 0 {
		lines = append(lines, w.Count("import.unreadable", one.Unreadable))
	}
	for _, note := range one.Notes {
		explain(note)
	}
	return cmp.Or(one.Name, one.Key), lines
}
