package paint

import (
	"fmt"
	"image"
	"image/color"
	"math/rand/v2"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/text"
)

var (
	white = color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	red   = color.NRGBA{R: 0xff, A: 0xff}
	blue  = color.NRGBA{B: 0xff, A: 0xff}
	black = color.NRGBA{A: 0xff}
)

// sheet is a white widget in a window of 200 by 100.
type sheet struct {
	widget.BaseWidget
	engine  *text.Engine
	draw    func(*Surface)
	surface *Surface
	window  fyne.Window
	frames  frames
}

// frames records what a surface asks its canvas to refresh.
type frames struct {
	fyne.Canvas
	asked, rasters int
}

func (f *frames) Refresh(o fyne.CanvasObject) {
	f.asked++
	if _, ok := o.(*canvas.Raster); ok {
		f.rasters++
	}
}

func newSheet(t testing.TB, draw func(*Surface)) *sheet {
	test.NewTempApp(t)
	s := &sheet{engine: text.NewEngine("en"), draw: draw, window: test.NewTempWindow(t, nil)}
	s.ExtendBaseWidget(s)
	s.window.SetPadded(false)
	s.window.SetContent(s)
	s.window.Resize(fyne.NewSize(200, 100))
	return s
}

func (s *sheet) CreateRenderer() fyne.WidgetRenderer {
	return NewRenderer(s, s.engine, func(surface *Surface, size fyne.Size) {
		s.surface, surface.canvas = surface, &s.frames
		surface.Rect(text.Box{Width: size.Width, Height: size.Height}, white, 0)
		s.draw(surface)
	}, nil)
}

func (s *sheet) redraw() frames {
	s.frames = frames{}
	s.Refresh()
	return s.frames
}

func (s *sheet) setScale(scale float32) {
	c, _ := s.window.Canvas().(test.WindowlessCanvas)
	c.SetScale(scale)
}

func (s *sheet) want(t *testing.T, pixels map[image.Point]color.NRGBA) {
	t.Helper()
	img := s.window.Canvas().Capture()
	for at, want := range pixels {
		if got := color.NRGBAModel.Convert(img.At(at.X, at.Y)); got != want {
			t.Errorf("pixel %v is %v, want %v", at, got, want)
		}
	}
}

func (s *sheet) rasters() (all []*canvas.Raster) {
	for _, o := range test.WidgetRenderer(s).Objects() {
		if r, ok := o.(*canvas.Raster); ok {
			all = append(all, r)
		}
	}
	return all
}

func lay(s *Surface, content string, c color.NRGBA) *text.Paragraph {
	return s.engine.Layout([]text.Span{{Text: content, Style: text.Style{Size: 14, Mono: true, Color: c}}}, text.Options{LineHeight: 20})
}

func numbered(from, count int) string {
	var s strings.Builder
	for i := range count {
		fmt.Fprintln(&s, "line", from+i)
	}
	return s.String()
}

func box(x, y, width, height float32) text.Box {
	return text.Box{X: x, Y: y, Width: width, Height: height}
}

func TestLaterCallsDrawOverEarlierOnes(t *testing.T) {
	s := newSheet(t, func(s *Surface) {
		s.Rect(box(0, 0, 60, 20), red, 0)
		s.Text(lay(s, "████", black), 0, 0)
		s.Rect(box(15, 0, 30, 20), blue, 0)
	})
	s.want(t, map[image.Point]color.NRGBA{{4, 10}: black, {20, 10}: blue, {55, 10}: red})
}

func TestNestedClipsIntersect(t *testing.T) {
	s := newSheet(t, func(s *Surface) {
		s.Clip(box(20, 20, 60, 60), func() {
			s.Clip(box(50, 0, 100, 50), func() {
				s.Rect(box(0, 0, 200, 100), red, 0)
				s.Text(lay(s, strings.Repeat("█", 20), black), 0, 30)
			})
			s.Rect(box(0, 70, 200, 100), blue, 0)
		})
	})
	s.want(t, map[image.Point]color.NRGBA{
		{50, 20}: red, {79, 20}: red, {49, 20}: white, {80, 20}: white, {60, 19}: white, {60, 55}: white,
		{54, 40}: black, {46, 40}: white, {88, 40}: white,
		{20, 79}: blue, {19, 79}: white, {20, 80}: white,
	})
}

func TestScrollingComposesOnlyNewLines(t *testing.T) {
	var y float32 = -1000
	s := newSheet(t, func(s *Surface) { s.Text(lay(s, numbered(0, 200), black), 0, y) })
	if n := len(s.rasters()); n > 7 {
		t.Errorf("%d rasters show five lines", n)
	}
	y -= 20
	if got := s.redraw().rasters; got != 1 {
		t.Errorf("%d lines were composed for one new one", got)
	}
}

func TestShowingTheSameDrawingAsksForAFrameAndComposesNothing(t *testing.T) {
	s := newSheet(t, func(s *Surface) {
		s.Frame(box(0, 0, 90, 90), red, 8)
		s.Icon(`<path d="M4 12h16"/>`, red, box(0, 0, 16, 16))
		s.Clip(box(0, 0, 50, 50), func() { s.Text(lay(s, "twice\ntwice", black), 0, 0) })
	})
	s.Hide()
	s.frames = frames{}
	if s.Show(); s.frames.asked != 1 || s.frames.rasters != 0 {
		t.Errorf("it asked for %d frames and %d rasters", s.frames.asked, s.frames.rasters)
	}
}

func TestPagingKeepsAtMostTwoScreensOfRasters(t *testing.T) {
	page := 0
	s := newSheet(t, func(s *Surface) { s.Text(lay(s, numbered(5*page, 5), black), 0, 0) })
	seen := map[*canvas.Raster]bool{}
	for ; page < 300; page++ {
		s.Refresh()
		for _, r := range s.rasters() {
			seen[r] = true
		}
	}
	if len(seen) > 10 {
		t.Errorf("%d rasters showed five lines at a time", len(seen))
	}
}

func TestAVeryWideLineCostsOnlyItsPartInView(t *testing.T) {
	s := newSheet(t, func(s *Surface) {
		s.Text(lay(s, strings.Repeat("m", 1500)+"██"+strings.Repeat("m", 500), black), -12600, 0)
	})
	if rasters := s.rasters(); len(rasters) > 2 || rasters[0].Size().Width > tileWidth {
		t.Errorf("%d rasters, %v wide", len(rasters), rasters[0].Size().Width)
	}
	s.want(t, map[image.Point]color.NRGBA{{47, 10}: black})
}

func TestAChildOutOfViewKeepsItsPlaceAndFocus(t *testing.T) {
	child := widget.NewCheck("", nil)
	s := newSheet(t, func(s *Surface) {
		s.Clip(box(10, 10, 50, 50), func() { s.Object(child, box(30, 500, 20, 20)) })
	})
	s.window.Canvas().Focus(child)
	driver := fyne.CurrentApp().Driver()
	if at := driver.AbsolutePositionForObject(child).Subtract(driver.AbsolutePositionForObject(s)); at != fyne.NewPos(30, 500) || s.window.Canvas().Focused() != child {
		t.Errorf("the child is at %v, and the focus on %v", at, s.window.Canvas().Focused())
	}
}

// BenchmarkScreen lays out and composes 38 lines of words that no cache has
// seen, or scrolls by three such lines.
func BenchmarkScreen(b *testing.B) {
	latin := func(r *rand.Rand, s *strings.Builder) {
		for range 16 {
			for range 5 {
				s.WriteByte(byte('a' + r.IntN(26)))
			}
			s.WriteByte(' ')
		}
	}
	japanese := func(r *rand.Rand, s *strings.Builder) {
		for range 26 {
			s.WriteRune('一' + r.Int32N(2500))
			s.WriteRune('ぁ' + r.Int32N(80))
		}
	}
	for _, c := range []struct {
		name  string
		write func(*rand.Rand, *strings.Builder)
		fresh int
	}{{"new latin", latin, 38}, {"new japanese", japanese, 38}, {"scroll latin", latin, 3}, {"scroll japanese", japanese, 3}} {
		b.Run(c.name, func(b *testing.B) {
			random, lines := rand.New(rand.NewPCG(1, 2)), make([]*text.Paragraph, 38)
			s := newSheet(b, func(s *Surface) {
				for i, p := range lines {
					s.Text(p, 0, float32(21*i))
				}
			})
			s.window.Resize(fyne.NewSize(760, 800))
			frame := func() {
				lines = lines[c.fresh:]
				for range c.fresh {
					var line strings.Builder
					c.write(random, &line)
					lines = append(lines, s.engine.Layout([]text.Span{{Text: line.String(), Style: text.Style{Size: 14, Color: black}}}, text.Options{Width: 760}))
				}
				s.Refresh()
				rasters := s.rasters()
				for _, r := range rasters[len(rasters)-c.fresh:] {
					r.Generator(int(r.Size().Width), int(r.Size().Height))
				}
			}
			frame() // reads the fonts
			for b.Loop() {
				frame()
			}
		})
	}
}
