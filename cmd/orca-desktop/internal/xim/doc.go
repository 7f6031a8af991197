// Package xim keeps from the window the keys that an X input method takes.
//
// Xlib offers each key to the input method, which hands back, a moment later,
// those that it has no use for. GLFW reports the key at once all the same, so
// the Enter that confirms a composition would send the message, and any key
// could overtake the characters typed before it. Linking this package makes
// GLFW see a key only when it comes back. Elsewhere than on X11 it does nothing.
package xim
