package review

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/widget"

	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// form is where a comment is typed. The comment has each word as it is typed,
// so there is nothing to cancel: every way out keeps it, and only Delete doesn't.
type form struct {
	widget.BaseWidget
	kit          *look.Kit
	title        *control.Label
	field        *control.Field
	remove, done *control.Button
	comment      *comment
}

const formTitle = 38

func newForm(kit *look.Kit, d *diff) *form {
	f := &form{kit: kit, title: control.NewLine(kit, "", kit.Small())}
	desk := d.pane.desk
	finish := func() { d.edit(nil) }
	f.field = control.NewMessageField(kit, kit.Words.Text("review.commentHint"), func() bool { return d.pane.ModEnter })
	f.field.OnSubmit, f.field.OnCancel = finish, finish
	f.field.Editor.OnChanged = func() {
		if typed := f.field.Editor.Text(); f.comment != nil && typed != f.comment.Text {
			f.comment.Text, f.comment.SentAs = typed, ""
			desk.commented(d.pane.session)
			d.pane.showFooter()
			d.showComment(f.comment)
		}
	}
	f.remove = control.NewButton(kit, control.Quiet, kit.Words.Text("review.delete"), func() { desk.remove(d.pane.session, f.comment) })
	f.done = control.NewButton(kit, control.Link, kit.Words.Text("review.done"), finish)
	f.ExtendBaseWidget(f)
	return f
}

// show leaves the caret and what can be undone alone while the comment is the same.
func (f *form) show(c *comment, title string) {
	f.title.SetText(title)
	if c != f.comment {
		f.comment = c
		f.field.Editor.SetText(c.Text)
	}
}

func (f *form) hasFocus() bool { return f.field.HasFocus() || f.remove.HasFocus() || f.done.HasFocus() }

func (f *form) heightFor(width float32) float32 {
	return formTitle + f.field.HeightFor(width-2*control.Gap) + control.Gap
}

// Tapped implements fyne.Tappable.
func (f *form) Tapped(*fyne.PointEvent) { f.field.Focus() }

func (f *form) CreateRenderer() fyne.WidgetRenderer {
	return paint.NewRenderer(f, f.kit.Text, f.draw, nil)
}

func (f *form) draw(s *paint.Surface, size fyne.Size) {
	control.Tray(s, control.Whole(size), f.kit.Colors)
	s.Object(f.field, text.Box{X: control.Gap, Y: formTitle, Width: size.Width - 2*control.Gap, Height: size.Height - formTitle - control.Gap})
	left := placeAtRight(s, size.Width-4, 4, 0, f.remove, f.done)
	s.Object(f.title, text.Box{X: document.Padding, Width: max(1, left-document.Padding), Height: formTitle})
}

// placeAtRight sets buttons in a row that ends at right, and returns where it starts.
func placeAtRight(s *paint.Surface, right, y, gap float32, buttons ...*control.Button) (left float32) {
	left = right - widthOf(gap, buttons)
	x := left + gap
	for _, button := range buttons {
		s.Object(button, text.Box{X: x, Y: y, Width: button.MinSize().Width, Height: control.Height})
		x += button.MinSize().Width + gap
	}
	return left
}

// widthOf counts a gap before each button.
func widthOf(gap float32, buttons []*control.Button) (width float32) {
	for _, button := range buttons {
		width += gap + button.MinSize().Width
	}
	return width
}
