package demo

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"orca/i18n"
)

const (
	tableRows    = 5
	largestFiles = 3
)

// describe words a survey in Markdown. Every block ends with a blank line.
func describe(found survey, words *i18n.Words) string {
	var out strings.Builder
	fmt.Fprintf(&out, "## %s\n\n", words.Fill("demo.heading", i18n.Args{"Folder": codeSpan(found.name)}))
	switch {
	case len(found.files) == 0:
		return out.String() + words.Text("demo.empty") + "\n\n"
	case found.partial:
		out.WriteString(words.Count("demo.someFiles", len(found.files)))
	default:
		out.WriteString(words.Count("demo.files", len(found.files)))
	}

	fmt.Fprintf(&out, "\n\n%s\n| --- | ---: | ---: |\n", words.Text("demo.columns"))
	for _, row := range topShares(found.shares()) {
		fmt.Fprintf(&out, "| %s | %d | %s |\n", cmp.Or(row.language.name, words.Text("demo.rest")), row.files, words.Size(row.size))
	}

	fmt.Fprintf(&out, "\n%s\n\n", words.Text("demo.largest"))
	bySize := slices.SortedStableFunc(slices.Values(found.files), func(a, b file) int { return cmp.Compare(b.size, a.size) })
	for i, f := range bySize[:min(largestFiles, len(bySize))] {
		fmt.Fprintf(&out, "%d. %s · %s\n", i+1, codeSpan(filepath.ToSlash(f.path)), words.Size(f.size))
	}
	out.WriteString("\n")

	if sample, _ := found.sample(); found.excerpt != "" {
		lead := words.Fill("demo.excerpt", i18n.Args{"File": codeSpan(filepath.ToSlash(sample.path))})
		fence := backticks(found.excerpt, 3)
		fmt.Fprintf(&out, "%s\n\n%s%s\n%s\n%s\n\n", lead, fence, sample.language.fence, found.excerpt, fence)
	}
	return out.String()
}

// topShares folds all that doesn't fit the table into its last row.
func topShares(all []share) []share {
	if len(all) <= tableRows {
		return all
	}
	var rest share
	for _, folded := range all[tableRows-1:] {
		rest.files += folded.files
		rest.size += folded.size
	}
	return append(all[:tableRows-1], rest)
}

// codeSpan shows a name literally, whatever it holds.
func codeSpan(name string) string {
	name = oneLine(name)
	if strings.Contains(name, "`") {
		name = " " + name + " "
	}
	return backticks(name, 1) + name + backticks(name, 1)
}

// backticks returns a run that the text doesn't hold.
func backticks(text string, least int) string {
	run := strings.Repeat("`", least)
	for strings.Contains(text, run) {
		run += "`"
	}
	return run
}

func oneLine(text string) string {
	blank := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	return strings.Join(strings.FieldsFunc(text, blank), " ")
}

func clip(text string, characters int) string {
	for offset := range text {
		if characters--; characters < 0 {
			return text[:offset] + "…"
		}
	}
	return text
}
