package notify

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/godbus/dbus/v5"
)

const (
	service = "org.freedesktop.Notifications"
	object  = "/org/freedesktop/Notifications"
)

// bus is the freedesktop.org notification service. It connects at the first note.
type bus struct {
	clicked   func(key string)
	conn      *dbus.Conn
	listening sync.WaitGroup

	mu    sync.Mutex
	shown map[string]uint32 // the service's ids, by key
}

var markup = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

func (b *bus) Show(ctx context.Context, note Note) error {
	if err := b.connect(ctx); err != nil {
		return fmt.Errorf("connect to the session bus: %w", err)
	}
	var abilities []string
	if err := b.call(ctx, "GetCapabilities").Store(&abilities); err != nil {
		return fmt.Errorf("find the notification service: %w", err)
	}
	if slices.Contains(abilities, "body-markup") {
		note.Body = markup.Replace(note.Body)
	}
	// The lock is held until the id is known, or a quick click would find no key.
	b.mu.Lock()
	defer b.mu.Unlock()
	const defaultExpiry = int32(-1)
	hints := map[string]dbus.Variant{"desktop-entry": dbus.MakeVariant("orca-desktop")} // for the icon
	var id uint32
	err := b.call(ctx, "Notify", "Orca", b.shown[note.Key], "", plain(note.Title), plain(note.Body),
		[]string{"default", "Orca"}, hints, defaultExpiry).Store(&id)
	if err != nil {
		return fmt.Errorf("notify: %w", err)
	}
	b.shown[note.Key] = id
	return nil
}

func (b *bus) Withdraw(ctx context.Context, key string) error {
	b.mu.Lock()
	id, shown := b.shown[key]
	delete(b.shown, key)
	b.mu.Unlock()
	if !shown {
		return nil
	}
	return b.call(ctx, "CloseNotification", id).Err
}

func (b *bus) Close() {
	if b.conn != nil {
		_ = b.conn.Close() // nothing is lost with it
	}
	b.listening.Wait()
}

func (b *bus) call(ctx context.Context, method string, args ...any) *dbus.Call {
	return b.conn.Object(service, object).CallWithContext(ctx, service+"."+method, 0, args...)
}

func (b *bus) connect(ctx context.Context) error {
	if b.conn != nil && b.conn.Connected() {
		return nil
	}
	conn, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = conn.Close() })() // the handshake takes no context
	if err = conn.Auth(nil); err == nil {
		err = conn.Hello()
	}
	if err == nil {
		err = conn.AddMatchSignal(dbus.WithMatchSender(service), dbus.WithMatchInterface(service))
	}
	if err != nil {
		_ = conn.Close()
		return err
	}
	signals := make(chan *dbus.Signal, 16)
	conn.Signal(signals)
	b.conn = conn
	b.listening.Go(func() {
		for signal := range signals {
			b.heard(signal)
		}
	})
	return nil
}

// heard takes the service's signals, which are about other programs' notes too.
func (b *bus) heard(signal *dbus.Signal) {
	if len(signal.Body) == 0 {
		return
	}
	b.mu.Lock()
	shown := maps.Clone(b.shown)
	if signal.Name == service+".NotificationClosed" {
		maps.DeleteFunc(b.shown, func(_ string, id uint32) bool { return signal.Body[0] == id })
	}
	b.mu.Unlock()
	for key, id := range shown {
		if signal.Name == service+".ActionInvoked" && signal.Body[0] == id {
			b.clicked(key)
		}
	}
}

// plain drops what neither D-Bus nor a process's arguments can carry.
func plain(text string) string { return strings.ReplaceAll(strings.ToValidUTF8(text, "?"), "\x00", "") }
