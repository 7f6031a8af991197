// Package look is how Orca looks: colours, sizes, icons, and the theme that
// brings what Fyne itself draws into line with them.
package look

import (
	"image/color"

	"orca/i18n"
	"orca/views/internal/text"
)

// Text sizes.
const (
	BodySize    = 14
	SidebarSize = 13
	ControlSize = 13
	SmallSize   = 12
	CodeSize    = 12.5
)

// Corner radii.
const (
	ControlRadius = 6
	CardRadius    = 8
	BubbleRadius  = 12
	MatchRadius   = 3
)

// Column is the greatest width of the reading column.
const Column = 760

// gutter is the least space on either side of the reading column.
const gutter = 24

// ColumnIn returns where the reading column lies in a pane of that width.
func ColumnIn(paneWidth float32) (x, width float32) {
	width = max(0, min(Column, paneWidth-2*gutter))
	return float32(int((paneWidth - width) / 2)), width
}

// Kit is what every widget draws with. It never changes: a new theme or
// language means a new Kit and new widgets.
type Kit struct {
	Words  *i18n.Words
	Colors Colors
	Text   *text.Engine
	// Post runs a function on the UI thread, from any goroutine. Without it
	// widgets do no work in the background.
	Post func(func())
	// Tell shows a passing message in the window.
	Tell func(message string)
	// Machine is where the chats run, and empty for this one.
	Machine string
}

// NewKit returns a kit with a text engine of its own.
func NewKit(words *i18n.Words, colors Colors) *Kit {
	return &Kit{Words: words, Colors: colors, Text: text.NewEngine(words.Language()), Tell: func(string) {}}
}

// Body is the style of ordinary text.
func (k *Kit) Body() text.Style { return text.Style{Size: BodySize, Color: k.Colors.Text} }

// Title is the style of the name of a chat, a card or a dialog.
func (k *Kit) Title() text.Style { return text.Style{Size: BodySize, Bold: true, Color: k.Colors.Text} }

// Small is the style of secondary text.
func (k *Kit) Small() text.Style { return text.Style{Size: SmallSize, Color: k.Colors.Muted} }

// Code is the style of commands and source.
func (k *Kit) Code() text.Style { return text.Style{Size: CodeSize, Mono: true, Color: k.Colors.Text} }

// Colors is a palette. Text in any of its inks meets the contrast of WCAG AA
// on each of its grounds, and under any pile of its tints.
type Colors struct {
	Dark bool

	Background, Sidebar, Card color.NRGBA
	Hover                     color.NRGBA // also the user's own messages
	Line                      color.NRGBA
	Text, Muted               color.NRGBA
	Accent, OnAccent          color.NRGBA
	Attention, AttentionFill  color.NRGBA // what needs the user
	Done, Failed              color.NRGBA
	Added, Removed            color.NRGBA    // the bands of a diff
	AddedWord, RemovedWord    color.NRGBA    // what differs within a band
	Hues                      [7]color.NRGBA // of code and output: red, green, yellow, blue, magenta, cyan and grey

	// The tints are translucent, and lie beneath the text. Each is itself a
	// ground that text can be read on, so piling them up costs no contrast.
	Selection color.NRGBA
	Match     color.NRGBA // what a search found
	Chip      color.NRGBA // inline code
}

// Dark returns the dark palette.
func Dark() Colors {
	return Colors{
		Dark:       true,
		Background: rgb(0x16181d), Sidebar: rgb(0x101216), Card: rgb(0x1e2128),
		Hover: rgb(0x262a33), Line: rgb(0x2c303a),
		Text: rgb(0xe6e8ec), Muted: rgb(0x9aa1ae),
		Accent: rgb(0x5b9dff), OnAccent: rgb(0x0b1424),
		Attention: rgb(0xf0b34a), AttentionFill: rgb(0x2a2416),
		Done: rgb(0x56c288), Failed: rgb(0xf27878),
		Added: rgb(0x16301f), Removed: rgb(0x3a1c1f), AddedWord: rgb(0x144a28), RemovedWord: rgb(0x6e2429),
		Hues:      [...]color.NRGBA{rgb(0xf59999), rgb(0x8fd3a2), rgb(0xf0bf72), rgb(0x82b4ff), rgb(0xcda7f6), rgb(0x72cfd6), rgb(0xa8afbb)},
		Selection: Fade(rgb(0x12316e), 0.9), Match: Fade(rgb(0x483000), 0.9), Chip: Fade(rgb(0x2f343f), 0.6),
	}
}

// Light returns the light palette.
func Light() Colors {
	return Colors{
		Background: rgb(0xffffff), Sidebar: rgb(0xf5f6f8), Card: rgb(0xf5f6f8),
		Hover: rgb(0xe7eaef), Line: rgb(0xdfe2e8),
		Text: rgb(0x1b1e24), Muted: rgb(0x58606d),
		Accent: rgb(0x195ac6), OnAccent: rgb(0xffffff),
		Attention: rgb(0x875400), AttentionFill: rgb(0xfff7e6),
		Done: rgb(0x156d3f), Failed: rgb(0xb62929),
		Added: rgb(0xe3f7e9), Removed: rgb(0xfdeaea), AddedWord: rgb(0xb4e8c4), RemovedWord: rgb(0xfbd0d0),
		Hues:      [...]color.NRGBA{rgb(0xb02727), rgb(0x156b3c), rgb(0x8a4f00), rgb(0x1958bd), rgb(0x7737bb), rgb(0x0a6773), rgb(0x58606d)},
		Selection: Fade(rgb(0xc9ddfc), 0.9), Match: Fade(rgb(0xffdb70), 0.7), Chip: Fade(rgb(0xd7dce4), 0.6),
	}
}

// Lit is the tint of the current row of a menu or a palette.
func (c Colors) Lit() color.NRGBA { return Fade(c.Text, 0.09) }

// Fade returns c with that share of its opacity.
func Fade(c color.NRGBA, share float32) color.NRGBA {
	c.A = uint8(float32(c.A)*share + 0.5)
	return c
}

// Mix returns the colour that lies that share of the way from one to another.
func Mix(from, to color.NRGBA, share float32) color.NRGBA {
	mix := func(a, b uint8) uint8 { return uint8(float32(a) + (float32(b)-float32(a))*share + 0.5) }
	return color.NRGBA{R: mix(from.R, to.R), G: mix(from.G, to.G), B: mix(from.B, to.B), A: mix(from.A, to.A)}
}

func rgb(hex uint32) color.NRGBA {
	return color.NRGBA{R: uint8(hex >> 16), G: uint8(hex >> 8), B: uint8(hex), A: 0xff}
}
