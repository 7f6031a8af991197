package prompt

import (
	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// form is a dialog that stays until what it asks for has been done, and says why if it wasn't.
type form struct {
	*dialog
	waiting bool
}

func newForm(kit *look.Kit, title string) *form {
	return &form{dialog: newDialog(kit, title)}
}

// submit adds a button that carries something out.
func (f *form) submit(emphasis control.Emphasis, key string, act func(done func(*chat.Refusal))) *control.Button {
	button := f.offer(emphasis, key, nil)
	button.OnTapped = func() {
		if f.waiting {
			return
		}
		f.waiting = true
		act(func(refusal *chat.Refusal) {
			switch f.waiting = false; {
			case refusal == nil:
				f.sheet.Close()
			case f.sheet.closed:
				f.kit.Tell(f.kit.Words.Refusal(refusal))
			default:
				f.showTrouble(refusal)
			}
		})
	}
	return button
}

// caption adds a few words that sit close above the next part.
func (f *form) caption(key string) {
	label := control.NewLine(f.kit, f.kit.Words.Text(key), text.Style{Size: look.ControlSize, Bold: true, Color: f.kit.Colors.Text})
	f.add(label, label.HeightFor)
	f.parts[len(f.parts)-1].close = true
}

func (f *form) field(key, placeholder, content string) *control.Field {
	f.caption(key)
	return f.addField(placeholder, content)
}
