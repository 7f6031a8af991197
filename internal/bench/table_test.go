package bench

import (
	"testing"
	"time"
)

func TestTableSaysByHowMuchATargetIsMissed(t *testing.T) {
	r := &rig{}
	r.addTime("At | the limit", 10*time.Millisecond, 10*time.Millisecond)
	r.addTime("Just over", 50_001*time.Nanosecond, 50*time.Microsecond)
	addRatio(r, "Disk", int64(3e9), 1e9, 2, "the content", size)
	const want = `| Work | Target | Measured | Result |
| --- | --- | --- | --- |
| At \| the limit | 10 ms | 10 ms | met |
| Just over | 50 µs | 50 µs | missed by 1% |
| Disk | 2x the content | 3.00x: 3 GB against 1 GB | missed by 50% |
`
	if got := r.table.String(); got != want {
		t.Errorf("the table is\n%s", got)
	}
}

func TestRowWithNoSamplesFailsAndIsCleanedUp(t *testing.T) {
	r, cleaned := &rig{}, false
	err := r.attempt(func() {
		r.cleanup(func() { cleaned = true })
		median([]int{})
	})
	if err == nil || !cleaned {
		t.Errorf("it ended with %v; cleaned up: %t", err, cleaned)
	}
}
