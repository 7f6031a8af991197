package document

import (
	"cmp"
	"hash/maphash"
	"net/url"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/highlight"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Content is the loaded part of a sequence of blocks, each with a key.
type Content struct {
	Entries []Entry
	// Block makes the block of entry i. It is called for what is in view.
	Block func(i int) Block
	// Entries has all the keys with From <= key < To. From is 0 when nothing
	// comes before them, and To is Last when nothing follows.
	From, To int64
	// Highest is about the highest key of the whole sequence.
	Highest int64

	ends []float64 // of the entries, by their guessed heights
}

// Last is the key after every other.
const Last = 1<<63 - 1

// Entry is one block, which stands for the keys from Key to Through.
type Entry struct {
	Key, Through int64
	// Height is a guess, which only the scrollbar relies on.
	Height float32
}

// Spot is a place in the content that outlasts any layout.
type Spot struct {
	Key    int64
	Offset int
}

func (s Spot) compare(other Spot) int {
	return cmp.Or(cmp.Compare(s.Key, other.Key), cmp.Compare(s.Offset, other.Offset))
}

// Anchor is a scroll position: the row at Spot starts Shift above the top.
type Anchor struct {
	Spot
	Shift float32
}

// Behaviour is what makes one reader differ from another.
type Behaviour struct {
	// Feed makes a centred column that fills from the bottom and follows its
	// end. Otherwise the content starts at the top and long code wraps.
	Feed bool
	// Moved is called after each layout, with the entries in view.
	Moved func(first, last int)
	// Heading returns the entry that stays at the top while entry i is there, or -1.
	Heading func(i int) int
	// Under draws on the rows' backgrounds, beneath their text, and Over on top of it.
	Under, Over func(*paint.Surface)
	// MenuFor returns more menu items for a right click on entry i.
	MenuFor func(i int) []*fyne.MenuItem
	// Copy replaces the reader's own, for content that may have to be loaded.
	Copy func()
}

// Reader is the body of a widget that shows Content: it scrolls, selects,
// and follows links. The widget embeds it and calls Init.
type Reader struct {
	widget.BaseWidget
	// OnOpenLink gets only http, https and mailto links.
	OnOpenLink func(*url.URL)
	// OnOpenPath gets a path as it was written, and a line from 1 or else 0.
	OnOpenPath func(path string, line int)
	// OnTyped gets what is typed while the reader has the keyboard.
	OnTyped func(rune)

	self      control.Focusable
	behaviour Behaviour
	sheet     sheet
	content   Content

	anchor    Anchor
	following bool
	rows      []placed // in view, top first

	selection selection
	marks     marks
	pointer   pointer
	// chosen is the target that the keyboard is on, counted from 1.
	chosen  int
	ringed  bool
	message string
}

// Init readies the reader that self embeds.
func (r *Reader) Init(self interface {
	fyne.Widget
	fyne.Focusable
}, kit *look.Kit, behaviour Behaviour) {
	r.self, r.behaviour, r.following = self, behaviour, behaviour.Feed
	r.content.To = Last
	r.sheet = sheet{Kit: kit, wrap: !behaviour.Feed, seed: maphash.MakeSeed(), openLink: r.openLink, openPath: r.OpenPath, copyText: r.CopyText}
	if kit.Post != nil {
		r.sheet.highlighter = highlight.New(kit.Post, r.Refresh)
	}
	r.ExtendBaseWidget(self)
}

// CreateRenderer implements fyne.Widget.
func (r *Reader) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(r.self.(fyne.Widget), r.sheet.Text, r.draw, nil)
}

// SetContent shows new content, and leaves what is being read where it is.
func (r *Reader) SetContent(content Content) {
	r.content = content.summed()
	r.Refresh()
}

// Reset empties the reader, so that the next content opens at an anchor. The
// zero Anchor is the end of a feed, or else the top.
func (r *Reader) Reset(anchor Anchor) {
	r.stopDragging()
	r.content, r.rows = Content{To: Last}, nil
	r.anchor, r.following = anchor, r.behaviour.Feed && anchor == Anchor{}
	r.selection, r.chosen, r.message = selection{}, 0, ""
	r.sheet.recent, r.sheet.older, r.marks.current = nil, nil, stretch{}
}

// Anchor returns the scroll position, and whether the reader follows the end
// instead of keeping it.
func (r *Reader) Anchor() (anchor Anchor, following bool) { return r.anchor, r.following }

// Shown is a text in view, and its place in the widget.
type Shown struct {
	Text string
	Box  text.Box
}

// InView returns the texts that are in view, from the top.
func (r *Reader) InView() []Shown {
	var shown []Shown
	for _, p := range r.rows {
		for _, l := range p.labels {
			shown = append(shown, Shown{l.text, p.boxOf(l)})
		}
	}
	return shown
}

// Say shows a short message in the corner, until the next click or key.
func (r *Reader) Say(message string) {
	r.message = message
	r.redraw()
}

// Refresh lays the rows in view out again.
func (r *Reader) Refresh() { r.scroll(0) }

// Resize implements fyne.Widget.
func (r *Reader) Resize(size fyne.Size) {
	if size != r.Size() {
		r.arrange(size, 0)
		r.BaseWidget.Resize(size)
		r.reportMove()
	}
}

// ToEnd scrolls to the end, and follows it from then on.
func (r *Reader) ToEnd() {
	r.following = true
	r.Refresh()
}

// Page scrolls by a screen: up for -1 and down for 1.
func (r *Reader) Page(direction int) { r.scroll(float32(direction) * r.Size().Height * 0.875) }

// scroll moves the view down by a distance.
func (r *Reader) scroll(distance float32) {
	r.arrange(r.Size(), distance)
	r.redraw()
	r.reportMove()
}

// Jump scrolls to an anchor, and stops following the end.
func (r *Reader) Jump(anchor Anchor) {
	r.anchor, r.following = anchor, false
	r.Refresh()
}

func (r *Reader) redraw() { r.BaseWidget.Refresh() }

func (r *Reader) reportMove() {
	switch {
	case r.behaviour.Moved == nil:
	case len(r.rows) == 0:
		r.behaviour.Moved(0, -1)
	default:
		r.behaviour.Moved(r.rows[0].entry, r.rows[len(r.rows)-1].entry)
	}
}

func (r *Reader) openLink(link *url.URL) {
	if r.OnOpenLink != nil {
		r.OnOpenLink(link)
	}
}

// OpenPath reports that the user asked for a file.
func (r *Reader) OpenPath(path string, line int) {
	if r.OnOpenPath != nil {
		r.OnOpenPath(path, line)
	}
}
