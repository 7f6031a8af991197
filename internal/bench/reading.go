package bench

import (
	"fmt"
	"image"
	"slices"
	"time"

	"orca/chat"
	"orca/i18n"
	"orca/internal/bench/streamer"
	"orca/internal/bench/xvfb"
)

func measureIdle(r *rig) {
	s := r.stage(tenfold)
	bare := s.start(s.screen(), s.bare())
	get(bare.AwaitText(r.ctx))
	must(bare.Focus())
	w := s.show(layout{Chat: s.Short})                            // the last of its project, whose chats then fill the sidebar
	get(w.Cost(r.ctx, draftArea, func() { w.screen.Press('a') })) // which proves the focus
	w.rest(5 * time.Second)

	span := scaled(r, 40*time.Second, 10*time.Second)
	s.awaitSteadyAges(s.Short, span)
	frames, ours, floor := len(w.Frames()), w.CPUTime(), bare.CPUTime()
	r.sleep(span)
	frames, ours, floor = len(w.Frames())-frames, w.CPUTime()-ours, bare.CPUTime()-floor
	work := "Idle for " + duration(span) + ", composer focused"
	r.add(line{work, "no repaint", fmt.Sprint(frames, " repaints"), atMost(frames, 0)})
	addRatio(r, work+": CPU", ours, floor, 1, "a bare Fyne window", duration)
}

// awaitSteadyAges returns when no chat in the project of that one will get a new age for so long.
func (s *stage) awaitSteadyAges(id chat.ID, span time.Duration) {
	const lateness = 8 * time.Second // with which a window at rest may show one
	listed, words := get(s.client.List(s.ctx, false)), i18n.New("en")
	project := projectOf(id, listed)
	s.await("the ages to hold still", func() bool {
		return !slices.ContainsFunc(listed, func(c chat.Summary) bool {
			age := time.Since(c.Since)
			return c.Project == project && words.Age(age-lateness) != words.Age(age+span+time.Second)
		})
	})
}

func projectOf(id chat.ID, listed []chat.Summary) string {
	return listed[slices.IndexFunc(listed, func(c chat.Summary) bool { return c.ID == id })].Project
}

// measureOpen opens each chat as the first act in a new window. Both end in the
// same reply, so that they differ in their length and not in what is on screen.
func measureOpen(r *rig) {
	s := r.stage(tenfold)
	var listed []chat.Summary
	r.within(func() {
		s.serve()
		for _, id := range []chat.ID{s.Short, s.Largest} {
			s.send(id, streamer.Prompt(300, streamer.FullRate))
			s.follow(id, isIdle)
			must(s.client.MarkUnread(r.ctx, id, false))
		}
		listed = get(s.client.List(r.ctx, false))
	})
	costs := map[chat.ID][]time.Duration{}
	for range scaled(r, 7, 2) {
		for _, id := range []chat.ID{s.Short, s.Largest} {
			r.within(func() { costs[id] = append(costs[id], s.show(s.beside(id, listed)).open(id)) })
		}
	}
	long, short := median(costs[s.Largest]), median(costs[s.Short])
	work := fmt.Sprintf("Open a chat of %d items", scaled(r, tenfold, tenfold.shrunk()).largestItems)
	addRatio(r, work, long, short, 1.2, "one of 100", duration)
	r.addTime(work+": UI", long, 50*time.Millisecond)
}

// beside shows an ordinary chat of the same project, and folds the other projects away.
func (s *stage) beside(id chat.ID, listed []chat.Summary) (shown layout) {
	project := projectOf(id, listed)
	for _, c := range listed {
		if c.Project == project && !slices.Contains(append([]chat.ID{s.Short, s.Largest, s.CJK}, s.Cut...), c.ID) {
			shown.Chat = c.ID
		}
	}
	shown.Collapsed = slices.DeleteFunc(s.projects(), func(dir string) bool { return dir == project })
	return shown
}

// open pins a chat to the first row, and presses that row's key.
func (w *window) open(id chat.ID) time.Duration {
	must(w.client.Pin(w.ctx, id, true))
	w.rest(pastBlinking)
	cost := w.costs(1, func(int) { w.screen.Press(xvfb.Control, '1') })[0]
	must(w.client.Pin(w.ctx, id, false))
	return cost
}

func measureScroll(r *rig) {
	s := r.stage(tenfold)
	r.within(func() {
		w, screens := s.showWarm(layout{Chat: s.Largest}), scaled(r, 300, 40)
		memory := w.scroll("Latin", screens, 8*time.Millisecond, 16*time.Millisecond)
		w.addMemory(fmt.Sprintf("Memory after scrolling %d screens", screens), memory)
	})
	s.show(layout{Chat: s.CJK}).scroll("CJK", scaled(r, 100, 8), 12*time.Millisecond, 33*time.Millisecond)
}

// scroll goes up from a chat's end, and returns the memory after each screen.
func (w *window) scroll(script string, screens int, stepLimit, screenLimit time.Duration) (memory []int64) {
	steps := w.costs(scaled(w.rig, 200, 40), func(int) { w.screen.WheelUp(1) })
	w.addTime("Scroll step, "+script+": UI at p95", percentile(steps, 95), stepLimit)

	var pages []time.Duration
	for range screens {
		pages = append(pages, w.costs(1, func(int) { w.screen.Press(xvfb.PageUp) })...)
		memory = append(memory, w.memory())
	}
	w.addTime("New screen, "+script+": UI at the median", median(pages), screenLimit)

	// Each width is new, and narrow enough to wrap every line anew.
	resizes := w.costs(scaled(w.rig, 30, 8), func(i int) { w.Resize(image.Pt(1000-7*i, xvfb.Bounds.Dy()-3*i)) })
	w.addTime("Resize, "+script+": UI at the median", median(resizes), screenLimit)
	return memory
}

// addMemory holds the end of a series against the launch: its moment or its rest,
// whichever took less. It is level if its last third is within 5% of its middle third.
func (w *window) addMemory(work string, series []int64) {
	n := len(series)
	addRatio(w.rig, work, median(series[n-max(n/10, 1):]), min(w.launch.Memory, w.rested), 1.4, "that at launch", size)
	w.add(line{work: "That window's memory at launch", measured: fmt.Sprintf("%s with every status on screen, %s at rest", size(w.launch.Memory), size(w.rested))})
	addRatio(w.rig, work+": the last third", median(series[2*n/3:]), median(series[n/3:2*n/3]), 1.05, "the middle third (level)", size)
}
