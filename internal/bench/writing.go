package bench

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"time"

	"orca/chat"
	"orca/internal/bench/streamer"
	"orca/internal/bench/xvfb"
)

var soakTime = flag.Duration("soak", 0, "how long the soak row streams (default 30m, or 1m with -small)")

const (
	// modelRate is in deltas a second: about 200 tokens, which is a quick model.
	modelRate = 50
	busyChats = 20
)

func measureFrames(r *rig) {
	s := r.stage(tenfold)
	w := s.show(layout{Chat: s.Short})
	for _, bytes := range []int{1e3, 1e5, 1e6} {
		s.send(s.Short, streamer.LatePrompt(bytes/streamer.DeltaBytes, streamer.Endless, modelRate))
		s.follow(s.Short, func(h *chat.History) bool { return isReplying(h) && len(h.Open()[len(h.Open())-1].Text) >= bytes })
		r.sleep(time.Second)
		first := len(w.Frames())
		r.await("the frames", func() bool { return len(w.Frames()) > first+scaled(r, 300, 60) })
		var costs []time.Duration
		for ends := w.Frames()[first:]; len(ends) > 1; ends = ends[1:] {
			costs = append(costs, ends[1]-ends[0])
		}
		r.addTime(fmt.Sprintf("Streamed text, %d KB into a reply: UI a frame at p95", bytes/1e3), percentile(costs, 95), 5*time.Millisecond)
		must(s.client.Stop(r.ctx, s.Short))
		s.follow(s.Short, isIdle)
	}
}

// crowd returns the chat on show and enough new ones, to stream together.
func (w *window) crowd(shown chat.ID) []chat.ID {
	ids := []chat.ID{shown}
	for len(ids) < busyChats {
		ids = append(ids, w.newChat())
	}
	return ids
}

func measureTyping(r *rig) {
	s := r.stage(tenfold)
	w := s.show(layout{Chat: s.Short})
	ids := w.crowd(s.Short)
	for _, id := range ids {
		s.send(id, streamer.Prompt(streamer.Endless, modelRate))
		s.follow(id, isReplying)
	}
	// The words are typed and erased again, so that the draft stays on one line.
	const words = "the quick brown fox jumps over the lazy dog"
	var costs []time.Duration
	for i := range scaled(r, 12, 2) * len(words) {
		key := xvfb.Key(words[i%len(words)])
		if i/len(words)%2 == 1 {
			key = xvfb.Backspace
		}
		r.sleep(rand.N(betweenActions)) // so that keys come at any point of a frame
		costs = append(costs, get(w.Cost(r.ctx, draftArea, func() { w.screen.Press(key) })))
	}
	r.addTime(fmt.Sprintf("Keystroke while %d chats stream: UI at p99", busyChats), percentile(costs, 99), 8*time.Millisecond)
	r.add(line{work: "The same at the median", measured: duration(median(costs))})

	for _, id := range ids {
		must(s.client.Stop(r.ctx, id))
		s.follow(id, isIdle)
	}
	text := filepath.Join(s.root, "paste")
	must(os.WriteFile(text, []byte(strings.ToValidUTF8(string(get(os.ReadFile(s.replies()))[:1e6]), "")), 0o600))
	r.cleanup(get(w.screen.Copy(r.ctx, text)))
	w.rest(pastBlinking)
	// The composer grows into the transcript's area, which a blink of the caret doesn't reach.
	paste := w.costs(1, func(int) { w.screen.Press(xvfb.Control, 'v') })[0]
	r.await("the pasted draft", func() bool { return len(get(s.client.Draft(r.ctx, s.Short)).Text) > 9e5 })
	r.addTime("A 1 MB paste: UI", paste, 100*time.Millisecond)
}

// measureSoak keeps the chats in replies of 40 seconds, one after another.
func measureSoak(r *rig) {
	const reply, samples = 40 * time.Second, 60
	length := cmp.Or(*soakTime, scaled(r, 30*time.Minute, time.Minute))
	s := r.stage(tenfold)
	w := s.showWarm(layout{Chat: s.Short})
	ids := w.crowd(s.Short)
	var memory []int64
	began := time.Now()
	for sent := 0; len(memory) < samples; {
		// A message that finds its chat at work waits in the queue.
		next, sample := reply*time.Duration(sent/busyChats), length*time.Duration(len(memory)+1)/samples
		if r.sleep(min(next, sample) - time.Since(began)); next < sample {
			s.send(ids[sent%busyChats], streamer.Prompt(int(reply.Seconds())*modelRate, modelRate))
			sent++
		} else {
			memory = append(memory, w.memory())
		}
	}
	w.addMemory(fmt.Sprintf("Memory after %s of %d streaming chats", length, busyChats), memory)
}
