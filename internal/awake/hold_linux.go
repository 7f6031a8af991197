package awake

import (
	"context"
	"fmt"
	"syscall"

	"github.com/godbus/dbus/v5"
)

// hold keeps an inhibitor of logind's until ctx ends. It is a file descriptor,
// which no child inherits.
func hold(ctx context.Context) error {
	inhibitor, err := inhibit(ctx)
	if err != nil {
		return err
	}
	<-ctx.Done()
	return syscall.Close(int(inhibitor))
}

func inhibit(ctx context.Context) (inhibitor dbus.UnixFD, err error) {
	bus, err := dbus.ConnectSystemBus(dbus.WithContext(ctx))
	if err != nil {
		return 0, fmt.Errorf("connect to the system bus: %w", err)
	}
	defer bus.Close()
	// Not "sleep", which would also refuse a user who asks for it.
	err = bus.Object("org.freedesktop.login1", "/org/freedesktop/login1").
		Call("org.freedesktop.login1.Manager.Inhibit", 0, "idle", "Orca", "An agent is working", "block").
		Store(&inhibitor)
	if err != nil {
		return 0, fmt.Errorf("ask logind: %w", err)
	}
	return inhibitor, nil
}
