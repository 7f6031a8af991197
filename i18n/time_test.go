package i18n

import (
	"testing"
	"time"
)

func TestDurationHasAtMostTwoUnits(t *testing.T) {
	words := New("en")
	for took, want := range map[time.Duration]string{
		-time.Hour: "1s", 0: "1s", 41 * time.Second: "41s", 59600 * time.Millisecond: "1m",
		192 * time.Second: "3m 12s", time.Hour + 59*time.Second: "1h", 26*time.Hour + 5*time.Minute: "26h 5m",
	} {
		if got := words.Duration(took); got != want {
			t.Errorf("%v: got %q, want %q", took, got, want)
		}
	}
	if got := New("ja").Duration(192 * time.Second); got != "3分12秒" {
		t.Errorf("in Japanese: got %q", got)
	}
}

func TestAgeHasOneUnit(t *testing.T) {
	words := New("en")
	for age, want := range map[time.Duration]string{
		-time.Hour: "now", 59 * time.Second: "now", time.Minute: "1m", 119 * time.Minute: "1h", 71 * time.Hour: "2d",
	} {
		if got := words.Age(age); got != want {
			t.Errorf("%v: got %q, want %q", age, got, want)
		}
	}
}
