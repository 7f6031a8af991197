// Package quote makes what an agent said fit to store and to show.
package quote

import (
	"bytes"
	"encoding/json"
	"strings"

	"github.com/charmbracelet/x/ansi"
)

// Detail returns the start of a text, without a terminal's codes, for a refusal's facts.
func Detail(text string) string {
	const longest = 2 << 10
	return strings.TrimSpace(ansi.Strip(clipped(text, longest)))
}

// FirstLine returns the start of a text's first line, for a name or a step.
func FirstLine(text string) string {
	const longest = 200
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return clipped(line, longest)
}

func clipped(text string, longest int) string {
	if len(text) > longest {
		text = text[:longest] + "…"
	}
	return strings.ToValidUTF8(text, "")
}

// JSON returns a value indented, or as it is where that would cost too much.
func JSON(value []byte) string {
	// Indenting costs the square of the depth, which this keeps small.
	const maxContainers = 1000
	var text bytes.Buffer
	if bytes.Count(value, []byte("{"))+bytes.Count(value, []byte("[")) > maxContainers || json.Indent(&text, value, "", "  ") != nil {
		return string(value)
	}
	return text.String()
}
