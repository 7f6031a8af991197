package i18n

import (
	"slices"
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
	for code, want := range map[string]string{
		"es": "3\u00a0min 12\u00a0s", "fr": "3\u00a0min 12\u00a0s", "ja": "3分12秒", "ko": "3분 12초", "zh": "3\u00a0分 12\u00a0秒",
	} {
		if got := New(code).Duration(192 * time.Second); got != want {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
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

func TestWhenFollowsTheCustomOfTheLanguage(t *testing.T) {
	now := time.Date(2030, 2, 4, 0, 5, 0, 0, time.Local)
	noon, december := now.Add(12*time.Hour), time.Date(2030, 12, 9, 17, 30, 0, 0, time.Local)
	for code, want := range map[string][]string{
		"en": {"at 12:05 AM", "at 12:05 PM", "on Dec 9, 5:30 PM"},
		"es": {"a las 00:05", "a las 12:05", "el 9\u00a0dic, 17:30"},
		"fr": {"à 00:05", "à 12:05", "le 9\u00a0déc. à 17:30"},
		"ja": {"00:05", "12:05", "12月9日 17:30"},
		"ko": {"오전 12:05", "오후 12:05", "12월 9일 오후 5:30"},
		"zh": {"00:05", "12:05", "12月9日 17:30"},
	} {
		words := New(code)
		if got := []string{words.When(now, now), words.When(noon, now), words.When(december, now)}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", code, got, want)
		}
	}
}
