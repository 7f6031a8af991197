package text

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"time"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
)

// afterLaunch is when the work that no launch needs is done.
const afterLaunch = 2 * time.Second

// systemFont is an installed font and what it covers.
type systemFont struct {
	Family string
	Aspect font.Aspect
	Runes  interface{ Contains(rune) bool }
	file   *fontFile
}

var installed struct {
	once  sync.Once
	ready chan struct{}
	fonts []systemFont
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
			installed.fonts = listFonts(cacheDir)
		}()
	})
}

func systemFonts() []systemFont {
	IndexFonts("")
	<-installed.ready
	return installed.fonts
}

func listFonts(cacheDir string) []systemFont {
	if cacheDir == "" { // fontscan insists on writing its index somewhere
		dir, err := os.MkdirTemp("", "orca-fonts")
		if err != nil {
			slog.Warn("list the system's fonts", "error", err)
			return nil
		}
		defer os.RemoveAll(dir)
		return fontsOf(scanFonts(dir))
	}
	dirs, _ := fontscan.DefaultFontDirectories(scanLog{}) // a scan meets the same error
	path, stamp := filepath.Join(cacheDir, digestName), stampOf(dirs)
	if fonts, current := readDigest(path, stamp); current {
		// Fyne's menus use the process's one scan, and would put its index elsewhere.
		time.AfterFunc(afterLaunch, func() { scanFonts(cacheDir) })
		return fonts
	}
	footprints := scanFonts(cacheDir)
	if len(footprints) > 0 {
		time.AfterFunc(afterLaunch, func() { writeDigest(path, stamp, footprints) })
	}
	return fontsOf(footprints)
}

func fontsOf(footprints []fontscan.Footprint) (fonts []systemFont) {
	for _, f := range footprints {
		fonts = append(fonts, systemFont{f.Family, f.Aspect, f.Runes, &fontFile{load: fromDisk(f.Location), aspect: f.Aspect}})
	}
	return fonts
}

func scanFonts(cacheDir string) []fontscan.Footprint {
	footprints, err := fontscan.SystemFonts(scanLog{}, cacheDir)
	if err != nil {
		slog.Warn("list the system's fonts", "error", err)
	}
	return footprints
}

type scanLog struct{}

func (scanLog) Printf(format string, args ...any) {
	slog.Debug("fontscan", "said", fmt.Sprintf(format, args...))
}
