package app

import (
	"log/slog"
	"path/filepath"
	"reflect"

	"fyne.io/fyne/v2"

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

// recall reads the file. It is replaced atomically, and damage means a fresh start.
func recall(folder string) remembered {
	var r remembered
	if err := readJSON(filepath.Join(folder, windowFile), &r); err != nil {
		slog.Warn("read "+windowFile, "error", err)
		return remembered{}
	}
	return r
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
		if err := writeJSON(filepath.Join(d.folder, windowFile), now); err != nil {
			slog.Warn("write "+windowFile, "error", err)
		}
	})
}
