package palette

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// Host is a machine to offer.
type Host struct {
	Name   string
	Source string // where the name comes from, in a word or two
	// Forget, if set, takes it off the list for good.
	Forget func()
}

// Hosts asks for a machine's name.
type Hosts struct {
	*panel
	canvas  fyne.Canvas
	connect func(name string, done func(failure string))
	offered []Host
	asking  bool
}

// ShowHosts opens the question. Enter takes the row that the arrow keys have
// reached, or else the name as it is typed. It stays open to show a failure.
func ShowHosts(kit *look.Kit, canvas fyne.Canvas, connect func(name string, done func(failure string))) *Hosts {
	h := &Hosts{panel: newPanel(kit, look.IconHost, kit.Words.Text("reach.nameHint")), canvas: canvas, connect: connect}
	h.note = control.NewLabel(kit, "", kit.Small())
	h.note.Lines, h.fixedRows = 2, 5
	h.button = control.NewButton(kit, control.Primary, kit.Words.Text("reach.connect"), h.submit)
	h.onSubmit, h.query.OnChanged = h.submit, h.narrow
	h.list.onPick = func(entry Entry) { h.try(entry.Title) }
	h.list.onRemove = func(r row) { r.Remove(h.narrow) }
	h.show(canvas)
	h.narrow()
	return h
}

// Offer lists the machines to choose from.
func (h *Hosts) Offer(hosts []Host) {
	h.offered = hosts
	h.showRows()
}

func (h *Hosts) typed() string { return strings.TrimSpace(h.query.Text()) }

func (h *Hosts) narrow() {
	h.note.SetSpans(text.Span{Text: h.kit.Words.Text("reach.nameMeans"), Style: h.kit.Small()})
	h.showRows()
}

// showRows chooses no row while a name is typed, so that Enter never goes to a longer one.
func (h *Hosts) showRows() {
	var rows []row
	typed := strings.ToLower(h.typed())
	for _, host := range h.offered {
		if !strings.Contains(strings.ToLower(host.Name), typed) {
			continue
		}
		entry := Entry{Icon: look.IconHost, Title: host.Name, Detail: host.Source, Run: func() { h.try(host.Name) }}
		if host.Forget != nil {
			entry.RemoveIcon, entry.Remove = look.IconClose, func(gone func()) {
				h.offered = slices.DeleteFunc(h.offered, func(other Host) bool { return other.Name == host.Name })
				host.Forget()
				h.canvas.Focus(h.query)
				gone()
			}
		}
		rows = append(rows, row{Entry: entry})
	}
	if typed == "" {
		h.list.empty = h.kit.Words.Text("reach.noHosts")
		h.setRows(rows, 0)
	} else {
		h.list.empty = h.kit.Words.Text("reach.newHost")
		h.setRows(rows, none)
	}
}

func (h *Hosts) submit() {
	if h.list.current != none {
		h.list.pickCurrent()
	} else if h.typed() != "" {
		h.try(h.typed())
	}
}

func (h *Hosts) try(name string) {
	if h.asking {
		return
	}
	h.asking = true
	h.connect(name, func(failure string) {
		switch h.asking = false; {
		case h.canvas.Overlays().Top() != h.sheet:
		case failure == "":
			h.sheet.Close()
		default:
			h.note.SetSpans(text.Span{Text: failure, Style: text.Style{Size: look.SmallSize, Color: h.kit.Colors.Failed}})
			h.canvas.Focus(h.query)
		}
	})
}
