package bench

import (
	"fmt"
	"time"
)

// measureHostStart gives the host's share of a launch. `orca serve` says that it
// is ready once it has its first list, which is when a window would get that.
func measureHostStart(r *rig) {
	type samples struct {
		*stage
		wall, cpu []time.Duration
		memory    []int64
	}
	both := []*samples{{stage: r.stage(tenfold)}, {stage: r.stage(empty)}}
	for range scaled(r, 9, 3) {
		for _, s := range both {
			s.program("orca")
			s.cutTurns()
			began := time.Now()
			host := s.serve()
			s.wall, s.cpu, s.memory = append(s.wall, time.Since(began)), append(s.cpu, processCPU(host.pid)), append(s.memory, pss(host.pid))
			known := 0
			for _, summary := range get(s.client.WatchStatuses().Next(r.ctx)).Changed {
				if summary.Status != "" {
					known++
				}
			}
			if known < s.Listed-len(s.Cut) {
				failf("the first list has %d statuses of %d", known, s.Listed)
			}
			get(s.client.List(r.ctx, false)) // waits for the cut turns to be settled
			host.quit()
		}
	}
	for _, s := range both {
		r.add(line{
			work:     fmt.Sprintf("The host alone, until it has every status, %d listed", s.Listed),
			measured: fmt.Sprintf("%s, %s of CPU, %s", duration(median(s.wall)), duration(median(s.cpu)), size(median(s.memory))),
		})
	}
}
