package desktop

import (
	"context"
	"fmt"
	"image"
	"io"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"testing"
	"time"

	"orca/internal/process"
	"orca/internal/testrig/realagent"
)

// patience only turns a hang into a failure.
const patience = time.Minute

// Display is an X server of one test's own, with its keyboard and mouse.
type Display struct {
	t      testing.TB
	name   string // as DISPLAY gives it
	frames string // the folder of the file that holds the screen
}

// NewDisplay starts a server, with no window manager, that ends with the test.
func NewDisplay(t testing.TB) *Display {
	t.Helper()
	if testing.Short() || runtime.GOOS != "linux" {
		t.Skip("a real window is tested only on Linux, and not with -short")
	}
	if why := lacking(); why != "" {
		realagent.Missing(t, why)
	}
	d := &Display{t: t, frames: t.TempDir()}
	// It listens on an abstract socket alone. In a network namespace it may get
	// the number of the user's own display, whose socket file it would replace.
	server := d.start("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-nolisten", "unix",
		"-screen", "0", "1400x900x24", "-dpi", "96", "-fbdir", d.frames, "-nocursor", "-noreset")
	var number int
	if _, err := fmt.Fscanln(server.Stdout(), &number); err != nil {
		server.End(t.Context())
		t.Fatalf("Xvfb named no display: %v\n%s", err, server.Farewell())
	}
	d.name = ":" + strconv.Itoa(number)
	return d
}

func (d *Display) command(tool string, args ...string) process.Command {
	d.t.Helper()
	path, err := exec.LookPath(tool)
	if err != nil {
		d.t.Fatal(err)
	}
	return process.Command{Path: path, Args: args, Env: []string{"DISPLAY=" + d.name, "LANG=C.UTF-8"}}
}

// start runs a tool until the test ends.
func (d *Display) start(tool string, args ...string) *process.Child {
	d.t.Helper()
	return d.run(d.command(tool, args...))
}

func (d *Display) run(command process.Command) *process.Child {
	d.t.Helper()
	child, err := process.Start(command)
	if err != nil {
		d.t.Fatal(err)
	}
	d.t.Cleanup(func() { child.End(context.WithoutCancel(d.t.Context())) })
	return child
}

func (d *Display) try(tool string, args ...string) (string, error) {
	ctx, cancel := context.WithTimeout(d.t.Context(), patience)
	defer cancel()
	out, err := process.Output(ctx, d.command(tool, args...))
	return string(out), err
}

func (d *Display) xdotool(args ...string) {
	d.t.Helper()
	if _, err := d.try("xdotool", args...); err != nil {
		d.t.Fatalf("xdotool %q: %v", args, err)
	}
}

// Type presses a key for each character. Paste what a US keyboard lacks: for
// that xdotool remaps a key for a moment, which a busy window misses.
func (d *Display) Type(text string) {
	d.t.Helper()
	d.xdotool("type", "--", text)
}

// Press presses keys and chords by their X names: "Return", "ctrl+shift+n".
func (d *Display) Press(keys ...string) {
	d.t.Helper()
	d.xdotool(append([]string{"key", "--"}, keys...)...)
}

// Click clicks a point of the screen.
func (d *Display) Click(at image.Point) {
	d.t.Helper()
	d.xdotool("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y), "click", "1")
}

// Drag drags the pointer from one point to another, by way of the middle:
// Fyne starts a drag only at the second move.
func (d *Display) Drag(from, to image.Point) {
	d.t.Helper()
	d.Hover(from)
	d.xdotool("mousedown", "1")
	d.Hover(from.Add(to).Div(2))
	d.Hover(to)
	d.xdotool("mouseup", "1")
}

// Hover moves the pointer, which is also how to get it off a button.
func (d *Display) Hover(at image.Point) {
	d.t.Helper()
	d.xdotool("mousemove", strconv.Itoa(at.X), strconv.Itoa(at.Y))
}

// SetClipboard returns once the text, of up to [process.MaxOutput] bytes, can be pasted.
func (d *Display) SetClipboard(text string) {
	d.t.Helper()
	stdin := d.start("xclip", "-selection", "clipboard", "-quiet").Stdin()
	if _, err := io.WriteString(stdin, text); err != nil {
		d.t.Fatal(err)
	}
	stdin.(io.Closer).Close()
	d.Await("the clipboard to be set", func() bool { return d.Clipboard() == text })
}

// CopyFile returns once a file's bytes can be pasted, as that media type.
func (d *Display) CopyFile(mediaType, path string) {
	d.t.Helper()
	d.start("xclip", "-selection", "clipboard", "-quiet", "-target", mediaType, path)
	d.Await("the clipboard to be set", func() bool {
		targets, _ := d.try("xclip", "-selection", "clipboard", "-out", "-target", "TARGETS")
		return strings.Contains(targets, mediaType)
	})
}

// Clipboard returns the text that a paste would give, or "" if there is none.
func (d *Display) Clipboard() string {
	text, _ := d.try("xclip", "-selection", "clipboard", "-out") // it fails when there is none
	return text
}

// Await waits for a condition. If that never holds it fails the test and keeps a screenshot.
func (d *Display) Await(what string, holds func() bool) {
	d.t.Helper()
	for deadline := time.Now().Add(patience); !holds(); time.Sleep(40 * time.Millisecond) {
		if time.Now().After(deadline) {
			d.t.Fatalf("gave up waiting for %s; the screen is in %s", what, d.keepScreenshot())
		}
	}
}
