package bench

import (
	"cmp"
	"fmt"
	"log"
	"math"
	"slices"
	"strconv"
	"strings"
	"time"
)

// line is one line of the table.
type line struct{ work, target, measured, verdict string }

const (
	met     = "met"
	skipped = "skipped"
	failed  = "failed"
)

type table []line

func (t table) String() string {
	var out strings.Builder
	out.WriteString("| Work | Target | Measured | Result |\n| --- | --- | --- | --- |\n")
	for _, l := range t {
		fmt.Fprintln(&out, l)
	}
	return out.String()
}

func (l line) String() string {
	plain := strings.NewReplacer("|", `\|`, "\n", " ").Replace
	return fmt.Sprintf("| %s | %s | %s | %s |", plain(l.work), plain(l.target), plain(l.measured), l.verdict)
}

// add puts a line in the table. One with no target only informs.
func (r *rig) add(l line) {
	log.Print(l)
	r.table = append(r.table, l)
}

// atMost is the verdict on a figure that has an upper limit.
func atMost[T time.Duration | float64 | int | int64](figure, limit T) string {
	switch {
	case figure <= limit:
		return met
	case limit == 0:
		return "missed"
	default:
		return fmt.Sprintf("missed by %.0f%%", math.Ceil(100*float64(figure-limit)/float64(limit)))
	}
}

// addTime adds a line for a time that has an upper limit.
func (r *rig) addTime(work string, took, limit time.Duration) {
	r.add(line{work, duration(limit), duration(took), atMost(took, limit)})
}

// addRatio adds a line for a figure that may be at most limit times a base. Of names the base.
func addRatio[T time.Duration | int64](r *rig, work string, figure, base T, limit float64, of string, word func(T) string) {
	ratio := float64(figure) / float64(base)
	r.add(line{work, fmt.Sprintf("%gx %s", limit, of), fmt.Sprintf("%.2fx: %s against %s", ratio, word(figure), word(base)), atMost(ratio, limit)})
}

func duration(d time.Duration) string {
	switch {
	case d >= time.Second:
		return threeDigits(d.Seconds()) + " s"
	case d >= time.Millisecond:
		return threeDigits(d.Seconds()*1e3) + " ms"
	default:
		return threeDigits(d.Seconds()*1e6) + " µs"
	}
}

func size(bytes int64) string {
	if bytes >= 1e9 {
		return threeDigits(float64(bytes)/1e9) + " GB"
	}
	return threeDigits(float64(bytes)/1e6) + " MB"
}

func threeDigits(x float64) string {
	rounded, _ := strconv.ParseFloat(fmt.Sprintf("%.3g", x), 64) // it was just printed
	return strconv.FormatFloat(rounded, 'f', -1, 64)
}

// percentile returns the least sample that p percent of them don't exceed.
func percentile[T cmp.Ordered](samples []T, p float64) T {
	if len(samples) == 0 {
		failf("nothing was measured")
	}
	sorted := slices.Sorted(slices.Values(samples))
	return sorted[max(int(math.Ceil(p/100*float64(len(sorted))))-1, 0)]
}

func median[T cmp.Ordered](samples []T) T { return percentile(samples, 50) }
