package app

import (
	"slices"
	"testing"
)

func TestLaneKeepsItsOrderAndHoldsUpNoOther(t *testing.T) {
	var l lanes
	var ran []int
	slow := make(chan struct{})
	l.run("a", func() { <-slow })
	for i := range 100 {
		l.run("a", func() { ran = append(ran, i) })
	}
	l.run("b", func() { close(slow) })
	l.wait()
	if len(ran) != 100 || !slices.IsSorted(ran) || len(l.waiting) > 0 {
		t.Errorf("ran %v, and %d lanes are left", ran, len(l.waiting))
	}
}
