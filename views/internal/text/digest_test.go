package text

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/go-text/typesetting/fontscan"
	"pgregory.net/rapid"
)

func TestCoverageHasWhatTheScanHas(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var set fontscan.RuneSet
		for _, r := range rapid.SliceOf(rapid.Int32Range(0, 600)).Draw(t, "runes") {
			set.Add(r)
		}
		c := coverageOf(set)
		for r := range rune(700) {
			if c.Contains(r) != set.Contains(r) {
				t.Fatalf("%v is wrong about %d", c, r)
			}
		}
	})
}

func TestDigestLastsUntilAFontIsInstalledOrItIsDamaged(t *testing.T) {
	dirs, path := []string{t.TempDir()}, filepath.Join(t.TempDir(), digestName)
	write := func(path string) {
		if err := os.WriteFile(path, []byte("some bytes"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	scanned, before := fontscan.Footprint{Family: "notosanscjkjp"}, stampOf(dirs)
	scanned.Runes.Add('語')
	writeDigest(path, before, []fontscan.Footprint{scanned})
	if fonts, current := readDigest(path, stampOf(dirs)); !current || fonts[0].Family != scanned.Family || !fonts[0].Runes.Contains('語') {
		t.Errorf("it came back as %v", fonts)
	}
	write(filepath.Join(dirs[0], "new.ttf"))
	if _, current := readDigest(path, stampOf(dirs)); current {
		t.Error("it outlasts a new font")
	}
	write(path)
	if _, current := readDigest(path, before); current {
		t.Error("damage went unnoticed")
	}
}

func TestDigestWithAnyByteChangedIsNotUsed(t *testing.T) {
	path := filepath.Join(t.TempDir(), digestName)
	writeDigest(path, 1, []fontscan.Footprint{{Family: "notosanscjkjp", Location: fontscan.Location{File: "/fonts/noto.ttc"}}})
	sound, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	for i := range sound {
		damaged := slices.Clone(sound)
		damaged[i] ^= 1
		if err := os.WriteFile(path, damaged, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, current := readDigest(path, 1); current {
			t.Fatalf("a change to byte %d of %d went unnoticed", i, len(sound))
		}
	}
}
