// Package notifications is a desktop's notification service and tray for tests,
// on a session bus of the test's own.
package notifications

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"sync/atomic"
	"testing"
	"time"

	"github.com/godbus/dbus/v5"
)

const (
	name   = "org.freedesktop.Notifications"
	object = "/org/freedesktop/Notifications"
)

// Call is a notification that was shown, or with Closed set one that was withdrawn.
type Call struct {
	ID          uint32
	Title, Body string
	Closed      bool
}

// Service is the desktop's end. It says that it reads markup.
type Service struct {
	t     testing.TB
	conn  *dbus.Conn
	calls chan Call
}

// Start makes a new bus the session bus. It skips the test where desktops have none.
func Start(t testing.TB) *Service {
	t.Helper()
	if runtime.GOOS != "linux" || testing.Short() {
		t.Skip("needs a D-Bus daemon")
	}
	s := &Service{t: t, calls: make(chan Call, 64)}
	config := filepath.Join(t.TempDir(), "bus.conf")
	s.must(os.WriteFile(config, []byte(`<busconfig><listen>unix:tmpdir=/tmp</listen><policy context="default">
		<allow own="*"/><allow send_destination="*"/><allow receive_sender="*"/></policy></busconfig>`), 0o600))
	daemon := exec.Command("/usr/bin/dbus-daemon", "--config-file", config, "--print-address", "--nofork")
	stdout, err := daemon.StdoutPipe()
	s.must(err)
	s.must(daemon.Start())
	t.Cleanup(func() { _, _ = daemon.Process.Signal(os.Interrupt), daemon.Wait() })
	var address string
	_, err = fmt.Fscanln(stdout, &address)
	s.must(err)
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", address)

	s.conn, err = dbus.Connect(address)
	s.must(err)
	t.Cleanup(func() { s.conn.Close() })
	s.must(s.conn.ExportMethodTable(s.methods(), object, name))
	_, err = s.conn.RequestName(name, 0)
	s.must(err)
	return s
}

func (s *Service) methods() map[string]any {
	var last atomic.Uint32
	return map[string]any{
		"GetCapabilities": func() ([]string, *dbus.Error) { return []string{"actions", "body", "body-markup"}, nil },
		"Notify": func(_ string, id uint32, _, title, body string, _ []string, _ map[string]dbus.Variant, _ int32) (uint32, *dbus.Error) {
			if id == 0 {
				id = last.Add(1)
			}
			s.calls <- Call{ID: id, Title: title, Body: body}
			return id, nil
		},
		"CloseNotification": func(id uint32) *dbus.Error {
			s.calls <- Call{ID: id, Closed: true}
			return nil
		},
	}
}

// Next waits for the next call.
func (s *Service) Next() Call {
	s.t.Helper()
	select {
	case call := <-s.calls:
		return call
	case <-time.After(time.Minute):
		s.t.Fatal("no notification came")
		return Call{}
	}
}

// Click clicks a notification.
func (s *Service) Click(id uint32) { s.must(s.conn.Emit(object, name+".ActionInvoked", id, "default")) }

func (s *Service) must(err error) {
	s.t.Helper()
	if err != nil {
		s.t.Fatal(err)
	}
}
