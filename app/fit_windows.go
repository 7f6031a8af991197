package app

import (
	"unsafe"

	"fyne.io/fyne/v2"
	platform "fyne.io/fyne/v2/driver"
	"golang.org/x/sys/windows"
)

var (
	user32            = windows.NewLazySystemDLL("user32.dll")
	getWindowRect     = user32.NewProc("GetWindowRect")
	monitorFromWindow = user32.NewProc("MonitorFromWindow")
	getMonitorInfo    = user32.NewProc("GetMonitorInfoW")
	moveWindow        = user32.NewProc("MoveWindow")
)

// monitorInfo is a MONITORINFO.
type monitorInfo struct {
	size        uint32
	whole, work windows.Rect
	flags       uint32
}

// fitOnScreen brings a window inside its screen and clear of the taskbar. Fyne centres
// one that is too large, which puts its title bar out of reach, and Windows leaves it there.
func fitOnScreen(window fyne.Window) {
	if native, is := window.(platform.NativeWindow); is {
		native.RunNative(func(context any) {
			if shown, is := context.(platform.WindowsWindowContext); is {
				fit(shown.HWND)
			}
		})
	}
}

func fit(window uintptr) {
	const nearest, repaint = 2, 1
	var frame windows.Rect
	screen := monitorInfo{size: uint32(unsafe.Sizeof(monitorInfo{}))}
	monitor, _, _ := monitorFromWindow.Call(window, nearest)
	hasScreen, _, _ := getMonitorInfo.Call(monitor, uintptr(unsafe.Pointer(&screen)))
	hasFrame, _, _ := getWindowRect.Call(window, uintptr(unsafe.Pointer(&frame)))
	if hasScreen == 0 || hasFrame == 0 {
		return
	}
	x, width := squeeze(frame.Left, frame.Right, screen.work.Left, screen.work.Right)
	y, height := squeeze(frame.Top, frame.Bottom, screen.work.Top, screen.work.Bottom)
	_, _, _ = moveWindow.Call(window, uintptr(x), uintptr(y), uintptr(width), uintptr(height), repaint) // or it stays where it is
}

// squeeze shortens and moves a span as little as brings it between two edges.
func squeeze(from, to, low, high int32) (start, length int32) {
	length = min(to-from, high-low)
	return min(max(from, low), high-length), length
}
