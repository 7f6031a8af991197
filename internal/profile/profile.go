// Package profile picks the folder that holds all of Orca's state, and gives
// it to one process at a time.
package profile

import (
	"cmp"
	"errors"
	"log/slog"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"
	"gopkg.in/natefinch/lumberjack.v2"

	"orca/chat"
)

// The environment variables that pick a profile.
const (
	DesktopVariable  = "ORCA_DEV_USER_DATA_PATH"
	HeadlessVariable = "ORCA_USER_DATA"
)

const (
	defaultName  = "orca-desktop"
	logMegabytes = 5
	oldLogs      = 2
)

// role is the files that go with one of a profile's two locks.
type role struct{ lock, log, crash string }

var (
	hostRole   = role{"profile.lock", "orca.log", "crash"}
	windowRole = role{"window.lock", "window.log", "window-crash"}
)

// Profile is a folder that this process owns, or has the windows of.
type Profile struct {
	Dir    string // absolute
	Custom bool   // picked by the variable

	role role
	lock *flock.Flock
	log  *lumberjack.Logger
}

// Locate returns the folder named by the first of the environment variables
// that is set, or else the default one. It creates nothing. An error is a
// ProfileUnusable refusal.
func Locate(variable string, others ...string) (string, error) {
	dir, err := folder(firstSet(variable, others))
	if err != nil {
		return "", unusable(dir, variable, err)
	}
	return dir, nil
}

// Acquire makes and locks the folder that [Locate] gives. The lock is the
// operating system's, so it dies with the process. An error is a ProfileOwned
// or ProfileUnusable refusal that names the first variable.
func Acquire(variable string, others ...string) (*Profile, error) {
	return acquireAs(hostRole, variable, others)
}

// AcquireWindow is [Acquire] for the windows' files, whichever process owns the
// rest. It has a log and a crash report of its own.
func AcquireWindow() (*Profile, error) { return acquireAs(windowRole, DesktopVariable, nil) }

func acquireAs(r role, variable string, others []string) (*Profile, error) {
	chosen := firstSet(variable, others)
	dir, err := folder(chosen)
	if err == nil {
		err = makePrivate(dir)
	}
	lock, locked := flock.New(filepath.Join(dir, r.lock), flock.SetPermissions(0o600)), false
	if err == nil {
		locked, err = lock.TryLock()
	}
	if err != nil {
		return nil, unusable(dir, variable, err)
	}
	if !locked {
		return nil, chat.Refuse(chat.ProfileOwned, chat.Facts{Path: dir, Name: variable})
	}
	log := &lumberjack.Logger{Filename: filepath.Join(dir, "logs", r.log), MaxSize: logMegabytes, MaxBackups: oldLogs}
	return &Profile{Dir: dir, Custom: chosen != "", role: r, lock: lock, log: log}, nil
}

// Logger returns a logger that writes to a rotating file in logs/.
func (p *Profile) Logger() *slog.Logger { return slog.New(slog.NewTextHandler(p.log, nil)) }

// Release closes the log and gives the folder up.
func (p *Profile) Release() error { return errors.Join(p.log.Close(), p.lock.Unlock()) }

func unusable(dir, variable string, err error) error {
	return chat.Refuse(chat.ProfileUnusable, chat.Facts{Path: dir, Name: variable, Detail: err.Error()})
}

func firstSet(variable string, others []string) string {
	value := os.Getenv(variable)
	for _, other := range others {
		value = cmp.Or(value, os.Getenv(other))
	}
	return value
}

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
