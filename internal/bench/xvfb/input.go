package xvfb

import (
	"context"
	"errors"
	"image"
	"os/exec"
	"slices"
	"time"

	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"orca/internal/process"
)

// Key is an X keysym. That of a small letter, a digit or a space is its character.
type Key xproto.Keysym

// The keys that have no character.
const (
	Backspace Key = 0xff08
	Escape    Key = 0xff1b
	PageUp    Key = 0xff55
	Shift     Key = 0xffe1
	Control   Key = 0xffe3
)

func (s *Screen) readKeys() error {
	setup := xproto.Setup(s.conn)
	mapping, err := xproto.GetKeyboardMapping(s.conn, setup.MinKeycode, byte(setup.MaxKeycode-setup.MinKeycode+1)).Reply()
	if err != nil {
		return err
	}
	s.keys = map[Key]xproto.Keycode{}
	for i, each := 0, int(mapping.KeysymsPerKeycode); i < len(mapping.Keysyms); i += each {
		if key := Key(mapping.Keysyms[i]); s.keys[key] == 0 {
			s.keys[key] = setup.MinKeycode + xproto.Keycode(i/each)
		}
	}
	return nil
}

// fake queues an event. The program's next wait is what notices a lost server.
func (s *Screen) fake(kind, detail byte, at image.Point) {
	xtest.FakeInput(s.conn, kind, detail, 0, s.root, int16(at.X), int16(at.Y), 0)
}

// Press holds the keys down in order, and lets them go.
func (s *Screen) Press(chord ...Key) {
	for _, key := range chord {
		s.fake(xproto.KeyPress, byte(s.keys[key]), image.Point{})
	}
	for _, key := range slices.Backward(chord) {
		s.fake(xproto.KeyRelease, byte(s.keys[key]), image.Point{})
	}
}

// Hover moves the pointer.
func (s *Screen) Hover(at image.Point) { s.fake(xproto.MotionNotify, 0, at) }

// WheelUp turns the wheel by some notches.
func (s *Screen) WheelUp(notches int) {
	for range notches {
		s.fake(xproto.ButtonPress, xproto.ButtonIndex4, image.Point{})
		s.fake(xproto.ButtonRelease, xproto.ButtonIndex4, image.Point{})
	}
}

// topWindow returns the window in front.
func (s *Screen) topWindow() (xproto.Window, error) {
	tree, err := xproto.QueryTree(s.conn, s.root).Reply()
	if err != nil {
		return 0, err
	}
	for _, window := range slices.Backward(tree.Children) {
		if is, err := xproto.GetWindowAttributes(s.conn, window).Reply(); err == nil && is.MapState == xproto.MapStateViewable {
			return window, nil
		}
	}
	return 0, errors.New("no window is on the screen")
}

// Focus gives the program's window the whole screen and the keyboard. From here on its frames are counted.
func (p *Program) Focus() (err error) {
	if p.window, err = p.screen.topWindow(); err != nil {
		return err
	}
	p.Resize(Bounds.Size())
	return xproto.SetInputFocusChecked(p.screen.conn, xproto.InputFocusParent, p.window, xproto.TimeCurrentTime).Check()
}

// Resize changes the size of the window that has the focus.
func (p *Program) Resize(size image.Point) {
	const place = xproto.ConfigWindowX | xproto.ConfigWindowY | xproto.ConfigWindowWidth | xproto.ConfigWindowHeight
	p.mu.Lock()
	p.size = size
	p.mu.Unlock()
	xproto.ConfigureWindow(p.screen.conn, p.window, place, []uint32{0, 0, uint32(size.X), uint32(size.Y)})
}

// Copy puts a file's text on the clipboard, until the function that it returns is called.
func (s *Screen) Copy(ctx context.Context, file string) (release func(), err error) {
	path, err := exec.LookPath("xclip")
	if err != nil {
		return nil, err
	}
	owner, err := process.Start(process.Command{Path: path, Args: []string{"-display", s.name, "-selection", "clipboard", "-quiet", file}})
	if err != nil {
		return nil, err
	}
	release = func() { owner.End(context.WithoutCancel(ctx)) }
	const name = "CLIPBOARD"
	clipboard, err := xproto.InternAtom(s.conn, false, uint16(len(name)), name).Reply()
	for deadline := time.Now().Add(patience); err == nil; time.Sleep(glance) {
		var selection *xproto.GetSelectionOwnerReply
		if selection, err = xproto.GetSelectionOwner(s.conn, clipboard.Atom).Reply(); err == nil && selection.Owner != 0 {
			return release, nil
		} else if time.Now().After(deadline) {
			err = errors.New("xclip did not take the clipboard")
		}
	}
	release()
	return nil, err
}
