package bench

import (
	"encoding/json"
	"image"
	"os"
	"path/filepath"
	"time"

	"orca/chat"
	"orca/internal/bench/xvfb"
	"orca/internal/process"
)

// Parts of a window that fills the screen.
var (
	sidebarArea    = image.Rect(0, 0, 278, 800)
	transcriptArea = image.Rect(400, 60, 1160, 640)
	draftArea      = image.Rect(400, 700, 1160, 740)
)

const (
	// betweenActions is long enough for a frame that an action has asked for to begin.
	betweenActions = 40 * time.Millisecond
	// pastBlinking is longer than the caret shows or hides for, in the seconds that it blinks.
	pastBlinking = 800 * time.Millisecond
	// launchOver is how long a launch needs for the work that it puts off, such as storing what makes the next one cheaper.
	launchOver = 5 * time.Second
)

// window is the real orca-desktop, on a screen of its own.
type window struct {
	*stage
	*xvfb.Program
	screen *xvfb.Screen
	launch xvfb.Moment
	// rested is its memory once the launch's deferred work is done. Only showWarm waits for that.
	rested int64
}

// layout is the part of window.json that says what a launch shows.
type layout struct {
	Chat      chat.ID  `json:"chat,omitempty"`
	Collapsed []string `json:"collapsed,omitempty"`
}

func (s *stage) screen() *xvfb.Screen {
	screen := get(xvfb.Open(s.ctx, get(os.MkdirTemp(s.root, "screen"))))
	s.cleanup(func() { screen.Close(s.ctx) })
	return screen
}

func (s *stage) start(screen *xvfb.Screen, command process.Command) *xvfb.Program {
	program := get(screen.Start(command))
	s.cleanup(func() { program.End(s.ctx) })
	return program
}

func (s *stage) desktop() process.Command {
	return process.Command{Path: s.program("orca-desktop"), Env: s.env, Dir: s.root}
}

// show returns once the window has the keyboard and has stopped drawing.
func (s *stage) show(shown layout) *window {
	must(os.WriteFile(filepath.Join(s.profile, "window.json"), get(json.Marshal(shown)), 0o600))
	w := &window{stage: s, screen: s.screen()}
	w.Program = s.start(w.screen, s.desktop())
	w.launch = get(w.AwaitFinal(s.ctx, sidebarArea, pastBlinking/2))
	must(w.Focus())
	w.screen.Hover(transcriptArea.Min.Add(transcriptArea.Max).Div(2))
	w.rest(pastBlinking)
	return w
}

// showWarm is show after another launch, since a profile's first has to compile
// shaders and index fonts, and so takes more memory than a usual one.
func (s *stage) showWarm(shown layout) *window {
	s.within(func() {
		s.show(shown)
		s.sleep(launchOver)
	})
	w := s.show(shown)
	s.sleep(launchOver)
	w.rested = w.memory()
	return w
}

// within runs a part of a row, and ends what that part has started.
func (r *rig) within(part func()) { must(r.attempt(part)) }

func (w *window) rest(still time.Duration) { must(w.Rest(w.ctx, still)) }

// memory is that of the window and its supervisors, whose children are the agents.
func (w *window) memory() int64 { return w.Memory(1) }

// costs repeats an action that changes the transcript, from rest each time.
func (w *window) costs(times int, act func(i int)) (costs []time.Duration) {
	for i := range times {
		costs = append(costs, get(w.Cost(w.ctx, transcriptArea, func() { act(i) })))
		w.rest(betweenActions)
	}
	return costs
}

// bare returns the command of a Fyne window with one label.
func (s *stage) bare() process.Command {
	return process.Command{Path: s.build("bare", "orca/internal/bench/bare"), Env: s.env}
}
