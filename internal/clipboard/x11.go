//go:build !windows && !darwin

package clipboard

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/url"
	"os"
	"slices"
	"strings"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/xproto"
)

const fileList = "text/uri-list"

// The library would print a line for every display that needs no password.
func init() { xgb.Logger.SetOutput(io.Discard) }

// read asks the selection's owner itself, since no clipboard library takes the
// pieces in which X11 sends a large picture. Under Wayland, XWayland relays it.
func read(ctx context.Context, limit int) (Content, error) {
	conn, err := connect()
	if err != nil {
		return Content{}, fmt.Errorf("reach the display: %w", err)
	}
	r := &requestor{conn: conn, limit: limit, events: make(chan xgb.Event)}
	go r.listen()
	defer r.close()
	if err := r.open(); err != nil {
		return Content{}, fmt.Errorf("make a window for the clipboard: %w", err)
	}
	targets, err := r.convert(ctx, "TARGETS")
	if err != nil {
		return Content{}, err
	}
	var offered []xproto.Atom
	for ; len(targets) >= 4; targets = targets[4:] {
		offered = append(offered, xproto.Atom(xgb.Get32(targets)))
	}
	if slices.Contains(offered, r.atom(fileList)) {
		uris, err := r.convert(ctx, fileList)
		if files := localFiles(string(uris)); err != nil || files != nil {
			return Content{Files: files}, err
		}
	}
	// The last two can't be attached, and are read so that the user is told that.
	for _, format := range []string{"image/png", "image/jpeg", "image/webp", "image/gif", "image/bmp", "image/tiff"} {
		if slices.Contains(offered, r.atom(format)) {
			image, err := r.convert(ctx, format)
			return Content{Image: image}, err
		}
	}
	return Content{}, nil
}

// connect first tries a local display's abstract socket, as the toolkit does: in
// a sandbox it may be the only one. The library sends no password there.
func connect() (*xgb.Conn, error) {
	if local, isLocal := strings.CutPrefix(os.Getenv("DISPLAY"), ":"); isLocal {
		number, _, _ := strings.Cut(local, ".")
		if socket, err := net.DialUnix("unix", nil, &net.UnixAddr{Name: "@/tmp/.X11-unix/X" + number}); err == nil {
			if conn, err := xgb.NewConnNet(socket); err == nil {
				return conn, nil
			}
			_ = socket.Close() // it was refused
		}
	}
	return xgb.NewConn()
}

func localFiles(uris string) []string {
	var files []string
	for line := range strings.Lines(uris) {
		if uri, err := url.Parse(strings.TrimSpace(line)); err == nil && uri.Scheme == "file" && (uri.Host == "" || uri.Host == "localhost") {
			files = append(files, uri.Path)
		}
	}
	return files
}

// requestor is an unseen window, in whose property the owner puts its answers.
type requestor struct {
	conn     *xgb.Conn
	limit    int
	events   chan xgb.Event
	window   xproto.Window
	property xproto.Atom
}

func (r *requestor) open() (err error) {
	if r.window, err = xproto.NewWindowId(r.conn); err != nil {
		return err
	}
	r.property = r.atom("ORCA_PASTE")
	root := xproto.Setup(r.conn).DefaultScreen(r.conn).Root
	return xproto.CreateWindowChecked(r.conn, 0, r.window, root, 0, 0, 1, 1, 0, xproto.WindowClassInputOnly, 0,
		xproto.CwEventMask, []uint32{xproto.EventMaskPropertyChange}).Check()
}

func (r *requestor) listen() {
	defer close(r.events)
	for {
		event, err := r.conn.WaitForEvent()
		if event == nil && err == nil {
			return
		}
		r.events <- event
	}
}

func (r *requestor) close() {
	r.conn.Close()
	for range r.events { // lets listen end
	}
}

// atom returns None if the display has gone, which the next request then reports.
func (r *requestor) atom(name string) xproto.Atom {
	reply, err := xproto.InternAtom(r.conn, false, uint16(len(name)), name).Reply()
	if err != nil || reply == nil {
		return xproto.AtomNone
	}
	return reply.Atom
}

// convert returns the clipboard in one format, or nothing if it has no owner or the owner declines.
func (r *requestor) convert(ctx context.Context, format string) ([]byte, error) {
	xproto.ConvertSelection(r.conn, r.window, r.atom("CLIPBOARD"), r.atom(format), r.property, xproto.TimeCurrentTime)
	answer, err := next(ctx, r, func(xproto.SelectionNotifyEvent) bool { return true })
	if err != nil || answer.Property == xproto.AtomNone {
		return nil, err
	}
	data, kind, err := r.take()
	if err != nil || kind != r.atom("INCR") {
		return data, err
	}
	// An owner that is left half-way serves nobody else, so even too much is read to its end.
	for data = nil; ; {
		_, err := next(ctx, r, func(e xproto.PropertyNotifyEvent) bool {
			return e.Atom == r.property && e.State == xproto.PropertyNewValue
		})
		if err != nil {
			return nil, err
		}
		piece, _, err := r.take()
		if err != nil || len(piece) == 0 {
			return data, err
		}
		if len(data) <= r.limit {
			data = append(data, piece...)
		}
	}
}

// take reads the property and deletes it, which asks for the next piece.
func (r *requestor) take() (data []byte, kind xproto.Atom, err error) {
	reply, err := xproto.GetProperty(r.conn, false, r.window, r.property, xproto.GetPropertyTypeAny, 0, uint32(r.limit/4+1)).Reply()
	if err != nil || reply == nil {
		return nil, 0, errors.Join(errDisplayGone, err)
	}
	xproto.DeleteProperty(r.conn, r.window, r.property)
	return reply.Value, reply.Type, nil
}

var errDisplayGone = errors.New("the display stopped answering")

func next[E xgb.Event](ctx context.Context, r *requestor, wanted func(E) bool) (none E, _ error) {
	for {
		select {
		case <-ctx.Done():
			return none, fmt.Errorf("wait for the clipboard's owner: %w", ctx.Err())
		case event, open := <-r.events:
			if !open {
				return none, errDisplayGone
			}
			if e, ofKind := event.(E); ofKind && wanted(e) {
				return e, nil
			}
		}
	}
}
