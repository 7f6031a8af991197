package document

import (
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// Action is a small button that shows only while the pointer is on its entry,
// or the keyboard on itself.
type Action struct {
	Icon  paint.Icon
	Name  string
	OnTap func()
}

// WithActions puts actions at the left of the foot of a Bubble or of Pictures.
func WithActions(block Block, actions ...Action) Block { return acting{block, actions} }

type acting struct {
	Block
	actions []Action
}

func (a acting) row(s *sheet, offset int, width float32) *row {
	const side = 28
	r := a.Block.row(s, offset, width)
	r.acts = len(a.actions) > 0
	if r.to < a.size() {
		return r
	}
	left := width
	if r.panel != nil {
		left = r.panel.box.X
	}
	for _, shape := range r.shapes {
		left = min(left, shape.box.X)
	}
	for i, action := range a.actions {
		box := text.Box{X: left - 4 - float32(len(a.actions)-i)*side, Y: r.height - side - 4, Width: side, Height: side}
		r.targets = append(r.targets, target{box: box, do: action.OnTap, name: action.Name, icon: action.Icon, button: true})
	}
	return r
}

// attended returns the key of the entry whose actions the pointer brings out, or 0.
func (r *Reader) attended() int64 {
	if at := r.pointer.at; r.pointer.inside && r.pointer.drag < selecting && len(r.rows) > 0 {
		if p := r.rowNear(at.Y); p.acts && p.y <= at.Y && at.Y < p.bottom() {
			return p.key
		}
	}
	return 0
}

func (r *Reader) drawActions(s *paint.Surface) {
	attended := r.attended()
	chosen, _ := r.chosenTarget()
	for _, p := range r.rows {
		for _, t := range p.targets {
			if box := moved(t.box, 0, p.y); t.icon != "" && (p.key == attended || box == chosen.box) {
				box.X, box.Width = box.X+(box.Width-look.IconSize)/2, look.IconSize
				s.Icon(t.icon, r.sheet.Colors.Muted, box)
			}
		}
	}
}
