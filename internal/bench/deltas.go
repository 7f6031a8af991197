package bench

import (
	"maps"
	"slices"
	"time"

	"orca/chat"
	"orca/internal/bench/streamer"
)

func measureDeltas(r *rig) {
	s := r.stage(tenfold)
	host := s.serve()
	few := scaled(r, 10_000, 2000)
	for _, agent := range slices.Sorted(maps.Keys(streamer.Protocols)) {
		id := get(s.client.Create(r.ctx, agent, s.folder("work"))).ID
		s.replyCost(host, id, few) // starts the agent
		var short, long []time.Duration
		for range scaled(r, 3, 1) {
			short, long = append(short, s.replyCost(host, id, few)), append(long, s.replyCost(host, id, 10*few))
		}
		work := "Streamed text at full rate, " + streamer.Protocols[agent] + " protocol"
		r.addTime(work+": host CPU a delta", median(short)/time.Duration(few), 50*time.Microsecond)
		addRatio(r, work+": ten times the deltas", median(long), median(short), 11, "the CPU", duration)
	}
}

// replyCost is the host's CPU from a send until a reader has the whole reply and the index has it too.
func (s *stage) replyCost(host served, id chat.ID, deltas int) time.Duration {
	var history chat.History
	watch := s.client.Watch(id, chat.Range{At: chat.End, Before: 1})
	history.Apply(get(watch.Next(s.ctx)))
	before := processCPU(host.pid)
	s.send(id, streamer.Prompt(deltas, streamer.FullRate))
	for history.Apply(get(watch.Next(s.ctx))); !isIdle(&history); {
		history.Apply(get(watch.Next(s.ctx)))
	}
	items := history.Items()
	if reply := items[max(len(items)-2, 0)]; len(reply.Text) < deltas*streamer.DeltaBytes {
		failf("%d deltas made a reply of %d bytes: %v", deltas, len(reply.Text), items[len(items)-1].Cause)
	}
	s.awaitIndex()
	return processCPU(host.pid) - before
}
