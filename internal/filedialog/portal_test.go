//go:build !windows && !darwin

package filedialog

import (
	"bufio"
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/godbus/dbus/v5"

	"orca/internal/testrig/realagent"
)

// busConfig names no folder of services, so the bus can start no real portal.
const busConfig = `<busconfig><listen>unix:dir=DIR</listen>
<policy context="default"><allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>`

func startBus(t *testing.T) {
	daemon, err := exec.LookPath("dbus-daemon")
	if err != nil {
		realagent.Missing(t, "dbus-daemon is not installed")
	}
	dir := t.TempDir()
	config := filepath.Join(dir, "bus.conf")
	if err := os.WriteFile(config, []byte(strings.Replace(busConfig, "DIR", dir, 1)), 0o600); err != nil {
		t.Fatal(err)
	}
	bus := exec.CommandContext(t.Context(), daemon, "--config-file", config, "--nofork", "--print-address")
	stdout, _ := bus.StdoutPipe()
	if err := bus.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = bus.Wait() })
	address, err := bufio.NewReader(stdout).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", strings.TrimSpace(address))
}

// startPortal serves a dialog that calls user, who may respond even before the call returns.
func startPortal(t *testing.T, user func(respond func(status uint32, uris ...string))) {
	startBus(t)
	bus, err := connect(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	const request = dbus.ObjectPath(portalPath + "/request/1")
	show := func() dbus.ObjectPath {
		user(func(status uint32, uris ...string) {
			results := map[string]dbus.Variant{}
			if uris != nil {
				results["uris"] = dbus.MakeVariant(uris)
			}
			_ = bus.Emit(request, requestInterface+".Response", status, results)
		})
		return request
	}
	openFile := func(_, title string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
		if folder := title == "Open"; options["directory"].Value() != folder || options["multiple"].Value() == folder {
			t.Errorf("the dialog %q was asked with %v", title, options)
		}
		return show(), nil
	}
	saveFile := func(_, title string, options map[string]dbus.Variant) (dbus.ObjectPath, *dbus.Error) {
		if options["current_name"].Value() != "chat.md" {
			t.Errorf("the dialog %q was asked with %v", title, options)
		}
		return show(), nil
	}
	if err := bus.ExportMethodTable(map[string]any{"OpenFile": openFile, "SaveFile": saveFile}, portalPath, chooserInterface); err != nil {
		t.Fatal(err)
	}
	if _, err := bus.RequestName(portalName, 0); err != nil {
		t.Fatal(err)
	}
}

func TestPortalPicks(t *testing.T) {
	startPortal(t, func(respond func(uint32, ...string)) { respond(0, "file:///src/c++%20%E6%97%A5") })
	if dir, err := PickFolder(t.Context(), "Open", ""); dir != "/src/c++ 日" || err != nil || !Available(t.Context()) {
		t.Errorf("Pick = %q, %v", dir, err)
	}
}

func TestPortalPicksSeveralFiles(t *testing.T) {
	startPortal(t, func(respond func(uint32, ...string)) { respond(0, "file:///a%20b.png", "file:///c.go") })
	if paths, err := PickFiles(t.Context(), "Attach", "/src"); !slices.Equal(paths, []string{"/a b.png", "/c.go"}) {
		t.Errorf("PickFiles = %q, %v", paths, err)
	}
}

func TestPortalNamesAFileToSave(t *testing.T) {
	startPortal(t, func(respond func(uint32, ...string)) { respond(0, "file:///a%20b.md") })
	if path, err := PickNew(t.Context(), "Export", "", "chat.md"); path != "/a b.md" || err != nil {
		t.Errorf("PickNew = %q, %v", path, err)
	}
}

func TestClosedDialogCancels(t *testing.T) {
	startPortal(t, func(respond func(uint32, ...string)) { respond(2) })
	if dir, err := PickFolder(t.Context(), "Open", ""); dir != "" || err != nil {
		t.Errorf("Pick = %q, %v; want nothing", dir, err)
	}
}

func TestQuitEndsTheWait(t *testing.T) {
	ctx, quit := context.WithCancel(t.Context())
	startPortal(t, func(func(uint32, ...string)) { quit() })
	if _, err := PickFolder(ctx, "Open", ""); err == nil {
		t.Error("Pick gave an answer that nobody gave")
	}
}

func TestNoPortalIsAnError(t *testing.T) {
	startBus(t)
	if _, err := PickFolder(t.Context(), "Open", ""); err == nil {
		t.Error("a bus with no portal gave no error")
	}
	t.Setenv("DBUS_SESSION_BUS_ADDRESS", "unix:path="+filepath.Join(t.TempDir(), "none"))
	if Available(t.Context()) {
		t.Error("a dialog is available with no bus")
	}
}
