// Package tray is Orca's icon in the system's tray, with a count and a menu.
//
// It uses Fyne's tray library without Fyne's desktop.App, which has to be set
// up before the first frame, opens a second OpenGL window through which macOS's
// Quit gets by unasked, and on Linux panics at the end if there was no bus.
package tray

import (
	"context"
	"runtime"
	"strings"
	"sync"
	"unicode"

	"fyne.io/systray"
)

// MostChats is how many chats the menu has room for.
const MostChats = 10

// Item is a line of the menu. Its label may be any text.
type Item struct {
	Label string
	Run   func()
}

// State is all that the tray shows.
type State struct {
	Name, Tip            string
	Count                int
	Show, Overview, Quit Item
	Chats                []Item
}

// items returns one item for each line that the menu can have, those not in use without a Run.
func (s State) items() []Item {
	items := make([]Item, MostChats+3)
	copy(items[1:MostChats+1], s.Chats)
	items[0], items[MostChats+1], items[MostChats+2] = s.Show, s.Overview, s.Quit
	return items
}

// Icon is the icon. A process may have one. Its methods never block.
type Icon struct {
	post    func(func())
	end     context.CancelFunc
	changed chan struct{}
	// lines are never removed, since the library panics on a click that meets a removal.
	lines []*systray.MenuItem

	mu      sync.Mutex
	state   State
	shown   []Item // as the menu has them
	started bool
}

// New returns an icon that appears after the first Set, once there is a tray.
// Post runs a function on the UI thread, and hasLoop says that this thread runs
// the system's event loop, without which only a tray on D-Bus works.
func New(post func(func()), hasLoop bool) *Icon {
	ctx, end := context.WithCancel(context.Background())
	i := &Icon{post: post, end: end, changed: make(chan struct{}, 1)}
	if hasLoop || onBus {
		go i.run(ctx)
	}
	return i
}

const onBus = runtime.GOOS != "darwin" && runtime.GOOS != "windows"

// Set changes what the icon shows.
func (i *Icon) Set(state State) {
	i.mu.Lock()
	defer i.mu.Unlock()
	i.state = state
	select {
	case i.changed <- struct{}{}:
	default:
	}
}

// Close is for the end of the process, which takes the icon away everywhere but on Windows.
func (i *Icon) Close() {
	i.end()
	i.mu.Lock()
	defer i.mu.Unlock()
	if i.started && runtime.GOOS == "windows" {
		systray.Quit()
	}
}

func (i *Icon) run(ctx context.Context) {
	if !await(ctx, i.changed) || !i.start(ctx) {
		return
	}
	for await(ctx, i.changed) {
		i.show()
	}
}

func await(ctx context.Context, signal <-chan struct{}) bool {
	select {
	case <-signal:
		return ctx.Err() == nil
	case <-ctx.Done():
		return false
	}
}

// start builds the menu before a bus can ask for it, but after a native tray exists.
func (i *Icon) start(ctx context.Context) bool {
	if onBus {
		if !awaitWatcher(ctx) {
			return false
		}
		start, _ := systray.RunWithExternalLoop(nil, nil)
		i.build(ctx)
		start()
		return true
	}
	started := make(chan struct{})
	i.post(func() {
		start, _ := systray.RunWithExternalLoop(nil, nil)
		start()
		i.mu.Lock()
		defer i.mu.Unlock()
		i.started = true
		close(started)
	})
	if !await(ctx, started) {
		return false
	}
	i.build(ctx)
	return true
}

func (i *Icon) build(ctx context.Context) {
	for number := range len(State{}.items()) {
		if number == 1 || number == MostChats+2 {
			systray.AddSeparator()
		}
		line := systray.AddMenuItem("", "")
		i.lines = append(i.lines, line)
		go func() {
			for await(ctx, line.ClickedCh) {
				i.clicked(number)
			}
		}()
	}
	i.show()
}

func (i *Icon) clicked(line int) {
	i.mu.Lock()
	shown := i.shown
	i.mu.Unlock()
	if line < len(shown) && shown[line].Run != nil {
		i.post(shown[line].Run)
	}
}

func (i *Icon) show() {
	i.mu.Lock()
	state := i.state
	items := state.items()
	i.shown = items
	i.mu.Unlock()
	for number, item := range items {
		if line := i.lines[number]; item.Run == nil {
			line.Hide()
		} else {
			line.SetTitle(plain(item.Label, runtime.GOOS))
			line.Show()
		}
	}
	if onBus { // where some trays crash without one. On macOS it would stand beside the icon.
		systray.SetTitle(state.Name)
	}
	systray.SetTooltip(state.Tip)
	systray.SetIcon(picture(state.Count, runtime.GOOS))
}

// plain returns a label as one short line, in which that system finds no access key.
func plain(label, system string) string {
	const longest = 60
	unfit := func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }
	letters := []rune(strings.Join(strings.FieldsFunc(label, unfit), " "))
	if len(letters) > longest {
		letters = append(letters[:longest-1], '…')
	}
	switch label = string(letters); system {
	case "darwin":
		return label
	case "windows":
		return strings.ReplaceAll(label, "&", "&&")
	default:
		return strings.ReplaceAll(label, "_", "__")
	}
}
