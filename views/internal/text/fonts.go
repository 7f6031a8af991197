package text

import (
	"bytes"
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

// ReadOwnFonts starts to read the fonts that every window needs, in the background.
func ReadOwnFonts() {
	go func() {
		for _, file := range []*fontFile{sansRegular, sansBold, mono} {
			file.load()
		}
	}()
}
