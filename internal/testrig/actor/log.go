package actor

import (
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"

	"orca/internal/settings"
)

const (
	// Name is the agent's name in the settings.
	Name = "actor"
	// Argument tells a test binary to be the agent. A folder follows it.
	Argument = "--actor"

	logName = "actor.log"
)

// Entry is one line of the log, which has one of these fields.
type Entry struct {
	Message string `json:"message,omitempty"` // it reached an actor
	Shared  string `json:"shared,omitempty"`  // two live processes had this session
}

// TakeOver is for the start of TestMain. It doesn't return if the test binary
// was started as the agent.
func TakeOver() {
	if len(os.Args) == 3 && os.Args[1] == Argument {
		serve(os.Args[2])
		os.Exit(0)
	}
}

// Install writes a profile's settings, with the running test binary as the
// agent [Name] and dir as the folder of its log.
func Install(profile, dir string) error {
	self, err := os.Executable()
	if err != nil {
		return err
	}
	type entry struct {
		Protocol string   `json:"protocol"`
		Command  []string `json:"command"`
	}
	agents := map[string]entry{Name: {"acp", []string{self, Argument, dir}}}
	known, _ := settings.Load(profile) // a mistake gives the built-in ones too
	for _, agent := range known.Agents {
		if agent.BuiltIn() && !agent.Scripted { // never the machine's own
			agents[agent.Name] = entry{agent.Protocol, []string{filepath.Join(dir, "no-"+agent.Name)}}
		}
	}
	text, _ := json.Marshal(map[string]map[string]entry{"agents": agents}) // strings always encode
	return errors.Join(os.MkdirAll(profile, 0o700), os.WriteFile(filepath.Join(profile, settings.FileName), text, 0o600))
}

// Log returns what the actors of a folder have logged.
func Log(t testing.TB, dir string) (entries []Entry) {
	t.Helper()
	file, err := os.OpenFile(filepath.Join(dir, logName), os.O_RDONLY|os.O_CREATE, 0o600)
	if err != nil {
		t.Fatal(err)
	}
	defer file.Close()
	for decoder := json.NewDecoder(file); ; {
		var entry Entry
		if err := decoder.Decode(&entry); errors.Is(err, io.EOF) {
			return entries
		} else if err != nil {
			t.Fatal(err)
		}
		entries = append(entries, entry)
	}
}

func record(dir string, entry Entry) error {
	file, err := os.OpenFile(filepath.Join(dir, logName), os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
	if err != nil {
		return err
	}
	return errors.Join(json.NewEncoder(file).Encode(entry), file.Close())
}
