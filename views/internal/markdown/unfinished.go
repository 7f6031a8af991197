package markdown

import (
	"regexp"
	"strings"
)

var (
	// halfTable is a header whose second line isn't complete.
	halfTable = regexp.MustCompile(`(?:\A|\n\n)(\|[^\n]*(?:\n[-|: ]*)?)\z`)
	// bareBullet would make a heading of the line above.
	bareBullet = regexp.MustCompile(`^[ \t>]*- ?$`)
	codeSpan   = regexp.MustCompile("``.*?``|`[^`]+`")
	halfLink   = regexp.MustCompile(`\[[^\[\]]+\]\(([^()\s]*)$`)
	halfBold   = regexp.MustCompile(`(?:^|[^\w*/])\*\*[^\s*/][^*]*$`)
)

// anticipate completes the markup that a growing text ends in, so that its
// marks don't show for a moment. A wrong guess lasts only until the line ends.
func anticipate(source string) string {
	if found := halfTable.FindStringSubmatch(source); found != nil {
		return strings.TrimSuffix(source, found[1])
	}
	line := source[strings.LastIndexByte(source, '\n')+1:]
	if bareBullet.MatchString(line) {
		return source + " " + filler
	}
	prose := codeSpan.ReplaceAllString(line, "code")
	var closers string
	if before, code, open := strings.Cut(prose, "`"); open {
		if code == "" || strings.Contains(code, "`") {
			return source
		}
		prose, closers = before+"code", "`"
	} else if found := halfLink.FindStringSubmatch(prose); found != nil {
		source, closers = strings.TrimSuffix(source, found[1]), ")" // with no address, it leads nowhere yet
	}
	if strings.Count(prose, "**")%2 == 1 && halfBold.MatchString(strings.TrimSuffix(prose, "*")) {
		if closers == "" {
			source = strings.TrimRight(source, "* ")
		}
		closers += "**"
	}
	return source + closers
}
