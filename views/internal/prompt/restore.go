package prompt

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

const previewHeight = 7 * document.LineHeight // beyond which the list scrolls

// Files is the way to put a chat's files back to one checkpoint.
type Files struct {
	Preview func(done func(chat.Restoration, *chat.Refusal))
	// Restore does what the preview with that key showed.
	Restore func(key string, done func(*chat.Refusal))
}

// filesPreview is the parts of a dialog that say what a restore will change.
type filesPreview struct {
	kit   *look.Kit
	files Files
	// changed is called when there are other parts to show.
	changed func()

	asked   int
	known   *chat.Restoration
	refusal *chat.Refusal
	list    *document.View
}

// refresh asks again. Until the answer comes there is nothing to agree to.
func (p *filesPreview) refresh() {
	p.asked++
	asked := p.asked
	p.known, p.refusal = nil, nil
	p.changed()
	p.files.Preview(func(r chat.Restoration, refusal *chat.Refusal) {
		if asked != p.asked {
			return
		}
		if p.refusal = refusal; refusal == nil {
			p.known, p.list = &r, restorationList(p.kit, r)
		}
		p.changed()
	})
}

// changes reports whether a restore is known to change something.
func (p *filesPreview) changes() bool { return p.known != nil && p.known.Count() > 0 }

func (p *filesPreview) addTo(d *dialog) {
	words, r := p.kit.Words, p.known
	switch {
	case p.refusal != nil:
		d.warn(refusalText(p.kit, p.refusal))
		return
	case r == nil:
		d.say("", words.Text("checkpoints.looking"))
		return
	case r.Count() == 0:
		d.say("", words.Text("checkpoints.same"))
	default:
		d.say("", words.Count("checkpoints.willChange", r.Count()))
	}
	if r.Count()+len(r.Kept) > 0 {
		d.add(p.list, func(width float32) float32 { return p.list.HeightFor(width, previewHeight) })
		d.elastic = p.list
	}
	if len(r.Others) > 0 {
		d.warn(words.Count("checkpoints.others", len(r.Others)))
	}
	if len(r.Kept) > 0 {
		d.say("", words.Text("checkpoints.kept"))
	}
}

// restorationList has a line for each file. Those with someone else's edits are marked, and come first.
func restorationList(kit *look.Kit, r chat.Restoration) *document.View {
	others := map[string]bool{}
	for _, path := range r.Others {
		others[path] = true
	}
	line := func(path, action string) *document.Line {
		line := document.FileHeading(kit, chat.Change{Path: strings.ReplaceAll(document.Revealed(path), "\n", `\n`)}, "")
		line.Icon, line.Trailing = look.IconFile, []text.Span{{Text: action, Style: kit.Small()}}
		return line
	}
	var marked, rest []document.Block
	for _, file := range r.Files {
		name := file.Path
		if file.From != "" {
			name = file.From + " → " + name
		}
		l := line(name, kit.Words.Restoring(file.How))
		if file.Added+file.Removed > 0 {
			l.Words = append(append(l.Words, text.Span{Text: "   ", Style: kit.Small()}), document.Tally(kit, file.Added, file.Removed)...)
		}
		if others[file.Path] || others[file.From] {
			l.Icon, l.IconColor = look.IconWarning, kit.Colors.Attention
			marked = append(marked, l)
		} else {
			rest = append(rest, l)
		}
	}
	if r.Omitted > 0 {
		rest = append(rest, &document.Line{Words: []text.Span{{Text: kit.Words.Count("checkpoints.more", r.Omitted), Style: kit.Small()}}})
	}
	for _, path := range r.Kept {
		rest = append(rest, line(path, kit.Words.Text("checkpoints.keep")))
	}
	list := document.NewView(kit)
	list.SetLines(slices.Concat(marked, rest))
	return list
}

// Restore shows what putting the files back will change, and asks. It is to
// before a message, or with none to before a restore.
func Restore(kit *look.Kit, canvas fyne.Canvas, message *string, files Files) {
	title, action := "checkpoints.undoTitle", "checkpoints.undoRestore"
	if message != nil {
		title, action = "checkpoints.restoreTitle", "checkpoints.restore"
	}
	d := newDialog(kit, kit.Words.Text(title))
	if message != nil && *message != "" {
		quoted := control.NewLine(kit, *message, text.Style{Size: look.BodySize, Color: kit.Colors.Text})
		d.add(quoted, quoted.HeightFor)
	}
	d.say("", kit.Words.Text("checkpoints.conversationStays"))
	cancel := d.offer(control.Outline, "prompt.cancel", func() {})
	confirm := d.offer(control.Primary, action, nil)

	fixed, restoring := len(d.parts), false
	var trouble *chat.Refusal
	preview := &filesPreview{kit: kit, files: files}
	preview.changed = func() {
		d.parts = d.parts[:fixed]
		if preview.addTo(d); trouble != nil && preview.refusal == nil {
			d.warn(refusalText(kit, trouble))
		}
		confirm.SetEnabled(preview.changes())
		d.rearrange()
	}
	confirm.OnTapped = func() {
		if restoring {
			return
		}
		restoring = true
		files.Restore(preview.known.Key, func(refusal *chat.Refusal) {
			if restoring, trouble = false, refusal; refusal == nil {
				d.sheet.Close()
			} else if !d.sheet.closed {
				canvas.Focus(cancel)
				preview.refresh()
			}
		})
	}
	d.show(canvas, 600)
	canvas.Focus(cancel)
	preview.refresh()
}
