package palette

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"orca/views/internal/control"
	"orca/views/internal/look"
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
	h.note = control.NewLabel(kit, kit.Words.Text("reach.nameMeans"), kit.Small())
	h.note.Lines, h.fixedRows = 2, 5
	h.button = control.NewButton(kit, control.Primary, kit.Words.Text("reach.connect"), h.submit)
	h.onSubmit, h.query.OnChanged = h.submit, h.showRows
	h.list.onPick = func(entry Entry) { h.try(entry.Title) }
	h.list.onRemove = func(r row) { r.Remove(h.showRows) }
	h.show(canvas)
	h.showRows()
	return h
}

// Offer lists the machines to choose from.
func (h *Hosts) Offer(hosts []Host) {
	h.offered = hosts
	h.showRows()
}

func (h *Hosts) typed() string { return strings.TrimSpace(h.query.Text()) }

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
	if h.list.failed = false; typed == "" {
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
			h.list.empty, h.list.failed = failure, true
			h.setRows(nil, none)
			h.canvas.Focus(h.query)
		}
	})
}
