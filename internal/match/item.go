package match

import (
	"cmp"
	"slices"

	"orca/chat"
)

// Texts returns what can be found of an item, in the order that it is shown.
func Texts(item chat.Item) []string {
	texts := []string{item.Title}
	if tool := item.Tool; tool != nil {
		texts = append(texts, toolTexts(*tool, item.Kind == chat.KindTool || item.Open())...)
		if len(tool.Changes) > 0 && item.State != chat.Errored {
			item.Text = "" // an edit's output only repeats its patch
		}
	}
	if item.Card != nil {
		texts = append(texts, cardTexts(*item.Card)...)
	}
	for _, step := range item.Steps {
		texts = append(texts, step.Text)
	}
	texts = append(texts, item.Text)
	if item.Cause != nil {
		texts = append(texts, item.Cause.Facts.Detail)
	}
	return slices.DeleteFunc(texts, func(text string) bool { return text == "" })
}

// toolTexts has only the subject unless inFull: once a card is answered, the call has the rest.
func toolTexts(tool chat.Tool, inFull bool) (texts []string) {
	switch {
	case !inFull || tool.Action == chat.Run:
		return []string{cmp.Or(tool.Subject, tool.Name)}
	case len(tool.Changes) > 0:
		for _, change := range tool.Changes {
			texts = append(texts, change.Path, change.Patch)
		}
		return texts
	case tool.Action == chat.Other:
		return []string{tool.Name, tool.Subject, tool.Input}
	default:
		return []string{tool.Subject, tool.Input}
	}
}

func cardTexts(card chat.Card) []string {
	answer := cmp.Or(card.Answer, &chat.Answer{})
	texts := []string{card.Reason, answer.Reason}
	for i, question := range card.Questions {
		texts = append(texts, question.Text)
		if i < len(answer.Replies) {
			texts = append(texts, answer.Replies[i]...)
			continue
		}
		for _, option := range question.Options {
			texts = append(texts, option.Label, option.Description)
		}
	}
	return texts
}
