package api

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"orca/chat"
	"orca/internal/settings"
	"orca/journal"
)

const inspectRoute route[none, Inspection] = "/v1/profile/inspect"

// Inspection is the state of a profile's files.
type Inspection struct {
	Profile  CheckedFile    `json:"profile"`
	Settings CheckedFile    `json:"settings"`
	Journal  CheckedJournal `json:"journal"`
	// Configured names the agents that have an entry in the settings.
	Configured []string `json:"configured,omitempty"`
}

// CheckedFile is a file or a folder, and what is wrong with it.
type CheckedFile struct {
	Path    string        `json:"path"`
	Exists  bool          `json:"exists"`
	Trouble *chat.Refusal `json:"trouble,omitempty"`
}

// CheckedJournal is what [journal.Check] finds.
type CheckedJournal struct {
	CheckedFile
	Format int   `json:"format"`
	Bytes  int64 `json:"bytes"`
}

func (s *Server) addInspectRoute() {
	query(s, inspectRoute, func(context.Context, none) (Inspection, error) {
		if s.options.profile == "" {
			return Inspection{}, chat.Refuse(chat.RequestUnknown, chat.Facts{Name: string(inspectRoute)})
		}
		return Inspect(s.options.profile), nil
	})
}

// Inspect is [Inspect] of the host's profile.
func (c *Client) Inspect(ctx context.Context) (Inspection, error) {
	return ask(ctx, c, inspectRoute, none{})
}

// Inspect checks a profile's files. It changes nothing, and needs no host.
func Inspect(profile string) Inspection {
	chosen, mistake := settings.Load(profile)
	path := filepath.Join(profile, journal.FileName)
	health := journal.Check(path)
	found := Inspection{
		Profile:    checkFile(profile, nil),
		Settings:   checkFile(filepath.Join(profile, settings.FileName), chat.RefusalOf(mistake)),
		Journal:    CheckedJournal{checkFile(path, health.Trouble), health.Format, health.Bytes},
		Configured: chosen.Configured,
	}
	if _, err := os.ReadDir(profile); err != nil && found.Profile.Exists {
		found.Profile.Trouble = chat.RefusalOf(unusable(profile, err))
	}
	return found
}

func checkFile(path string, trouble *chat.Refusal) CheckedFile {
	_, err := os.Stat(path)
	return CheckedFile{Path: path, Exists: !errors.Is(err, fs.ErrNotExist), Trouble: trouble}
}
