package card

import (
	"slices"
	"strings"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/document"
)

// decision is the form of an approval or a plan: something to read and a
// button for each choice. A choice that takes a reason first opens a field.
type decision struct {
	dock    *Dock
	plan    bool
	choices []chat.Choice

	choosing   sheet
	explaining sheet
	// explained is the choice whose reason is being typed, if any.
	explained *chat.Choice
}

func newDecision(dock *Dock, item chat.Item, dir string) *decision {
	kit := dock.kit
	d := &decision{dock: dock, plan: item.Kind == chat.KindPlan, choices: arranged(item.Card.Choices, item.Kind)}
	icon, title := heading(kit.Words, item)
	d.choosing = sheet{icon: icon, title: control.NewLabel(kit, title, kit.Title())}
	d.choosing.title.Lines = 2

	parts := content(kit.Words, item, dir)
	if d.plan && len(parts) == 0 {
		parts = []document.Part{{Plain: kit.Words.Text("card.planUnwritten")}}
	}
	once := d.first(chat.Allow)
	for i := range d.choices {
		choice := &d.choices[i]
		label, spelledOut := caption(kit, *choice, d.plan)
		parts = append(parts, spelledOut...)
		emphasis := control.Outline
		if choice == once {
			emphasis = control.Primary
		}
		if choice.TakesReason {
			label += "…"
		}
		choose := dock.guarded(d, func() { d.choose(choice) })
		d.choosing.buttons = append(d.choosing.buttons, control.NewButton(kit, emphasis, label, choose))
	}
	d.choosing.body = dock.newBody(parts)
	d.explaining = d.choosing

	hint, placeholder := "card.allowHint", "card.reason"
	if d.plan {
		hint, placeholder = "card.approveHint", "card.planReason"
	}
	if once != nil {
		d.choosing.hint = control.NewLine(kit, kit.Words.Fill(hint, i18n.Args{"Chord": control.Chord(kit.Words, control.AllowChord)}), kit.Small())
	}
	confirm := dock.guarded(d, d.confirm)
	d.explaining.field = dock.newField(placeholder)
	d.explaining.field.OnSubmit = confirm
	d.explaining.buttons = []*control.Button{
		control.NewButton(kit, control.Primary, "", confirm),
		control.NewButton(kit, control.Outline, kit.Words.Text("card.cancel"), dock.guarded(d, func() { dock.Escape() })),
	}
	return d
}

func (d *decision) sheet() *sheet {
	if d.explained != nil {
		return &d.explaining
	}
	return &d.choosing
}

// allow never picks a choice that grants more than this once, and never
// overrules a reason that is being typed.
func (d *decision) allow() {
	if choice := d.first(chat.Allow); choice != nil && d.explained == nil {
		d.dock.answer(chat.Answer{Choice: choice.ID})
	}
}

func (d *decision) deny() {
	switch choice := d.first(chat.Deny); {
	case d.explained != nil:
		d.confirm()
	case choice == nil:
	case d.plan:
		d.choose(choice)
	default:
		d.dock.answer(chat.Answer{Choice: choice.ID})
	}
}

func (d *decision) escape() bool {
	if d.explained == nil {
		return false
	}
	d.explained = nil
	d.dock.changed()
	return true
}

func (d *decision) progress() progress {
	p := progress{typed: []string{d.explaining.field.Editor.Text()}}
	if d.explained != nil {
		p.explained = d.explained.ID
	}
	return p
}

func (d *decision) resume(p progress) {
	d.explaining.field.Editor.SetText(p.typed[0])
	if i := slices.IndexFunc(d.choices, func(c chat.Choice) bool { return c.TakesReason && c.ID == p.explained }); i >= 0 {
		d.explain(&d.choices[i])
	}
}

func (d *decision) choose(choice *chat.Choice) {
	if !choice.TakesReason {
		d.dock.answer(chat.Answer{Choice: choice.ID})
		return
	}
	d.explain(choice)
	d.dock.changed()
	d.explaining.field.Focus()
}

func (d *decision) explain(choice *chat.Choice) {
	label, _ := caption(d.dock.kit, *choice, d.plan)
	d.explained = choice
	d.explaining.buttons[0].SetLabel(label)
}

func (d *decision) confirm() {
	d.dock.answer(chat.Answer{Choice: d.explained.ID, Reason: strings.TrimSpace(d.explaining.field.Editor.Text())})
}

func (d *decision) first(effect chat.Effect) *chat.Choice {
	if i := slices.IndexFunc(d.choices, func(c chat.Choice) bool { return c.Effect == effect }); i >= 0 {
		return &d.choices[i]
	}
	return nil
}
