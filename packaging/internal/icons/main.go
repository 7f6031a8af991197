// Icons draws the icon's one source in every form that a system wants.
//
//	icons SOURCE.svg DIR
//
// It writes SIZE.png for each size, orca.ico and orca.icns.
package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"image"
	"image/png"
	"log"
	"os"
	"path/filepath"

	"github.com/fyne-io/oksvg"
	"github.com/srwiley/rasterx"
)

var (
	linuxSizes   = []int{16, 24, 32, 48, 64, 128, 256, 512}
	windowsSizes = []int{16, 20, 24, 32, 40, 48, 64, 256}
	macKinds     = []struct {
		code string
		size int
	}{{"ic11", 32}, {"ic12", 64}, {"ic07", 128}, {"ic08", 256}, {"ic13", 256}, {"ic09", 512}, {"ic14", 512}, {"ic10", 1024}}
)

// macMargin is the share of each side that macOS's icons leave empty.
const macMargin = 100.0 / 1024

func main() {
	log.SetFlags(0)
	if len(os.Args) != 3 {
		log.Fatal("usage: icons SOURCE.svg DIR")
	}
	if err := write(os.Args[1], os.Args[2]); err != nil {
		log.Fatal(err)
	}
}

func write(source, dir string) error {
	icon, err := oksvg.ReadIcon(source, oksvg.StrictErrorMode)
	if err != nil {
		return fmt.Errorf("read %s: %w", source, err)
	}
	files := map[string][]byte{"orca.ico": ico(icon), "orca.icns": icns(icon)}
	for _, size := range linuxSizes {
		files[fmt.Sprintf("%d.png", size)] = draw(icon, size, 0)
	}
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dir, name), content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// draw returns a square PNG.
func draw(icon *oksvg.SvgIcon, size int, margin float64) []byte {
	canvas := image.NewRGBA(image.Rect(0, 0, size, size))
	inset := margin * float64(size)
	scale := (float64(size) - 2*inset) / icon.ViewBox.W
	icon.Transform = rasterx.Identity.Translate(inset, inset).Scale(scale, scale)
	icon.Draw(rasterx.NewDasher(size, size, rasterx.NewScannerGV(size, size, canvas, canvas.Bounds())), 1)
	var file bytes.Buffer
	_ = png.Encode(&file, canvas) // a buffer takes any write
	return file.Bytes()
}

// ico is a header, an entry for each picture, and then the pictures.
func ico(icon *oksvg.SvgIcon) []byte {
	const headerBytes, entryBytes, planes, bitsPerPixel = 6, 16, 1, 32
	file := []byte{0, 0, 1, 0, byte(len(windowsSizes)), 0}
	var pictures []byte
	for _, size := range windowsSizes {
		picture, side := draw(icon, size, 0), byte(size) // 256 is written as 0
		file = append(file, side, side, 0, 0, planes, 0, bitsPerPixel, 0)
		file = binary.LittleEndian.AppendUint32(file, uint32(len(picture)))
		file = binary.LittleEndian.AppendUint32(file, uint32(headerBytes+entryBytes*len(windowsSizes)+len(pictures)))
		pictures = append(pictures, picture...)
	}
	return append(file, pictures...)
}

func icns(icon *oksvg.SvgIcon) []byte {
	var pictures []byte
	for _, kind := range macKinds {
		pictures = append(pictures, chunk(kind.code, draw(icon, kind.size, macMargin))...)
	}
	return chunk("icns", pictures)
}

// chunk puts a code and a length before the content. The length counts those eight bytes too.
func chunk(code string, content []byte) []byte {
	return append(binary.BigEndian.AppendUint32([]byte(code), uint32(8+len(content))), content...)
}
