//go:build !windows && !darwin

package folderpicker

import (
	"context"
	"errors"
	"fmt"
	"net/url"

	"github.com/godbus/dbus/v5"
)

const (
	portalName       = "org.freedesktop.portal.Desktop"
	portalPath       = "/org/freedesktop/portal/desktop"
	chooserInterface = "org.freedesktop.portal.FileChooser"
	requestInterface = "org.freedesktop.portal.Request"
)

func available(ctx context.Context) bool {
	bus, err := connect(ctx)
	return err == nil && bus.Close() == nil
}

// pick calls the desktop portal itself: rymdport/portal's wrapper panics when
// the dialog's window is closed, and turns the "+" of "c++" into a space.
func pick(ctx context.Context, title string) (string, error) {
	bus, err := connect(ctx)
	if err != nil {
		return "", fmt.Errorf("reach the session bus: %w", err)
	}
	defer bus.Close()
	signals := make(chan *dbus.Signal, 8)
	bus.Signal(signals)
	if err := bus.AddMatchSignal(dbus.WithMatchInterface(requestInterface), dbus.WithMatchMember("Response")); err != nil {
		return "", fmt.Errorf("listen to the portal: %w", err)
	}
	var request dbus.ObjectPath
	options := map[string]dbus.Variant{"directory": dbus.MakeVariant(true)}
	call := bus.Object(portalName, portalPath).CallWithContext(ctx, chooserInterface+".OpenFile", 0, "", title, options)
	if err := call.Store(&request); err != nil {
		return "", fmt.Errorf("call the portal: %w", err)
	}
	for signal := range signals {
		if signal.Path == request {
			return chosen(signal)
		}
	}
	return "", errors.New("the session bus closed")
}

// connect never starts a bus, which could have no portal on it.
func connect(ctx context.Context) (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup(dbus.WithContext(ctx))
	if err != nil {
		return nil, err
	}
	if err = bus.Auth(nil); err == nil {
		err = bus.Hello()
	}
	if err != nil {
		return nil, errors.Join(err, bus.Close())
	}
	return bus, nil
}

func chosen(response *dbus.Signal) (string, error) {
	var status uint32
	var results map[string]dbus.Variant
	if err := dbus.Store(response.Body, &status, &results); err != nil {
		return "", fmt.Errorf("read the portal's answer: %w", err)
	}
	uris, _ := results["uris"].Value().([]string)
	if status != 0 || len(uris) == 0 {
		return "", nil
	}
	uri, err := url.Parse(uris[0])
	if err != nil || uri.Scheme != "file" {
		return "", fmt.Errorf("not a local folder: %s", uris[0])
	}
	return uri.Path, nil
}
