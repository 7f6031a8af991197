package awake

import (
	"context"
	"fmt"
	"unsafe"

	"golang.org/x/sys/windows"
)

var (
	kernel32           = windows.NewLazySystemDLL("kernel32.dll")
	powerCreateRequest = kernel32.NewProc("PowerCreateRequest")
	powerSetRequest    = kernel32.NewProc("PowerSetRequest")
	powerClearRequest  = kernel32.NewProc("PowerClearRequest")
)

// reasonContext is a REASON_CONTEXT that holds a simple string.
type reasonContext struct {
	version, flags uint32
	text           *uint16
	_              [2]uint32 // the rest of the union
	_              uintptr
}

// hold keeps a power request until ctx ends.
func hold(ctx context.Context) error {
	const simpleString, systemRequired = 1, 1
	reason := reasonContext{flags: simpleString, text: windows.StringToUTF16Ptr("An agent is working")}
	request, _, err := powerCreateRequest.Call(uintptr(unsafe.Pointer(&reason)))
	if windows.Handle(request) == windows.InvalidHandle {
		return fmt.Errorf("create power request: %w", err)
	}
	defer windows.CloseHandle(windows.Handle(request)) //nolint:errcheck // nothing depends on it
	if ok, _, err := powerSetRequest.Call(request, systemRequired); ok == 0 {
		return fmt.Errorf("set power request: %w", err)
	}
	<-ctx.Done()
	_, _, _ = powerClearRequest.Call(request, systemRequired) // closing it clears it too
	return nil
}
