package views

import (
	"slices"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/control"
	"orca/views/internal/describe"
	"orca/views/internal/finder"
	"orca/views/internal/look"
	"orca/views/internal/palette"
	"orca/views/internal/veil"
)

// chatsAbove is how many chats come before the commands, until something is typed.
const chatsAbove = 6

func (w *Window) showPalette() {
	var chats []palette.Entry
	for summary := range w.list.All() {
		entry := w.chatEntry(summary.Record, w.want)
		entry.Icon, entry.IconColor = describe.Mark(w.kit.Colors, summary)
		if veil.Covers(summary) {
			entry.Hint = w.sidebar.Says(summary)
		}
		chats = append(chats, entry)
	}
	entries := slices.Insert(chats, min(chatsAbove, len(chats)), w.commandEntries(func(c command) bool {
		return !c.off && !c.keysOnly && c.key != searchKey
	})...)
	palette.ShowSearch(w.kit, w.window.Canvas(), w.kit.Words.Text("views.searchHint"), entries, w.searchHistories)
}

func (w *Window) showClosed() {
	w.withClosed(func(records []chat.Record) {
		words := w.kit.Words
		var entries []palette.Entry
		for _, record := range records {
			entry := w.chatEntry(record, w.reopen)
			entry.Icon, entry.Hint = look.IconChat, words.Age(w.hostNow().Sub(record.Created))
			entry.RemoveIcon, entry.Remove = iconDelete, func(gone func()) { w.deleteChat(record, gone) }
			entries = append(entries, entry)
		}
		if !w.covered() {
			palette.Show(w.kit, w.window.Canvas(), words.Text("views.closedHint"), words.Text("views.noClosed"), entries)
		}
	})
}

func (w *Window) showKeys() {
	words := w.kit.Words
	key := func(label string, modifier fyne.KeyModifier, name fyne.KeyName) palette.Entry {
		return palette.Entry{Icon: iconKeys, Title: words.Text(label), Hint: control.Chord(words, chords(modifier, name)[0])}
	}
	send, newLine := fyne.KeyModifier(0), fyne.KeyModifierShift
	if w.settings.ModEnter {
		send, newLine = mod, 0
	}
	entries := append(w.commandEntries(func(c command) bool { return c.shown() != nil }),
		key("views.keySend", send, fyne.KeyReturn),
		key("views.keyNewLine", newLine, fyne.KeyReturn),
		key("views.keyRecall", 0, fyne.KeyUp),
		key("views.keyPageUp", 0, fyne.KeyPageUp),
		key("views.keyPageDown", 0, fyne.KeyPageDown),
		key("search.next", 0, finder.StepKey),
		key("search.previous", fyne.KeyModifierShift, finder.StepKey),
		key("search.delete", palette.RemoveChord.Modifier, palette.RemoveChord.KeyName),
		key("views.keyFocus", 0, fyne.KeyTab),
		key("views.keyQueue", 0, fyne.KeyDown),
		key("views.keyRowMenu", 0, fyne.KeySpace),
	)
	if !hasMenuBar {
		entries = append(entries, key("views.keyMenus", 0, menuKey))
	}
	palette.Show(w.kit, w.window.Canvas(), words.Text("views.keysHint"), "", entries)
}

func (w *Window) chatEntry(record chat.Record, open func(chat.ID)) palette.Entry {
	summary, _ := w.list.Chat(record.ID)
	summary.Record = record
	return palette.Entry{
		Title:  describe.Name(w.kit.Words, record),
		Detail: describe.Place(summary),
		Run:    func() { open(record.ID) },
	}
}

func (w *Window) commandEntries(wanted func(command) bool) []palette.Entry {
	var entries []palette.Entry
	for _, m := range w.table() {
		for _, c := range m.commands {
			if !wanted(c) {
				continue
			}
			entry := palette.Entry{Icon: c.icon, Title: w.labelOf(c), Hint: c.chord(w.kit.Words), Strict: true, Run: func() { w.trigger(c.key) }}
			if m.choice {
				entry.Title = w.kit.Words.Fill("views.choice", i18n.Args{"Setting": w.kit.Words.Text(m.key), "Value": entry.Title})
			}
			if c.ticked {
				entry.Icon, entry.IconColor = look.IconCheck, w.kit.Colors.Accent
			}
			entries = append(entries, entry)
		}
	}
	return entries
}
