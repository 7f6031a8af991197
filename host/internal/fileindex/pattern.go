package fileindex

import "strings"

// The ways in which a path can match, best first. Each outweighs any length.
const (
	startsName = iota << 20
	withinName
	withinPath
	spreadInName
	spreadInPath
)

// What counts against a path among those that match in the same way, beside its length.
const (
	skipCost   = 8 // for each byte between the letters that match
	depthCost  = 64
	hiddenCost = 32
)

// pattern is a query, ready to be matched.
type pattern struct {
	whole   string
	letters []string // without spaces, which stand for anything
	bytes   uint64
}

func newPattern(query string) pattern {
	whole := fold(strings.TrimPrefix(strings.ReplaceAll(query, `\`, "/"), "./"))
	letters := strings.ReplaceAll(whole, " ", "")
	return pattern{whole: whole, letters: strings.Split(letters, ""), bytes: signature(letters)}
}

// cost is lower for a better match.
func (p *pattern) cost(e *entry) (cost int, matches bool) {
	name := e.folded[e.name:]
	if e.folded[:e.name] == p.whole { // a folder was named, so list it
		return startsName + hidden(name), true
	}
	if e.folded == p.whole && strings.HasSuffix(name, "/") {
		return spreadInPath, true
	}
	switch at := strings.Index(name, p.whole); {
	case p.whole == "" || at < 0 && strings.Contains(e.folded, p.whole):
		return withinPath + depthCost*strings.Count(e.folded[:e.name], "/") + len(e.folded), true
	case at == 0:
		return startsName + skipCost*len(name) + len(e.folded), true
	case at > 0:
		return withinName + len(e.folded), true
	}
	if span, found := p.span(name); found {
		return spreadInName + skipCost*span + len(e.folded), true
	}
	span, found := p.span(e.folded)
	return spreadInPath + skipCost*span + len(e.folded), found
}

func hidden(name string) int {
	if strings.HasPrefix(name, ".") {
		return hiddenCost
	}
	return 0
}

// span returns how many bytes of s the letters are spread over, if it has them in order.
func (p *pattern) span(s string) (span int, found bool) {
	start, end := 0, 0
	for i, letter := range p.letters {
		at := strings.Index(s[end:], letter)
		if at < 0 {
			return 0, false
		}
		if i == 0 {
			start = at
		}
		end += at + len(letter)
	}
	return end - start, true
}
