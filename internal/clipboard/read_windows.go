package clipboard

import (
	"context"
	"fmt"
	"runtime"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	user32         = windows.NewLazySystemDLL("user32.dll")
	openClipboard  = user32.NewProc("OpenClipboard")
	closeClipboard = user32.NewProc("CloseClipboard")
	clipboardData  = user32.NewProc("GetClipboardData")
	registerFormat = user32.NewProc("RegisterClipboardFormatW")

	kernel32     = windows.NewLazySystemDLL("kernel32.dll")
	globalLock   = kernel32.NewProc("GlobalLock")
	globalUnlock = kernel32.NewProc("GlobalUnlock")
	globalSize   = kernel32.NewProc("GlobalSize")
)

// read prefers a PNG, which alone tells what is transparent.
func read(ctx context.Context, _ int) (content Content, err error) {
	const bitmapFormat = 8 // CF_DIB
	pngFormat, _, _ := registerFormat.Call(uintptr(unsafe.Pointer(windows.StringToUTF16Ptr("PNG"))))
	var bitmap []byte
	err = whileOpen(ctx, func() {
		if content.Image = held(pngFormat); content.Image == nil {
			bitmap = held(bitmapFormat)
		}
	})
	if bitmap != nil {
		content.Image, err = bitmapToPNG(bitmap)
	}
	return content, err
}

// whileOpen waits for its turn: one thread of one program has the clipboard at a time.
func whileOpen(ctx context.Context, use func()) error {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	for {
		opened, _, err := openClipboard.Call(0)
		if opened != 0 {
			break
		}
		select {
		case <-ctx.Done():
			return fmt.Errorf("open the clipboard: %w", err)
		case <-time.After(10 * time.Millisecond):
		}
	}
	defer closeClipboard.Call() //nolint:errcheck // it fails only if it isn't open
	use()
	return nil
}

// held returns a copy of what the open clipboard has in a format, or nil.
func held(format uintptr) []byte {
	memory, _, _ := clipboardData.Call(format)
	if memory == 0 {
		return nil
	}
	address, _, _ := globalLock.Call(memory)
	defer globalUnlock.Call(memory) //nolint:errcheck // nothing depends on it
	size, _, _ := globalSize.Call(memory)
	data := make([]byte, size)
	if size == 0 || windows.ReadProcessMemory(windows.CurrentProcess(), address, &data[0], size, nil) != nil {
		return nil
	}
	return data
}
