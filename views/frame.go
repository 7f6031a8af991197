package views

import (
	"cmp"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/chatpane"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/prompt"
	"orca/views/internal/review"
	"orca/views/internal/text"
	"orca/views/internal/welcome"
)

const (
	sidebarWidth, leastSidebar, mostSidebar = 280, 180, 480

	leastMain   = 480 // the sidebar gives way to this, down to its own least
	leastHeight = 400
	edgeWidth   = 5
	toastTop    = 56 // beneath a chat's header
)

// frame lays the window out: the sidebar, and beside it the banners over a
// chat or the welcome screen.
type frame struct {
	widget.BaseWidget
	kit     *look.Kit
	state   *State
	sidebar fyne.CanvasObject
	edge    *edge

	main    fyne.CanvasObject // nil until the list is known
	welcome *welcome.Screen   // main, when it is that
	absence *chatpane.Absence // the same
	toast   *prompt.Toast

	changes     *review.Pane
	changesEdge *changesEdge
	room        float32 // the width beside the sidebar

	troubles troubles // that the banners show
	banners  []*banner

	importBar *importBar // or nil
}

func newFrame(kit *look.Kit, state *State, sidebar fyne.CanvasObject) *frame {
	f := &frame{kit: kit, state: state, sidebar: sidebar}
	f.edge = &edge{frame: f}
	f.edge.ExtendBaseWidget(f.edge)
	f.changesEdge = newChangesEdge(f)
	f.ExtendBaseWidget(f)
	return f
}

func (f *frame) show(main fyne.CanvasObject) {
	f.main = main
	f.welcome, _ = main.(*welcome.Screen)
	f.absence, _ = main.(*chatpane.Absence)
	f.Refresh()
}

func (f *frame) setToast(toast *prompt.Toast) {
	f.toast = toast
	f.Refresh()
}

func (f *frame) bannerHasFocus() bool {
	return slices.ContainsFunc(f.banners, func(b *banner) bool { return slices.ContainsFunc(b.buttons, (*control.Button).HasFocus) })
}

func (f *frame) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(f, f.kit.Text, f.draw, func() fyne.Size { return fyne.NewSize(leastMain+80, leastHeight) })
}

func (f *frame) draw(s *paint.Surface, size fyne.Size) {
	rest := control.Whole(size)
	// With no chat open, the sidebar is the only way to one.
	if !f.state.SidebarHidden || f.welcome != nil || f.absence != nil {
		wanted := min(cmp.Or(f.state.SidebarWidth, sidebarWidth), mostSidebar, size.Width-leastMain)
		rest.X = float32(int(max(leastSidebar, wanted)))
		rest.Width -= rest.X
		s.Object(f.sidebar, text.Box{Width: rest.X, Height: size.Height})
	}
	for _, b := range f.banners {
		height := b.heightFor(rest.Width)
		s.Object(b, text.Box{X: rest.X, Y: rest.Y, Width: rest.Width, Height: height})
		rest.Y, rest.Height = rest.Y+height, rest.Height-height
	}
	if f.importBar != nil {
		height := f.importBar.content.heightFor(rest.Width)
		s.Object(f.importBar, text.Box{X: rest.X, Y: rest.Y, Width: rest.Width, Height: height})
		rest.Y, rest.Height = rest.Y+height, rest.Height-height
	}
	f.drawMain(s, rest)
	if rest.X > 0 {
		s.Object(f.edge, text.Box{X: rest.X - 2, Width: edgeWidth, Height: size.Height})
	}
	if f.toast != nil {
		toast := f.toast.SizeIn(rest.Width - 4*control.Gap)
		top := rest.Y + toastTop
		if pane, isChat := f.main.(*chatpane.Pane); isChat {
			top += pane.FinderHeight()
		}
		s.Object(f.toast, text.Box{X: rest.X + (rest.Width-toast.Width)/2, Y: top, Width: toast.Width, Height: toast.Height})
	}
}

// edge is the unseen handle by which the sidebar is resized.
type edge struct {
	widget.BaseWidget
	frame *frame
}

func (e *edge) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(e, e.frame.kit.Text, func(*paint.Surface, fyne.Size) {}, nil)
}

func (e *edge) Cursor() desktop.Cursor { return desktop.HResizeCursor }

func (e *edge) Dragged(event *fyne.DragEvent) {
	e.resize(max(leastSidebar, min(event.AbsolutePosition.X, mostSidebar)))
}

func (e *edge) DragEnd() {}

func (e *edge) DoubleTapped(*fyne.PointEvent) { e.resize(sidebarWidth) }

func (e *edge) resize(width float32) {
	e.frame.state.SidebarWidth = width
	e.frame.Refresh()
}
