package tray

import (
	"context"

	"github.com/godbus/dbus/v5"
)

// watcher is the name that a desktop's tray has on the session bus.
const watcher = "org.kde.StatusNotifierWatcher"

// awaitWatcher returns true once the session bus has a tray, which at login may
// come after Orca. Having none is no fault, so it starts no bus and logs nothing.
func awaitWatcher(ctx context.Context) bool {
	conn, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return false
	}
	defer conn.Close()
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })()
	if conn.Auth(nil) != nil || conn.Hello() != nil || conn.AddMatchSignal(dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, watcher)) != nil {
		return false
	}
	signals := make(chan *dbus.Signal, 4)
	conn.Signal(signals)
	for open := true; open; _, open = <-signals {
		var there bool
		if err := conn.BusObject().Call("org.freedesktop.DBus.NameHasOwner", 0, watcher).Store(&there); err != nil || there {
			return there
		}
	}
	return false
}
