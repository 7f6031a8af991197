package text

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
)

// fontFile is a font that is read on first use and shared by all engines.
type fontFile struct {
	load   func() *typeface // nil if it can't be read
	aspect font.Aspect
	own    bool // one of the text fonts that ship with Fyne
}

// The fonts that ship with Fyne.
var (
	sansRegular    = ownFont(theme.DefaultTextFont, font.WeightNormal, font.StyleNormal)
	sansBold       = ownFont(theme.DefaultTextBoldFont, font.WeightBold, font.StyleNormal)
	sansItalic     = ownFont(theme.DefaultTextItalicFont, font.WeightNormal, font.StyleItalic)
	sansBoldItalic = ownFont(theme.DefaultTextBoldItalicFont, font.WeightBold, font.StyleItalic)
	mono           = ownFont(theme.DefaultTextMonospaceFont, font.WeightNormal, font.StyleNormal)
	symbols        = &fontFile{load: fromResource(theme.DefaultSymbolFont)}
	spareEmoji     = &fontFile{load: fromResource(theme.DefaultEmojiFont)}
)

func ownFont(resource func() fyne.Resource, weight font.Weight, style font.Style) *fontFile {
	return &fontFile{load: fromResource(resource), aspect: font.Aspect{Weight: weight, Style: style}, own: true}
}

func fromResource(resource func() fyne.Resource) func() *typeface {
	return sync.OnceValue(func() *typeface {
		r := resource()
		if r == nil { // the build tag no_emoji
			return nil
		}
		return parseFont(bytes.NewReader(r.Content()), fontscan.Location{File: r.Name()})
	})
}

func fromDisk(at fontscan.Location) func() *typeface {
	return sync.OnceValue(func() *typeface {
		file, err := os.Open(at.File)
		if err != nil {
			slog.Warn("open font", "error", err)
			return nil
		}
		parsed := parseFont(file, at)
		if parsed == nil || parsed.outlines == nil {
			file.Close()
		}
		return parsed
	})
}

// systemFont is an installed font and what it covers.
type systemFont struct {
	fontscan.Footprint
	file *fontFile
}

var installed struct {
	once  sync.Once
	ready chan struct{}
	fonts []systemFont
}

// ReadOwnFonts starts to read the fonts that every window needs, in the background.
func ReadOwnFonts() {
	go func() {
		for _, file := range []*fontFile{sansRegular, sansBold, mono} {
			file.load()
		}
	}()
}

// IndexFonts starts listing the system's fonts in the background, and keeps
// their index in the folder cacheDir so that the next start is quick. Only
// text that Fyne's fonts can't draw waits for the list. The first call counts;
// without one, the fonts are listed when needed and no index is kept.
func IndexFonts(cacheDir string) {
	installed.once.Do(func() {
		installed.ready = make(chan struct{})
		go func() {
			defer close(installed.ready)
			footprints, err := scanFonts(cacheDir)
			if err != nil {
				slog.Warn("list the system's fonts", "error", err)
			}
			for _, f := range footprints {
				installed.fonts = append(installed.fonts, systemFont{f, &fontFile{load: fromDisk(f.Location), aspect: f.Aspect}})
			}
		}()
	})
}

func systemFonts() []systemFont {
	IndexFonts("")
	<-installed.ready
	return installed.fonts
}

func scanFonts(cacheDir string) ([]fontscan.Footprint, error) {
	if cacheDir == "" { // fontscan insists on writing its index somewhere
		dir, err := os.MkdirTemp("", "orca-fonts")
		if err != nil {
			return nil, err
		}
		defer os.RemoveAll(dir)
		cacheDir = dir
	}
	return fontscan.SystemFonts(scanLog{}, cacheDir)
}

type scanLog struct{}

func (scanLog) Printf(format string, args ...any) {
	slog.Debug("fontscan", "said", fmt.Sprintf(format, args...))
}
