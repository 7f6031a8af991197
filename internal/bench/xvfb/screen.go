// Package xvfb measures programs from outside, on an X server of their own: by
// what reaches its frame buffer and when, and by what Linux counts for them.
package xvfb

import (
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"sync/atomic"
	"time"

	"github.com/jezek/xgb"
	"github.com/jezek/xgb/damage"
	"github.com/jezek/xgb/xproto"
	"github.com/jezek/xgb/xtest"

	"orca/internal/process"
)

// Bounds is the whole screen, which is as large as a new window of Orca's.
var Bounds = image.Rect(0, 0, 1280, 800)

// patience only turns a hang into an error.
const patience = time.Minute

// Screen is an X server with no window manager. It runs one program at a time.
type Screen struct {
	name   string
	server *process.Child
	conn   *xgb.Conn
	root   xproto.Window
	keys   map[Key]xproto.Keycode

	buffer         *os.File
	origin, stride int // of the pixels in it
	running        atomic.Pointer[Program]
}

// Open starts a server that keeps its frame buffer in dir.
func Open(ctx context.Context, dir string) (*Screen, error) {
	path, err := exec.LookPath("Xvfb")
	if err != nil {
		return nil, err
	}
	server, err := process.Start(process.Command{Path: path, Args: []string{
		"-displayfd", "1", "-nolisten", "tcp", "-nocursor", "-noreset", "-s", "0",
		"-screen", "0", fmt.Sprintf("%dx%dx24", Bounds.Dx(), Bounds.Dy()), "-dpi", "96", "-fbdir", dir,
	}})
	if err != nil {
		return nil, err
	}
	s := &Screen{server: server}
	if err = s.connect(); err == nil {
		err = s.openBuffer(filepath.Join(dir, "Xvfb_screen0"))
	}
	if err != nil {
		s.Close(ctx)
		return nil, fmt.Errorf("start Xvfb: %w: %s", err, server.Farewell())
	}
	go s.listen()
	return s, nil
}

func (s *Screen) connect() error {
	var number int
	if _, err := fmt.Fscanln(s.server.Stdout(), &number); err != nil {
		return err
	}
	s.name = fmt.Sprint(":", number)
	xgb.Logger.SetOutput(io.Discard) // it tells of the missing authority file
	var err error
	if s.conn, err = xgb.NewConnDisplay(s.name); err != nil {
		return err
	}
	s.root = xproto.Setup(s.conn).DefaultScreen(s.conn).Root
	if err := errors.Join(xtest.Init(s.conn), damage.Init(s.conn), s.readKeys()); err != nil {
		return err
	}
	if _, err := damage.QueryVersion(s.conn, 1, 1).Reply(); err != nil {
		return err
	}
	id, err := damage.NewDamageId(s.conn)
	if err != nil {
		return err
	}
	return damage.CreateChecked(s.conn, id, xproto.Drawable(s.root), damage.ReportLevelRawRectangles).Check()
}

// openBuffer reads the header of an X window dump: big-endian words, then a palette.
func (s *Screen) openBuffer(path string) (err error) {
	const headerSize, rowSize, colours, colourSize = 0, 12, 19, 12
	if s.buffer, err = os.Open(path); err != nil {
		return err
	}
	var words [colours + 1]uint32
	err = binary.Read(s.buffer, binary.BigEndian, &words)
	s.origin, s.stride = int(words[headerSize]+colourSize*words[colours]), int(words[rowSize])
	return err
}

// listen tells the running program of all that is drawn.
func (s *Screen) listen() {
	for {
		event, err := s.conn.WaitForEvent()
		if event == nil && err == nil {
			return
		}
		if drawn, is := event.(damage.NotifyEvent); is {
			if p := s.running.Load(); p != nil {
				a := drawn.Area
				p.drew(image.Rect(0, 0, int(a.Width), int(a.Height)).Add(image.Pt(int(a.X), int(a.Y))))
			}
		}
	}
}

// Close ends the server.
func (s *Screen) Close(ctx context.Context) {
	if s.conn != nil {
		s.conn.Close()
	}
	s.server.End(context.WithoutCancel(ctx))
	s.buffer.Close()
}

// Look returns what a part of the screen shows.
func (s *Screen) Look(area image.Rectangle) (*image.RGBA, error) {
	rows := &image.RGBA{Pix: make([]byte, area.Dy()*s.stride), Stride: s.stride, Rect: image.Rect(0, area.Min.Y, Bounds.Dx(), area.Max.Y)}
	if _, err := s.buffer.ReadAt(rows.Pix, int64(s.origin+area.Min.Y*s.stride)); err != nil {
		return nil, err
	}
	seen := image.NewRGBA(area)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from, to := rows.Pix[rows.PixOffset(area.Min.X, y):], seen.Pix[seen.PixOffset(area.Min.X, y):]
		for i := 0; i < 4*area.Dx(); i += 4 {
			to[i], to[i+1], to[i+2], to[i+3] = from[i+2], from[i+1], from[i], 0xff
		}
	}
	return seen, nil
}

// hasText reports whether a picture has as many corners as a few dozen letters
// do. Panels and rules have edges, but next to no corners.
func hasText(picture *image.RGBA) bool {
	const enough, contrast = 300, 40
	differ := func(a, b uint8) bool { return max(a, b)-min(a, b) > contrast }
	corners := 0
	for y := 1; y < picture.Rect.Dy() && corners < enough; y++ {
		for green := y*picture.Stride + 5; green < (y+1)*picture.Stride; green += 4 {
			if here := picture.Pix[green]; differ(here, picture.Pix[green-4]) && differ(here, picture.Pix[green-picture.Stride]) {
				corners++
			}
		}
	}
	return corners >= enough
}
