package text

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"unicode"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/fontscan"
	"github.com/natefinch/atomic"
)

const digestName = "fonts-2.gob"

// digest is what a launch needs of a scan. Even with an index that is current,
// fontscan compresses that anew and parses a whole font, which takes 40 ms and 25 MB.
type digest struct {
	Stamp uint64
	Fonts []digested
}

type digested struct {
	Location fontscan.Location
	Family   string
	Aspect   font.Aspect
	Runes    coverage
}

// coverage holds, in order, the first character of each run and the first one past it.
type coverage []rune

func (c coverage) Contains(r rune) bool {
	passed, _ := slices.BinarySearch(c, r+1)
	return passed%2 == 1
}

func coverageOf(set fontscan.RuneSet) (c coverage) {
	for r, left := rune(0), set.Len(); r <= unicode.MaxRune && (left > 0 || len(c)%2 == 1); r++ {
		has := set.Contains(r)
		if has {
			left--
		}
		if has != (len(c)%2 == 1) {
			c = append(c, r)
		}
	}
	return c
}

// stampOf changes when any file in those folders does.
func stampOf(dirs []string) uint64 {
	hash := fnv.New64a()
	for _, dir := range dirs {
		_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { // what can't be read is no font
			if info, err := os.Stat(path); err == nil && !info.IsDir() {
				_, _ = fmt.Fprintln(hash, path, info.Size(), info.ModTime().UnixNano())
			}
			return nil
		})
	}
	return hash.Sum64()
}

// checksum ends the file. Gob would take a damaged path or character for a sound one.
func checksum(data []byte) []byte {
	return binary.BigEndian.AppendUint32(nil, crc32.ChecksumIEEE(data))
}

func isIntact(file []byte) bool {
	end := len(file) - crc32.Size
	return end >= 0 && bytes.Equal(file[end:], checksum(file[:end]))
}

func readDigest(path string, stamp uint64) (fonts []systemFont, current bool) {
	var d digest
	data, err := os.ReadFile(path)
	if err != nil || !isIntact(data) || gob.NewDecoder(bytes.NewReader(data)).Decode(&d) != nil || d.Stamp != stamp {
		return nil, false
	}
	for _, f := range d.Fonts {
		fonts = append(fonts, systemFont{f.Family, f.Aspect, f.Runes, &fontFile{load: fromDisk(f.Location), aspect: f.Aspect}})
	}
	return fonts, true
}

func writeDigest(path string, stamp uint64, footprints []fontscan.Footprint) {
	d := digest{Stamp: stamp}
	for _, f := range footprints {
		d.Fonts = append(d.Fonts, digested{f.Location, f.Family, f.Aspect, coverageOf(f.Runes)})
	}
	var data bytes.Buffer
	err := gob.NewEncoder(&data).Encode(d)
	if err == nil {
		err = atomic.WriteFile(path, bytes.NewReader(append(data.Bytes(), checksum(data.Bytes())...)))
	}
	if err != nil {
		slog.Warn("keep the list of fonts", "error", err)
	}
}
