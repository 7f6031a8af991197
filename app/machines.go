package app

import (
	"crypto/sha256"
	"fmt"
	"log/slog"
	"net/url"
	"path/filepath"
	"slices"

	"orca/internal/remote"
)

const (
	hostsFile  = "hosts.json"
	mostRecent = 10
)

// machines is the content of hosts.json.
type machines struct {
	Recent []string `json:"recent,omitempty"` // that have answered, the latest first
	Open   []string `json:"open,omitempty"`
}

func recallMachines(profileDir string) (m machines) {
	if err := readJSON(filepath.Join(profileDir, hostsFile), &m); err != nil {
		slog.Warn("read "+hostsFile, "error", err)
	}
	m.Open = slices.DeleteFunc(m.Open, func(name string) bool { return remote.Check(name) != nil })
	return m
}

func (p *program) setMachines(now machines) {
	if slices.Equal(now.Recent, p.machines.Recent) && slices.Equal(now.Open, p.machines.Open) {
		return
	}
	p.machines = now
	p.chores.run(windowLane, func() {
		if err := writeJSON(filepath.Join(p.dir, hostsFile), now); err != nil {
			slog.Warn("write "+hostsFile, "error", err)
		}
	})
}

func without(names []string, name string) []string {
	return slices.DeleteFunc(slices.Clone(names), func(other string) bool { return other == name })
}

func (p *program) noteRecent(machine string) {
	recent := append([]string{machine}, without(p.machines.Recent, machine)...)
	p.setMachines(machines{recent[:min(len(recent), mostRecent)], p.machines.Open})
}

func (p *program) noteOpen(machine string) {
	if !slices.Contains(p.machines.Open, machine) {
		p.setMachines(machines{p.machines.Recent, append(slices.Clone(p.machines.Open), machine)})
	}
}

// folderOf is where the window of a machine keeps its files. The hash tells
// apart the names that a file system wouldn't.
func folderOf(profileDir, machine string) string {
	return filepath.Join(profileDir, "hosts", fmt.Sprintf("%.40s-%.4x", url.QueryEscape(machine), sha256.Sum256([]byte(machine))))
}
