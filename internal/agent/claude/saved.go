package claude

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"orca/internal/agent/wire"
)

// The agent writes its session in batches, which a quick model can overtake.
const savePoll, saveLimit = 10 * time.Millisecond, time.Second

// awaitSaved waits briefly for a new session's file to hold a message.
func (s *session) awaitSaved() {
	account := filepath.Dir(s.intro.Styles)
	if _, err := os.Stat(account); err != nil || s.intro.Styles == "" || s.id == s.launch.Resume {
		return // it runs out of sight, as in a container, or is saved already
	}
	for end := time.Now().Add(saveLimit); !holdsMessage(account, s.id) && time.Now().Before(end); {
		time.Sleep(savePoll)
	}
}

func holdsMessage(account, session string) (holds bool) {
	file, err := openSession(account, session)
	if err != nil {
		return false
	}
	defer file.Close()
	_ = wire.ReadLines(file, func(row []byte) { // what can't be read holds nothing
		holds = holds || bytes.Contains(row, []byte(`"parentUuid"`))
	})
	return holds
}

func openSession(account, session string) (*os.File, error) {
	files, _ := fs.Glob(os.DirFS(account), "projects/*/"+session+".jsonl") // a bad pattern finds nothing
	if len(files) == 0 {
		return nil, fs.ErrNotExist
	}
	return os.Open(filepath.Join(account, files[0]))
}
