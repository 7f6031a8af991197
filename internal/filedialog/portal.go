//go:build !windows && !darwin

package filedialog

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
func pick(ctx context.Context, r request) ([]string, error) {
	bus, err := connect(ctx)
	if err != nil {
		return nil, fmt.Errorf("reach the session bus: %w", err)
	}
	defer bus.Close()
	signals := make(chan *dbus.Signal, 8)
	bus.Signal(signals)
	if err := bus.AddMatchSignal(dbus.WithMatchInterface(requestInterface), dbus.WithMatchMember("Response")); err != nil {
		return nil, fmt.Errorf("listen to the portal: %w", err)
	}
	var handle dbus.ObjectPath
	options := map[string]dbus.Variant{"directory": dbus.MakeVariant(r.folder), "multiple": dbus.MakeVariant(!r.folder)}
	method := ".OpenFile"
	if r.newName != "" {
		method, options = ".SaveFile", map[string]dbus.Variant{"current_name": dbus.MakeVariant(r.newName)}
	}
	if r.start != "" {
		options["current_folder"] = dbus.MakeVariant([]byte(r.start + "\x00"))
	}
	call := bus.Object(portalName, portalPath).CallWithContext(ctx, chooserInterface+method, 0, "", r.title, options)
	if err := call.Store(&handle); err != nil {
		return nil, fmt.Errorf("call the portal: %w", err)
	}
	for signal := range signals {
		if signal.Path == handle {
			return chosen(signal)
		}
	}
	return nil, errors.New("the session bus closed")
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

func chosen(response *dbus.Signal) ([]string, error) {
	var status uint32
	var results map[string]dbus.Variant
	if err := dbus.Store(response.Body, &status, &results); err != nil {
		return nil, fmt.Errorf("read the portal's answer: %w", err)
	}
	uris, _ := results["uris"].Value().([]string)
	if status != 0 {
		return nil, nil
	}
	var paths []string
	for _, chosen := range uris {
		uri, err := url.Parse(chosen)
		if err != nil || uri.Scheme != "file" {
			return nil, fmt.Errorf("not a local path: %s", chosen)
		}
		paths = append(paths, uri.Path)
	}
	return paths, nil
}
