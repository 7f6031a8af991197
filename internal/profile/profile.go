// Package profile picks the folder that holds all of Orca's state, and gives
// it to one process at a time.
package profile

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"gopkg.in/natefinch/lumberjack.v2"

	"orca/chat"
)

// DesktopVariable names the environment variable that picks the desktop's profile.
const DesktopVariable = "ORCA_DEV_USER_DATA_PATH"

const (
	defaultName  = "orca-desktop"
	lockName     = "profile.lock"
	logMegabytes = 5
	oldLogs      = 2
)

// Profile is a folder that this process owns.
type Profile struct {
	Dir    string // absolute
	Custom bool   // picked by the variable

	lock *flock.Flock
	log  *lumberjack.Logger
}

// Acquire makes and locks the folder that the environment variable names, or
// else the default one. The lock is the operating system's, so it dies with
// the process. An error is a ProfileOwned or ProfileUnusable refusal.
func Acquire(variable string) (*Profile, error) {
	chosen := os.Getenv(variable)
	dir, err := folder(chosen)
	if err == nil {
		err = makePrivate(dir)
	}
	lock, locked := flock.New(filepath.Join(dir, lockName), flock.SetPermissions(0o600)), false
	if err == nil {
		locked, err = lock.TryLock()
	}
	if err != nil {
		return nil, chat.Refuse(chat.ProfileUnusable, chat.Facts{Path: dir, Name: variable, Detail: err.Error()})
	}
	if !locked {
		return nil, chat.Refuse(chat.ProfileOwned, chat.Facts{Path: dir, Name: variable})
	}
	log := &lumberjack.Logger{Filename: filepath.Join(dir, "logs", "orca.log"), MaxSize: logMegabytes, MaxBackups: oldLogs}
	return &Profile{Dir: dir, Custom: chosen != "", lock: lock, log: log}, nil
}

// Logger returns a logger that writes to a rotating file in logs/.
func (p *Profile) Logger() *slog.Logger { return slog.New(slog.NewTextHandler(p.log, nil)) }

// Release closes the log and gives the folder up.
func (p *Profile) Release() error { return errors.Join(p.log.Close(), p.lock.Unlock()) }

func folder(chosen string) (string, error) {
	if chosen != "" {
		return filepath.Abs(chosen)
	}
	config, err := os.UserConfigDir()
	return filepath.Join(config, defaultName), err
}

func makePrivate(dir string) error {
	if err := os.MkdirAll(filepath.Join(dir, "logs"), 0o700); err != nil {
		return err
	}
	if info, err := os.Stat(dir); err != nil || info.Mode()&os.ModeSticky != 0 {
		return err // a folder that all share, such as /tmp, is not Orca's to close
	}
	return os.Chmod(dir, 0o700)
}
