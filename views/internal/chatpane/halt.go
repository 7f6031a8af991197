package chatpane

import (
	"time"

	"orca/chat"
	"orca/views/internal/control"
	"orca/views/internal/limit"
	"orca/views/internal/look"
)

// Halt is why an idle chat has not finished, where there is a way on.
type Halt int

// The halts.
const (
	NoHalt      Halt = iota
	Interrupted      // by Orca's quitting
	Limited          // until a time to come
	LimitOver
	LimitUntimed // the agent didn't say when it resets
	Scheduled    // to go on by itself
)

// Continuable reports whether the way on is to continue now.
func (h Halt) Continuable() bool { return h == Interrupted || h == LimitOver || h == LimitUntimed }

// clockCheck is how often a limit is compared with the clock. A longer timer
// would stand still while the machine sleeps.
const clockCheck = 30 * time.Second

// Halt returns what the strip above the composer is about. After an
// interruption, a later message that didn't go out offers Retry instead.
func (p *Pane) Halt() Halt {
	s := p.summary
	switch resets, reached := limit.Reached(s); {
	case s.Status != chat.Idle || p.unloadable != nil:
		return NoHalt
	case s.Later != nil:
		return Scheduled
	case resets.After(p.Now()):
		return Limited
	case !resets.IsZero():
		return LimitOver
	case reached && s.Verdict == chat.Failed:
		return LimitUntimed
	case s.Verdict == chat.Interrupted && s.Trouble == nil:
		return Interrupted
	default:
		return NoHalt
	}
}

// showHalt brings the strip up to date. Each halt has a button of its own, so
// that a key meant for one never presses another.
func (p *Pane) showHalt() {
	words, colors, halt := p.kit.Words, p.kit.Colors, p.Halt()
	if halt == Limited {
		p.watchClock()
	}
	says := limit.Says(words, p.summary, p.Now())
	switch halt {
	case Interrupted:
		says = words.Text("chatpane.interrupted")
	case LimitUntimed:
		says = words.Text("chatpane.limitUntimed")
	default:
	}
	if halt == p.halted && (halt == NoHalt || says == p.halt.Label.Text()) {
		return
	}
	if p.halt != nil && p.halt.Focused() >= 0 {
		p.Focus()
	}
	icon, ink, label, act := look.IconClock, colors.Attention, "chatpane.continue", p.intents.Continue
	switch halt {
	case Interrupted:
		icon, ink = look.IconFailed, colors.Failed
	case Limited:
		label, act = "chatpane.continueThen", p.intents.ContinueLater
	case Scheduled:
		ink, label, act = colors.Accent, "prompt.cancel", p.intents.CancelLater
	default:
	}
	if p.halted, p.halt = halt, nil; halt != NoHalt {
		p.halt = control.NewStrip(p.kit, icon, says, control.NewButton(p.kit, control.Outline, words.Text(label), act))
		p.halt.Ink = ink
	}
	p.Refresh()
}

func (p *Pane) watchClock() {
	if p.watchingClock || p.kit.Post == nil {
		return
	}
	p.watchingClock = true
	resets, _ := limit.Reached(p.summary)
	time.AfterFunc(min(resets.Sub(p.Now()), clockCheck), func() {
		p.kit.Post(func() {
			p.watchingClock = false
			p.showHalt()
		})
	})
}
