//go:build !wayland

package xim

/*
#cgo LDFLAGS: -lX11 -Wl,--wrap=XFilterEvent
#include <stdlib.h>
#include <string.h>
#include <X11/Xlib.h>
#include <X11/keysym.h>

Bool __real_XFilterEvent(XEvent *event, Window window);

// uim composes with Ctrl+Shift and a letter as if Ctrl were not held, and never hands it back.
static Bool lostInUim(XKeyEvent *key) {
	const unsigned chord = ControlMask | ShiftMask;
	if ((key->state & chord) != chord || key->keycode == 0) {
		return False;
	}
	const char *method = getenv("XMODIFIERS");
	KeySym symbol = XLookupKeysym(key, 0);
	return method != NULL && strstr(method, "@im=uim") != NULL && XK_a <= symbol && symbol <= XK_z;
}

// The linker sends GLFW's calls of XFilterEvent here. No event has the type 0,
// so GLFW passes over it. A release is never hidden, or a key could stay down.
Bool __wrap_XFilterEvent(XEvent *event, Window window) {
	Bool pressed = event->type == KeyPress;
	if (pressed && lostInUim(&event->xkey)) {
		return False;
	}
	Bool taken = __real_XFilterEvent(event, window);
	if (pressed && taken) {
		event->type = 0;
	}
	return taken;
}
*/
import "C"
