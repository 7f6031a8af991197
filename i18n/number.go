package i18n

import (
	"fmt"
	"math"
	"strconv"

	"golang.org/x/text/language"
	"golang.org/x/text/message"
)

// Number words a count with its digits grouped: "12,345".
func (w *Words) Number(n int) string {
	if n < 1000 || n < 10000 && w.code == "es" { // Spanish groups from five digits on, which x/text doesn't know
		return strconv.Itoa(n)
	}
	return message.NewPrinter(language.Make(w.code)).Sprint(n)
}

// Tally words the lines that were added and removed: "+20,009" and "−3".
func (w *Words) Tally(added, removed int) (plus, minus string) {
	return "+" + w.Number(added), "−" + w.Number(removed)
}

// Dollars words a cost above zero: "$0.42", "< $0.01".
func (w *Words) Dollars(usd float64) string {
	cents := max(int(math.Round(100*usd)), 1)
	number := fmt.Sprintf("%s%s%02d", w.Number(cents/100), w.Text("size.point"), cents%100)
	cost := w.Fill("size.dollars", Args{"Number": number})
	if usd < 0.01 {
		return "< " + cost
	}
	return cost
}

// Percent gives a share to a message's Percent. It rounds nothing down to 0 or up to 100.
func Percent(share float64) Args {
	whole := int(100*share + 0.5)
	if share > 0 && share < 1 {
		whole = max(1, min(whole, 99))
	}
	return Args{"Percent": strconv.Itoa(whole)}
}
