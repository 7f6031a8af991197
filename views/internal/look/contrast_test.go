package look_test

import (
	"fmt"
	"image/color"
	"maps"
	"math"
	"slices"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"orca/views/internal/control"
	"orca/views/internal/look"
)

type named = map[string]color.NRGBA

// scene is every one of some inks, on every one of some grounds, bare and under
// each pile of tints. Disabled controls have none, as WCAG exempts them.
type scene struct {
	inks, grounds named
	tints         map[string][]color.NRGBA // bottom first
}

func scenes(c look.Colors) []scene {
	words := named{"text": c.Text, "muted": c.Muted, "accent": c.Accent, "attention": c.Attention, "done": c.Done, "failed": c.Failed}
	code := named{"text": c.Text, "attention": c.Attention}
	for i, hue := range c.Hues {
		code[fmt.Sprint("hue ", i)] = hue
	}
	panes := named{"the background": c.Background, "the sidebar": c.Sidebar, "a card": c.Card, "a card that asks": c.AttentionFill}
	bands := named{"an added line": c.Added, "a removed line": c.Removed, "a hunk's header": look.Mix(c.Background, c.Accent, 0.06)}
	hover, wash := named{"hover": c.Hover}, control.Wash(c)
	marks := map[string][]color.NRGBA{
		"a selection": {c.Selection}, "a faint selection": {look.Fade(c.Selection, 0.5)},
		"a match": {c.Match}, "a faint match": {look.Fade(c.Match, 0.5)}, "the current match": {c.Match, c.Match},
		"a selected match": {c.Match, c.Selection},
	}
	chips := map[string][]color.NRGBA{"a chip": {c.Chip}}
	for name, pile := range marks {
		chips["a chip over "+name] = append(slices.Clip(pile), c.Chip)
	}
	return []scene{
		{union(words, code), union(panes, hover, bands), marks},
		{words, union(panes, hover), chips},
		{code, named{"an added word": c.AddedWord, "a removed word": c.RemovedWord}, marks},
		{words, panes, map[string][]color.NRGBA{"the pointer": {wash}}},
		{words, named{"the background": c.Background, "a card": c.Card}, map[string][]color.NRGBA{"the current row": {c.Lit()}}},
		{named{"text": c.Text, "muted": c.Muted}, union(panes, hover), map[string][]color.NRGBA{"the pointer": {wash}}},
		{named{"text": c.Text}, panes, map[string][]color.NRGBA{"the chosen segment": {wash, look.Fade(c.Text, 0.14)}}},
		{
			named{"a button's label": c.OnAccent}, named{"accent": c.Accent, "danger": c.Failed, "a badge": c.Attention},
			map[string][]color.NRGBA{"the pointer": {look.Fade(c.Text, 0.15)}},
		},
	}
}

func fyneScenes(c look.Colors) []scene {
	themed := func(names ...fyne.ThemeColorName) named {
		colors := named{}
		for _, name := range names {
			colors["Fyne's "+string(name)] = color.NRGBAModel.Convert(look.Theme(c).Color(name, theme.VariantDark)).(color.NRGBA)
		}
		return colors
	}
	tints := map[string][]color.NRGBA{}
	for name, tint := range themed(theme.ColorNameHover, theme.ColorNameFocus, theme.ColorNamePressed, theme.ColorNameSelection) {
		tints[name] = []color.NRGBA{tint}
	}
	grounds := themed(theme.ColorNameBackground, theme.ColorNameButton, theme.ColorNameHeaderBackground,
		theme.ColorNameInputBackground, theme.ColorNameMenuBackground, theme.ColorNameOverlayBackground)
	return []scene{
		{themed(theme.ColorNameForeground), grounds, tints},
		{themed(theme.ColorNamePlaceHolder, theme.ColorNameHyperlink, theme.ColorNameError, theme.ColorNameSuccess, theme.ColorNameWarning), grounds, nil},
		{themed(theme.ColorNameForegroundOnPrimary), themed(theme.ColorNamePrimary), nil},
		{themed(theme.ColorNameForegroundOnError), themed(theme.ColorNameError), nil},
		{themed(theme.ColorNameForegroundOnSuccess), themed(theme.ColorNameSuccess), nil},
		{themed(theme.ColorNameForegroundOnWarning), themed(theme.ColorNameWarning), nil},
	}
}

func TestTextMeetsTheContrastOfWCAGAA(t *testing.T) {
	for palette, c := range map[string]look.Colors{"dark": look.Dark(), "light": look.Light()} {
		for _, s := range append(scenes(c), fyneScenes(c)...) {
			for where, ground := range s.tinted() {
				for what, ink := range s.inks {
					if ratio := contrast(over(ground, ink), ground); ratio < 4.5 {
						t.Errorf("%s: %s on %s has a contrast of %.2f", palette, what, where, ratio)
					}
				}
			}
		}
	}
}

func TestContrastIsThatOfWCAG(t *testing.T) {
	white := color.NRGBA{R: 0xff, G: 0xff, B: 0xff, A: 0xff}
	for ink, want := range map[color.NRGBA]string{{A: 0xff}: "21.00", {R: 0x77, G: 0x77, B: 0x77, A: 0xff}: "4.48", {B: 0xff, A: 0xff}: "8.59"} {
		if got := fmt.Sprintf("%.2f", contrast(ink, white)); got != want {
			t.Errorf("%v on white has %s, want %s", ink, got, want)
		}
	}
}

func (s scene) tinted() named {
	all := maps.Clone(s.grounds)
	for where, ground := range s.grounds {
		for name, pile := range s.tints {
			all[where+" under "+name] = over(ground, pile...)
		}
	}
	return all
}

func union(sets ...named) named {
	all := named{}
	for _, set := range sets {
		maps.Copy(all, set)
	}
	return all
}

func over(ground color.NRGBA, tints ...color.NRGBA) color.NRGBA {
	for _, tint := range tints {
		ground = look.Mix(ground, color.NRGBA{R: tint.R, G: tint.G, B: tint.B, A: 0xff}, float32(tint.A)/0xff)
	}
	return ground
}

func contrast(ink, ground color.NRGBA) float64 {
	a, b := luminance(ink)+0.05, luminance(ground)+0.05
	return max(a, b) / min(a, b)
}

func luminance(c color.NRGBA) float64 {
	linear := func(channel uint8) float64 {
		v := float64(channel) / 255
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	return 0.2126*linear(c.R) + 0.7152*linear(c.G) + 0.0722*linear(c.B)
}
