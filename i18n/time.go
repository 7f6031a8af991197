package i18n

import (
	"strconv"
	"strings"
	"time"
)

const day = 24 * time.Hour

// Duration words how long something took, in at most two units: "3m 12s".
func (w *Words) Duration(d time.Duration) string {
	d = max(d.Round(time.Second), time.Second)
	switch {
	case d < time.Minute:
		return w.Count("time.seconds", int(d/time.Second))
	case d < time.Hour:
		return w.twoUnits("time.minutes", "time.minutesSeconds", d/time.Minute, d%time.Minute/time.Second)
	default:
		return w.twoUnits("time.hours", "time.hoursMinutes", d/time.Hour, d%time.Hour/time.Minute)
	}
}

// Age words how long ago something was, in one unit: "now", "19m", "2d".
func (w *Words) Age(d time.Duration) string {
	switch {
	case d < time.Minute:
		return w.Text("time.now")
	case d < time.Hour:
		return w.Count("time.minutes", int(d/time.Minute))
	case d < day:
		return w.Count("time.hours", int(d/time.Hour))
	default:
		return w.Count("time.days", int(d/day))
	}
}

// Moment words a date and time of day in the local zone: "Jan 2, 3:04 PM".
func (w *Words) Moment(t time.Time) string {
	_, month, dayOfMonth := t.Local().Date()
	months := strings.Split(w.Text("time.months"), ",")
	return w.Fill("time.moment", Args{"Month": months[month-1], "Day": strconv.Itoa(dayOfMonth), "Time": w.clock(t)})
}

// When words a time that follows a verb: "at 3:04 PM" today, and else "on Jan 2, 3:04 PM".
func (w *Words) When(t, now time.Time) string {
	if t.Local().Format(time.DateOnly) == now.Local().Format(time.DateOnly) {
		return w.Fill("time.at", Args{"Time": w.clock(t)})
	}
	return w.Fill("time.on", Args{"Time": w.Moment(t)})
}

func (w *Words) clock(t time.Time) string {
	if t = t.Local(); t.Hour() < 12 {
		return t.Format(w.Text("time.morning"))
	}
	return t.Format(w.Text("time.afternoon"))
}

func (w *Words) twoUnits(whole, both string, large, small time.Duration) string {
	if small == 0 {
		return w.Count(whole, int(large))
	}
	return w.Fill(both, Args{"Large": strconv.Itoa(int(large)), "Small": strconv.Itoa(int(small))})
}
