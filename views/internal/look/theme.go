package look

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Theme returns the Fyne theme of a palette, whatever variant the system asks for.
func Theme(c Colors) fyne.Theme {
	variant, raised, shadow := theme.VariantLight, c.Background, color.NRGBA{A: 0x28}
	if c.Dark {
		variant, raised, shadow = theme.VariantDark, c.Card, color.NRGBA{A: 0x70}
	}
	return &fyneTheme{Theme: theme.DefaultTheme(), variant: variant, colors: map[fyne.ThemeColorName]color.NRGBA{
		theme.ColorNameBackground:          c.Background,
		theme.ColorNameButton:              c.Hover,
		theme.ColorNameDisabledButton:      c.Card,
		theme.ColorNameDisabled:            Mix(c.Muted, c.Background, 0.35),
		theme.ColorNameError:               c.Failed,
		theme.ColorNameFocus:               Fade(c.Accent, 0.22),
		theme.ColorNameForeground:          c.Text,
		theme.ColorNameForegroundOnError:   c.OnAccent,
		theme.ColorNameForegroundOnPrimary: c.OnAccent,
		theme.ColorNameForegroundOnSuccess: c.OnAccent,
		theme.ColorNameForegroundOnWarning: c.OnAccent,
		theme.ColorNameHeaderBackground:    c.Card,
		theme.ColorNameHover:               Fade(c.Text, 0.07),
		theme.ColorNameHyperlink:           c.Accent,
		theme.ColorNameInputBackground:     c.Background,
		theme.ColorNameInputBorder:         c.Line,
		theme.ColorNameMenuBackground:      raised,
		theme.ColorNameOverlayBackground:   raised,
		theme.ColorNamePlaceHolder:         c.Muted,
		theme.ColorNamePressed:             Fade(c.Text, 0.14),
		theme.ColorNamePrimary:             c.Accent,
		theme.ColorNameScrollBar:           Fade(c.Muted, 0.5),
		theme.ColorNameScrollBarBackground: {},
		theme.ColorNameSelection:           c.Selection,
		theme.ColorNameSeparator:           c.Line,
		theme.ColorNameShadow:              shadow,
		theme.ColorNameSuccess:             c.Done,
		theme.ColorNameWarning:             c.Attention,
	}}
}

var themeSizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:            ControlSize,
	theme.SizeNameCaptionText:     SmallSize,
	theme.SizeNameSubHeadingText:  16,
	theme.SizeNameHeadingText:     20,
	theme.SizeNameInlineIcon:      16,
	theme.SizeNameInnerPadding:    7,
	theme.SizeNameInputRadius:     ControlRadius,
	theme.SizeNameSelectionRadius: 4,
	theme.SizeNameScrollBar:       10,
	theme.SizeNameScrollBarSmall:  4,
	theme.SizeNameScrollBarRadius: 4,
}

type fyneTheme struct {
	fyne.Theme
	variant fyne.ThemeVariant
	colors  map[fyne.ThemeColorName]color.NRGBA
}

func (t *fyneTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	if c, ours := t.colors[name]; ours {
		return c
	}
	return t.Theme.Color(name, t.variant)
}

func (t *fyneTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ours := themeSizes[name]; ours {
		return size
	}
	return t.Theme.Size(name)
}
