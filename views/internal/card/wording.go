package card

import (
	"cmp"
	"slices"
	"strings"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/document"
	"orca/views/internal/look"
	"orca/views/internal/paint"
	"orca/views/internal/text"
)

// In the narrowest window a button shows up to widestScope of an agent's text, or
// what Orca's own words leave of widestCaption.
const widestScope, widestCaption = 210, 335

var reachKeys = map[chat.Reach]string{
	chat.ThisProcess: "card.allowUntilRestart", chat.ThisProject: "card.allowInProject", chat.EveryProject: "card.allowEverywhere",
}

// heading returns the icon and the title of an approval or a plan.
func heading(words *i18n.Words, item chat.Item) (paint.Icon, string) {
	if item.Kind == chat.KindPlan {
		return look.IconList, words.Text("card.plan")
	}
	if item.Tool == nil {
		return look.IconTool, words.Text("card.unnamed")
	}
	switch tool := item.Tool; {
	case tool.Action == chat.Run:
		return look.IconTerminal, words.Text("card.run")
	case tool.Action == chat.Edit && len(tool.Changes) > 1:
		return look.IconPencil, words.Text("card.editSeveral")
	case tool.Action == chat.Edit:
		return look.IconPencil, words.Text("card.edit")
	case tool.Action == chat.Read:
		return look.IconFile, words.Text("card.read")
	case tool.Action == chat.Search:
		return look.IconSearch, words.Text("card.search")
	case tool.Action == chat.Fetch:
		return look.IconGlobe, words.Text("card.fetch")
	case tool.Action == chat.Delegate:
		return look.IconAgent, words.Text("card.delegate")
	case tool.Name != "":
		return look.IconTool, words.Fill("card.tool", i18n.Args{"Name": revealed(tool.Name)})
	default:
		return look.IconTool, words.Text("card.unnamed")
	}
}

// content returns all that an approval or a plan asks for. The agent's
// explanation comes last, so that it can't push the request out of view.
func content(words *i18n.Words, item chat.Item, dir string) []document.Part {
	var parts []document.Part
	if item.Text != "" {
		parts = append(parts, document.Part{Markdown: item.Text})
	}
	if tool := item.Tool; tool != nil {
		if tool.Subagent != "" {
			parts = append(parts, document.Part{Plain: words.Fill("card.bySubagent", i18n.Args{"Name": tool.Subagent})})
		}
		// A diff names its own file.
		if tool.Subject != "" && (len(tool.Changes) == 0 || tool.Changes[0].Path != tool.Subject) {
			parts = append(parts, document.Part{Code: tool.Subject})
		}
		if len(tool.Changes) > 0 {
			parts = append(parts, document.Part{Changes: tool.Changes, Dir: dir})
		}
		if tool.Input != "" {
			parts = append(parts, document.Part{Code: tool.Input, Language: "json"})
		}
	}
	if item.Card.Reason != "" {
		parts = append(parts, document.Part{Plain: item.Card.Reason})
	}
	return parts
}

// effectOrder is the order of a card's buttons. Effects that Orca doesn't know come last.
var effectOrder = map[chat.Effect]int{chat.Allow: -5, chat.AllowEdits: -4, chat.AllowAlways: -3, chat.Deny: -2, chat.DenyAlways: -1}

// arranged returns the choices in the same order for every agent. An approval's
// only way to allow once, or to deny once, also goes by Orca's word for it.
func arranged(offered []chat.Choice, kind chat.Kind) []chat.Choice {
	choices := slices.Clone(offered)
	slices.SortStableFunc(choices, func(a, b chat.Choice) int { return effectOrder[a.Effect] - effectOrder[b.Effect] })
	count := map[chat.Effect]int{}
	for _, choice := range choices {
		count[choice.Effect]++
	}
	for i, choice := range choices {
		if kind == chat.KindApproval && count[choice.Effect] == 1 && (choice.Effect == chat.Allow || choice.Effect == chat.Deny) {
			choices[i].Label = ""
		}
	}
	return choices
}

// caption words a choice for its button. A scope or a label that the button
// can't show whole is also spelled out, for the card's body.
func caption(kit *look.Kit, choice chat.Choice, plan bool) (label string, spelledOut []document.Part) {
	var whole string
	var cut bool
	switch {
	case choice.Scope != "" && (choice.Effect == chat.AllowAlways || choice.Effect == chat.DenyAlways):
		key := cmp.Or(reachKeys[choice.Reach], "card.allowAlwaysScope")
		if choice.Effect == chat.DenyAlways {
			key = "card.denyAlwaysScope"
		}
		whole = choice.Scope
		own := kit.Text.Width(kit.Words.Fill(key, i18n.Args{"Scope": "…"}), text.Style{Size: look.ControlSize})
		label, cut = shorten(kit, whole, min(widestScope, widestCaption-own))
		label = kit.Words.Fill(key, i18n.Args{"Scope": label})
	case choice.Label != "":
		whole = choice.Label
		label, cut = shorten(kit, whole, widestScope)
	default:
		label = kit.Words.Text(effectKey(choice.Effect, plan))
	}
	if cut {
		spelledOut = []document.Part{{Plain: kit.Words.Fill("card.inFull", i18n.Args{"Choice": label})}, {Code: whole}}
	}
	return label, spelledOut
}

// shorten returns s as a button can show it, and whether anything is left out.
func shorten(kit *look.Kit, s string, width float32) (short string, cut bool) {
	first, _, cut := strings.Cut(s, "\n")
	short = revealed(first)
	spans := []text.Span{{Text: short, Style: text.Style{Size: look.ControlSize}}}
	if lines := kit.Text.Layout(spans, text.Options{Width: width}).Lines; len(lines) > 1 {
		short, cut = strings.TrimSpace(short[:lines[0].End]), true
	}
	if cut {
		short += "…"
	}
	return short, cut
}

func effectKey(effect chat.Effect, plan bool) string {
	switch {
	case effect == chat.Allow && plan:
		return "card.approve"
	case effect == chat.Allow:
		return "card.allow"
	case effect == chat.AllowEdits && plan:
		return "card.approveEdits"
	case effect == chat.AllowEdits:
		return "card.allowEdits"
	case effect == chat.AllowAlways:
		return "card.allowAlways"
	case effect == chat.Deny && plan:
		return "card.requestChanges"
	case effect == chat.Deny:
		return "card.deny"
	case effect == chat.DenyAlways:
		return "card.denyAlways"
	default:
		return "card.otherChoice"
	}
}
