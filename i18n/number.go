package i18n

import (
	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Number words a count with its digits grouped: "12,345".
func (w *Words) Number(n int) string { return message.NewPrinter(language.Make(w.code)).Sprint(n) }
