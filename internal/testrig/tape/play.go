package tape

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"

	"orca/internal/agent/wire"
)

var (
	uuids = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	// varying is all of Orca's lines that may differ from the recording.
	varying = regexp.MustCompile(uuids.String() + `|"version":"[^"]*"`)
)

// player says the agent's lines as far as the next one of Orca's that hasn't come.
type player struct {
	lines []string
	// renamed holds this run's ids by those of the recording.
	renamed map[string]string
}

func (d Deck) play(args []string) error {
	number, err := d.claim()
	if err != nil {
		return err
	}
	text, err := os.ReadFile(d.file(number, ".tape"))
	if err != nil {
		return fmt.Errorf("start %d was not recorded: %w", number, err)
	}
	p := player{lines: strings.Split(strings.TrimSpace(string(text)), "\n"), renamed: map[string]string{}}
	heard := make(chan string)
	go func() {
		defer close(heard)
		heard <- startLine(args)
		_ = wire.ReadLines(os.Stdin, func(frame []byte) { heard <- toAgent + string(frame) }) // any end is Orca's leaving
	}()
	for line := range heard {
		if err := p.hear(line); err != nil {
			return fmt.Errorf("start %d: %w", number, err)
		}
		p.speak()
	}
	return nil
}

// hear strikes a line of Orca's off the tape. It may come early, as Orca
// doesn't always wait for the agent, and after the end, where the recording was killed.
func (p *player) hear(line string) error {
	blank := varying.ReplaceAllString(line, "")
	i := slices.IndexFunc(p.lines, func(recorded string) bool { return varying.ReplaceAllString(recorded, "") == blank })
	switch {
	case len(p.lines) == 0:
		return nil
	case i < 0:
		return fmt.Errorf("Orca said\n%s\nwhere the tape has\n%s", line, p.lines[0]) //nolint:staticcheck // a name
	}
	now := uuids.FindAllString(line, -1)
	for n, then := range uuids.FindAllString(p.lines[i], len(now)) {
		p.renamed[then] = now[n]
	}
	p.lines = slices.Delete(p.lines, i, i+1)
	return nil
}

func (p *player) speak() {
	for ; len(p.lines) > 0 && strings.HasPrefix(p.lines[0], fromAgent); p.lines = p.lines[1:] {
		fmt.Println(uuids.ReplaceAllStringFunc(p.lines[0][len(fromAgent):], func(id string) string {
			if now, known := p.renamed[id]; known {
				return now
			}
			return id
		}))
	}
}
