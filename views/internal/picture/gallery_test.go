package picture

import (
	"bytes"
	"encoding/base64"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"image/jpeg"
	"image/png"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"
	"fyne.io/fyne/v2/widget"

	"orca/chat"
	"orca/views/internal/control/controltest"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

var red, blue = color.RGBA{R: 255, A: 255}, color.RGBA{B: 255, A: 255}

// stripes is red and blue columns of that width.
func stripes(width, height, stripe int) image.Image {
	striped := image.NewRGBA(image.Rect(0, 0, width, height))
	for x := 0; x < width; x += stripe {
		draw.Draw(striped, image.Rect(x, 0, x+stripe, height), image.NewUniform([]color.RGBA{red, blue}[x/stripe%2]), image.Point{}, draw.Src)
	}
	return striped
}

func encoded(t *testing.T, format string, source image.Image) []byte {
	var file bytes.Buffer
	var err error
	switch format {
	case "png":
		err = png.Encode(&file, source)
	case "jpeg":
		err = jpeg.Encode(&file, source, nil)
	default:
		err = gif.Encode(&file, source, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func TestEveryFormatIsScaledAndRounded(t *testing.T) {
	for _, format := range []string{"png", "jpeg", "gif"} {
		got, err := render(encoded(t, format, stripes(400, 200, 200)), image.Pt(40, 20), 6)
		if err != nil || got.Rect.Size() != image.Pt(40, 20) {
			t.Fatalf("%s: %v", format, err)
		}
		if left, right, corner := got.RGBAAt(8, 10), got.RGBAAt(32, 10), got.RGBAAt(39, 19); left.R < 240 || right.B < 240 || corner.A != 0 {
			t.Errorf("%s: left %v, right %v, corner %v", format, left, right, corner)
		}
	}
	webp, _ := base64.StdEncoding.DecodeString("UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==")
	if _, err := render(webp, image.Pt(4, 4), 0); err != nil {
		t.Errorf("webp: %v", err)
	}
}

func TestAnotherShapeIsCroppedAboutItsMiddle(t *testing.T) {
	got, err := render(encoded(t, "png", stripes(300, 100, 100)), image.Pt(10, 10), 0)
	if err != nil || got.RGBAAt(0, 5) != blue || got.RGBAAt(9, 5) != blue {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestAbsurdDimensionsAreRefusedFromTheHeader(t *testing.T) {
	if _, err := render([]byte("GIF89a\xff\xff\xff\xff\x00\x00\x00"), image.Pt(10, 10), 0); !errors.Is(err, errDimensions) {
		t.Errorf("got %v", err)
	}
}

// wall is a widget that shows one image at 20 by 10.
type wall struct {
	widget.BaseWidget
	gallery *Gallery
	shown   chat.Image
	fetched []string
	posted  chan func()
}

func newWall(t *testing.T, file []byte) (*wall, *controltest.Window) {
	window, w := controltest.New(t, "en"), &wall{posted: make(chan func(), 1)}
	window.Kit.Post = func(do func()) { w.posted <- do }
	w.gallery = NewGallery(window.Kit, func(wanted chat.Image, done func([]byte)) {
		w.fetched = append(w.fetched, wanted.ID)
		done(file)
	}, w.Refresh)
	w.ExtendBaseWidget(w)
	window.Fill(w, 40, 40)
	return w, window
}

func (w *wall) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(w, w.gallery.kit.Text, func(s *paint.Surface, _ fyne.Size) {
		if w.shown.ID != "" {
			w.gallery.Draw(s, w.shown, text.Box{Width: 20, Height: 10}, 0)
		}
	}, nil)
}

func (w *wall) show(id string) {
	w.shown.ID = id
	for w.Refresh(); w.gallery.busy; {
		(<-w.posted)()
	}
}

func TestAPictureHasEveryPixelOfADenseScreen(t *testing.T) {
	w, window := newWall(t, encoded(t, "png", stripes(40, 20, 1)))
	window.Canvas().(test.WindowlessCanvas).SetScale(2)
	window.Canvas().Capture()
	w.show("a")
	screen := window.Canvas().Capture()
	if even, odd := color.RGBAModel.Convert(screen.At(10, 10)), color.RGBAModel.Convert(screen.At(11, 10)); even != red || odd != blue {
		t.Errorf("neighbouring pixels are %v and %v", even, odd)
	}
}

func TestWhatWasDrawnLongestAgoIsLetGo(t *testing.T) {
	w, _ := newWall(t, encoded(t, "png", stripes(4, 4, 1)))
	w.gallery.budget = 2 * entryCost
	for _, id := range []string{"a", "b", "a", "c", "a", "b"} {
		w.show(id)
	}
	if want := []string{"a", "b", "c", "b"}; !slices.Equal(w.fetched, want) {
		t.Errorf("fetched %q, want %q", w.fetched, want)
	}
}

func TestABrokenFileIsTriedOnce(t *testing.T) {
	w, _ := newWall(t, []byte("no picture"))
	w.show("a")
	w.show("a")
	if len(w.fetched) != 1 {
		t.Errorf("fetched %q", w.fetched)
	}
}
