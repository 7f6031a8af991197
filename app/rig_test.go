package app

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fyne.io/fyne/v2"
	keys "fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"

	"orca/chat"
	"orca/host"
	"orca/internal/agent/demo"
	"orca/internal/api"
	"orca/internal/profile"
	"orca/internal/settings"
)

// patience bounds a wait for something that should take milliseconds.
const patience = time.Minute

func TestMain(m *testing.M) {
	switch {
	case len(os.Args) < 2:
	case os.Args[1] == demo.Argument:
		os.Exit(demo.Main())
	case os.Args[1] == BackgroundArgument:
		os.Exit(Background(context.Background(), os.Stderr))
	case os.Args[1] == wireArgument:
		os.Exit(joinWire(os.Args[2]))
	}
	os.Exit(m.Run())
}

// toolkit is Fyne's test app with what that lacks: a UI thread with a queue.
type toolkit struct {
	fyne.App
	queue chan func()
	quit  chan struct{}
	// look is run after each job, on that thread.
	look    func()
	windows []*window
}

// window is Fyne's test window with what that lacks: being hidden, and a close button.
type window struct {
	fyne.Window
	onShow, closed bool
	clickClose     func()
}

func (w *window) Show()                          { w.onShow = true }
func (w *window) Hide()                          { w.onShow = false }
func (w *window) SetCloseIntercept(click func()) { w.clickClose = click }

func (w *window) Close() {
	w.onShow, w.closed = false, true
	w.Window.Close()
}

func (k *toolkit) Metadata() fyne.AppMetadata { return fyne.AppMetadata{Name: "Orca"} }

func (k *toolkit) NewWindow(title string) fyne.Window {
	w := &window{Window: k.App.NewWindow(title)}
	k.windows = append(k.windows, w)
	return w
}

func (k *toolkit) Driver() fyne.Driver { return driver{k.App.Driver(), k.queue} }
func (k *toolkit) Quit()               { close(k.quit) }

func (k *toolkit) Run() {
	k.Lifecycle().(interface{ OnStarted() func() }).OnStarted()()
	for {
		select {
		case job := <-k.queue:
			if job(); k.look != nil {
				k.look()
			}
		case <-k.quit:
			return
		}
	}
}

type driver struct {
	fyne.Driver
	queue chan func()
}

func (d driver) DoFromGoroutine(job func(), _ bool) { d.queue <- job }

// rig is a machine with nothing on it but a profile and a project.
type rig struct {
	t                      *testing.T
	home, profile, project string

	toolkit *toolkit
	stderr  bytes.Buffer
	end     context.CancelFunc
	exit    chan int
}

func newRig(t *testing.T) *rig {
	r := &rig{t: t, home: t.TempDir(), profile: t.TempDir(), project: t.TempDir()}
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); name != "" && !strings.EqualFold(name, "SystemRoot") {
			t.Setenv(name, "")
			_ = os.Unsetenv(name)
		}
	}
	for name, value := range map[string]string{
		"CLAUDE_CONFIG_DIR": "", "CODEX_HOME": "",
		"HOME": r.home, "USERPROFILE": r.home, "PATH": r.home, "LANG": "en_US.UTF-8", scaleVariable: "",
		"DBUS_SESSION_BUS_ADDRESS": "unix:path=" + filepath.Join(r.home, "none"),
		"DBUS_SYSTEM_BUS_ADDRESS":  "unix:path=" + filepath.Join(r.home, "none"),
		profile.DesktopVariable:    r.profile, demo.PaceVariable: "0s",
		"GORACE": "atexit_sleep_ms=0", // or each child that is this binary takes a second to exit
	} {
		t.Setenv(name, value)
	}
	r.settings("")
	r.write(filepath.Join(r.profile, windowFile), `{"agent": "demo"}`)
	return r
}

// settings writes the file, in which Claude Code is a program that doesn't exist.
func (r *rig) settings(members string) {
	missing := filepath.ToSlash(filepath.Join(r.home, "claude"))
	r.write(filepath.Join(r.profile, settings.FileName), `{`+members+`"agents": {"claude": {"command": ["`+missing+`"]}}}`)
}

func (r *rig) write(path, content string) {
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		r.t.Fatal(err)
	}
}

// launch starts the app, and waits until it shows a label.
func (r *rig) launch(dir, label string) {
	r.t.Helper()
	r.launchWith(Launch{Dir: dir}, label)
}

func (r *rig) launchWith(launch Launch, label string) {
	r.t.Helper()
	k := &toolkit{App: test.NewApp(), queue: make(chan func(), 64), quit: make(chan struct{})}
	k.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }).SetOnStoppedHookExecuted(func() {}) // as the real app has
	fyne.SetCurrentApp(k)
	ctx, end := context.WithCancel(context.Background())
	r.toolkit, r.end, r.exit = k, end, make(chan int, 1)
	launch.Toolkit, launch.Stderr = func() fyne.App { return k }, &r.stderr
	go func() { r.exit <- Run(ctx, launch) }()
	r.t.Cleanup(r.quit)
	r.awaitText(label)
}

// quit ends the app as a signal does.
func (r *rig) quit() {
	if r.end == nil {
		return
	}
	r.end()
	r.end = nil
	if code := <-r.exit; code != exitDone {
		r.t.Errorf("exit code %d: %s", code, &r.stderr)
	}
}

// quitBy waits for the app to end as a result of what the user does.
func (r *rig) quitBy(act func()) {
	r.t.Helper()
	r.toolkit.queue <- act
	select {
	case <-r.toolkit.quit:
		r.end = func() {}
		r.quit()
	case <-time.After(patience):
		r.t.Fatal("the app didn't quit")
	}
}

// await waits for a condition, which is tried on the UI thread after all that happens there.
func (r *rig) await(what string, met func() bool) {
	r.t.Helper()
	var over atomic.Bool
	done := make(chan struct{})
	r.toolkit.queue <- func() {
		r.toolkit.look = func() {
			if !over.Load() && met() && !over.Swap(true) {
				close(done)
			}
		}
	}
	select {
	case <-done:
	case <-time.After(patience):
		over.Store(true)
		r.t.Fatalf("still waiting for %s", what)
	}
}

func (r *rig) do(job func()) {
	r.await("the UI thread", func() bool {
		job()
		return true
	})
}

func (r *rig) awaitText(text string) {
	r.t.Helper()
	r.await(text, func() bool { return r.says(text) })
}

func (r *rig) canvas() fyne.Canvas {
	windows := r.toolkit.Driver().AllWindows()
	return windows[len(windows)-1].Canvas()
}

func (r *rig) says(text string) bool {
	return r.find(func(o fyne.CanvasObject) bool {
		label, worded := o.(interface{ Text() string })
		return worded && strings.Contains(label.Text(), text)
	}) != nil
}

// find returns the first object on show that matches, or nil. A dialog's come first.
func (r *rig) find(matches func(fyne.CanvasObject) bool) fyne.CanvasObject {
	for waiting := append(slices.Clone(r.canvas().Overlays().List()), r.canvas().Content()); len(waiting) > 0; {
		o := waiting[0]
		if waiting = waiting[1:]; o == nil || !o.Visible() {
			continue
		}
		if matches(o) {
			return o
		}
		if w, isWidget := o.(fyne.Widget); isWidget {
			waiting = slices.Concat(test.WidgetRenderer(w).Objects(), waiting)
		}
	}
	return nil
}

func (r *rig) chord(modifier fyne.KeyModifier, key fyne.KeyName) {
	shortcut := &keys.CustomShortcut{KeyName: key, Modifier: fyne.KeyModifierShortcutDefault | modifier}
	r.canvas().(fyne.Shortcutable).TypedShortcut(shortcut)
}

func (r *rig) release(key fyne.KeyName) {
	if focused, hears := r.canvas().Focused().(keys.Keyable); hears {
		focused.KeyUp(&fyne.KeyEvent{Name: key})
	}
}

func labelOf(o fyne.CanvasObject) string {
	if button, worded := o.(interface{ Label() string }); worded {
		return button.Label()
	}
	return ""
}

// press presses the button with that label, once there is one.
func (r *rig) press(label string) {
	r.t.Helper()
	r.await("the button "+label, func() bool {
		button, found := r.find(func(o fyne.CanvasObject) bool { return labelOf(o) == label }).(fyne.Tappable)
		if found {
			button.Tapped(nil)
		}
		return found
	})
}

func (r *rig) typeText(text string) {
	for _, letter := range text {
		r.canvas().Focused().TypedRune(letter)
	}
}

func (r *rig) enter(text string) {
	r.do(func() {
		r.typeText(text)
		r.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyReturn})
	})
}

func (r *rig) draft() string {
	if composer, focused := r.canvas().Focused().(interface{ Text() string }); focused {
		return composer.Text()
	}
	return "(no composer)"
}

// stored reads the open chat's items and draft from the profile of an app that has quit.
func (r *rig) stored() (items []chat.Item, draft string) {
	r.t.Helper()
	h, id := host.Open(r.profile), recall(r.profile).Chat
	defer h.Close()
	update, err := h.Watch(id, chat.Range{At: chat.End, Before: 100}).Next(r.t.Context())
	var content chat.Content
	if err == nil {
		content, err = h.Draft(r.t.Context(), id)
	}
	if err != nil {
		r.t.Fatal(err)
	}
	return update.Page.Items, content.Text
}

func (r *rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r *rig) awaitGone(text string) {
	r.t.Helper()
	r.await("no more "+text, func() bool { return !r.says(text) })
}

// awaitIdle asks the host, since the window may not yet show the work that has ended.
func (r *rig) awaitIdle() {
	r.t.Helper()
	for client, began := api.NewClient(r.profile), time.Now(); time.Since(began) < patience; time.Sleep(10 * time.Millisecond) {
		chats, err := client.List(r.t.Context(), false)
		if err == nil && !slices.ContainsFunc(chats, func(s chat.Summary) bool { return s.Status != chat.Idle }) {
			return
		}
	}
	r.t.Fatal("a chat is still at work")
}

// keys presses a key with Mod, and then others alone.
func (r *rig) keys(withMod fyne.KeyName, alone ...fyne.KeyName) {
	r.do(func() {
		r.chord(0, withMod)
		for _, key := range alone {
			r.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
		}
	})
}
