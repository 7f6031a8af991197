package notifications

import (
	"time"

	"github.com/godbus/dbus/v5"
)

const (
	trayName   = "org.kde.StatusNotifierWatcher"
	menuObject = "/StatusNotifierMenu"
	menu       = "com.canonical.dbusmenu"
)

// Tray is a desktop's tray with one icon in it.
type Tray struct {
	service *Service
	owner   string // of the icon
}

// StartTray puts a tray on the bus, and waits for a program to show its icon there.
func (s *Service) StartTray() *Tray {
	s.t.Helper()
	owners := make(chan string, 4)
	register := func(sender dbus.Sender, _ string) *dbus.Error {
		owners <- string(sender)
		return nil
	}
	s.must(s.conn.ExportMethodTable(map[string]any{"RegisterStatusNotifierItem": register}, "/StatusNotifierWatcher", trayName))
	_, err := s.conn.RequestName(trayName, 0)
	s.must(err)
	select {
	case owner := <-owners:
		return &Tray{service: s, owner: owner}
	case <-time.After(time.Minute):
		s.t.Fatal("no icon came")
		return nil
	}
}

type menuItem struct {
	ID         int32
	Properties map[string]dbus.Variant
	Children   []dbus.Variant
}

// lines returns the visible lines of the icon's menu, but for its separators.
func (t *Tray) lines() (labels []string, ids map[string]int32) {
	var revision uint32
	var root menuItem
	t.service.must(t.call("GetLayout", int32(0), int32(-1), []string{}).Store(&revision, &root))
	ids = map[string]int32{}
	for _, child := range root.Children {
		var item menuItem
		t.service.must(child.Store(&item))
		if label, worded := item.Properties["label"].Value().(string); worded && item.Properties["visible"].Value() != false {
			labels, ids[label] = append(labels, label), item.ID
		}
	}
	return labels, ids
}

// Menu returns the labels of the icon's menu, as they are sent.
func (t *Tray) Menu() []string {
	labels, _ := t.lines()
	return labels
}

// Pick clicks a line of the menu.
func (t *Tray) Pick(label string) {
	_, ids := t.lines()
	t.service.must(t.call("Event", ids[label], "clicked", dbus.MakeVariant(""), uint32(0)).Err)
}

func (t *Tray) call(method string, args ...any) *dbus.Call {
	return t.service.conn.Object(t.owner, menuObject).Call(menu+"."+method, 0, args...)
}
