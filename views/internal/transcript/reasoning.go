package transcript

import (
	"orca/chat"
	"orca/i18n"
	"orca/views/internal/document"
	"orca/views/internal/look"
)

func (t *Transcript) reasoning(item *chat.Item) document.Block {
	words := t.kit.Words
	what := words.Text("transcript.thought")
	switch {
	case t.running(item):
		what = words.Text("transcript.thinking")
	case !item.Began.IsZero() && !item.Ended.IsZero():
		what = words.Fill("transcript.thoughtFor", i18n.Args{"Took": words.Duration(item.Ended.Sub(item.Began))})
	}
	return t.opening(item, t.line(look.IconThought, what, ""), item.Text != "", func() document.Block {
		return t.markdown(item, t.quiet())
	})
}
