package document

import (
	"cmp"
	"net/url"
	"regexp"
	"strconv"
	"strings"

	"orca/views/internal/markdown"
)

// addLinks makes targets of the links and paths in the row's latest label,
// which shows the bytes from <= i < to of a text.
func (s *sheet) addLinks(r *row, inline markdown.Inline, from, to int) {
	shown := r.labels[len(r.labels)-1]
	for _, mark := range inline.Marks {
		if mark.To <= from || mark.From >= to {
			continue
		}
		address := mark.Link
		if written := inline.Text[mark.From:mark.To]; address == "" && mark.Code && likelyPath.MatchString(written) {
			address = written
		}
		if address == "" {
			continue
		}
		for _, box := range shown.Boxes(max(mark.From, from)-from, min(mark.To, to)-from) {
			r.targets = append(r.targets, target{box: moved(box, shown.x, shown.y), hint: address, do: s.opener(address)})
		}
	}
}

var (
	// likelyPath is a file's name with a folder before it or a line after it.
	likelyPath = regexp.MustCompile(`^(?:[\pL\pN_.-]*/)+[\pL\pN_.-]+\.[a-zA-Z]\w{0,7}(?::\d+){0,2}$|^[\pL\pN_-]+\.[a-zA-Z]\w{0,7}(?::\d+){1,2}$`)
	lineSuffix = regexp.MustCompile(`(?::(\d+)(?:[:-]\d+)?|#L(\d+)(?:-L?\d+)?|#.*)$`)
	drive      = regexp.MustCompile(`^/?[a-zA-Z]:[/\\]`)
)

// opener returns what a click on a link does: nil unless the link is to the
// web, to mail or to a file on this machine.
func (s *sheet) opener(address string) func() {
	if link, err := url.Parse(address); err == nil && (link.Scheme == "http" || link.Scheme == "https" || link.Scheme == "mailto") {
		return func() { s.openLink(link) }
	}
	if path, line, ok := pathIn(address); ok {
		return func() { s.openPath(path, line) }
	}
	return nil
}

func pathIn(address string) (path string, line int, ok bool) {
	path = address
	if rest, found := strings.CutPrefix(address, "file:///"); found {
		path = "/" + rest
	}
	if found := lineSuffix.FindStringSubmatch(path); found != nil {
		path = strings.TrimSuffix(path, found[0])
		line, _ = strconv.Atoi(cmp.Or(found[1], found[2])) // no number is line 0
	}
	if plain, err := url.PathUnescape(path); err == nil {
		path = plain
	}
	if drive.MatchString(path) {
		return strings.TrimPrefix(path, "/"), line, true
	}
	remote := strings.HasPrefix(strings.ReplaceAll(path, `\`, "/"), "//")
	return path, line, path != "" && !remote && !strings.Contains(path, ":")
}
