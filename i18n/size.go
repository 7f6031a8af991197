package i18n

import (
	"math"
	"strconv"
	"strings"
)

// Size words a number of bytes, in units of 1,024: "512 B", "1.5 KB", "16 MB".
func (w *Words) Size(bytes int64) string {
	units := []string{"size.bytes", "size.kilobytes", "size.megabytes", "size.gigabytes"}
	amount := float64(bytes)
	for math.Round(amount) >= 1024 && len(units) > 1 {
		amount, units = amount/1024, units[1:]
	}
	decimals := 0
	if amount < 10 {
		decimals = 1
	}
	number := strings.TrimSuffix(strconv.FormatFloat(amount, 'f', decimals, 64), ".0")
	return w.Fill(units[0], Args{"Number": strings.Replace(number, ".", w.Text("size.point"), 1)})
}
