//go:build linux

package conformance

import (
	"os"
	"slices"
	"strings"
	"sync"
	"testing"
)

const tablePage = "../../docs/agents.md"

// table is the results as the docs give them.
type table struct {
	mu    sync.Mutex
	lines []string // of the whole page
}

func readTable(t *testing.T) *table {
	page, err := os.ReadFile(tablePage)
	if err != nil {
		t.Fatal(err)
	}
	results := &table{lines: strings.Split(string(page), "\n")}
	t.Cleanup(func() {
		if !*recording {
			return
		}
		if err := os.WriteFile(tablePage, []byte(strings.Join(results.lines, "\n")), 0o600); err != nil {
			t.Error(err)
		}
	})
	return results
}

// check compares a scenario's result with its cell, or when recording puts it there.
func (r *table) check(t *testing.T, scenario, agent string, remarks []string) {
	t.Helper()
	if t.Failed() {
		return
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	_, header := r.row("Scenario")
	line, cells := r.row(scenario)
	column := slices.IndexFunc(header, func(cell string) bool { return strings.HasPrefix(cell, agent) })
	if column < 0 || column >= len(cells) {
		t.Fatalf("%s has no cell for this", tablePage)
	}
	switch result := strings.Join(append([]string{"Pass"}, remarks...), ": "); {
	case *recording:
		cells[column] = result
		r.lines[line] = "| " + strings.Join(cells, " | ") + " |"
	case cells[column] != result:
		t.Errorf("the result is %q, and %s says %q", result, tablePage, cells[column])
	}
}

func (r *table) row(name string) (line int, cells []string) {
	line = slices.IndexFunc(r.lines, func(line string) bool { return strings.HasPrefix(line, "| "+name+" |") })
	if line < 0 {
		return line, nil
	}
	return line, strings.Split(strings.Trim(r.lines[line], "| "), " | ")
}
