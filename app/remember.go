package app

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"

	"fyne.io/fyne/v2"
	"github.com/natefinch/atomic"

	"orca/views"
)

const (
	windowFile = "window.json"
	// largestSide is past any screen, and within what a graphics driver will allocate.
	largestSide = 8192
)

// remembered is the content of window.json.
type remembered struct {
	Width  float32 `json:"width,omitempty"`
	Height float32 `json:"height,omitempty"`
	Zoom   float32 `json:"zoom,omitempty"`
	views.State
}

// recall reads the file. Nothing in it is precious, so damage means a fresh start.
func recall(profileDir string) remembered {
	var r remembered
	data, err := os.ReadFile(filepath.Join(profileDir, windowFile))
	if err == nil {
		err = json.Unmarshal(data, &r)
	}
	if err == nil {
		return r
	}
	if !errors.Is(err, fs.ErrNotExist) {
		slog.Warn("read "+windowFile, "error", err)
	}
	return remembered{}
}

func (r remembered) size() fyne.Size {
	if min(r.Width, r.Height) <= 0 || max(r.Width, r.Height) > largestSide {
		return fyne.NewSize(1280, 800)
	}
	return fyne.NewSize(r.Width, r.Height)
}

// remember writes the file if anything in it has changed.
func (d *desktop) remember() {
	size := d.window.Canvas().Size()
	now := remembered{Width: size.Width, Height: size.Height, Zoom: d.zoom.factor, State: d.content.State()}
	if reflect.DeepEqual(now, d.remembered) {
		return
	}
	d.remembered = now
	d.lanes.run(windowLane, func() {
		data, err := json.MarshalIndent(now, "", "  ")
		if err == nil {
			err = atomic.WriteFile(filepath.Join(d.dir, windowFile), bytes.NewReader(data))
		}
		if err != nil {
			slog.Warn("write "+windowFile, "error", err)
		}
	})
}
