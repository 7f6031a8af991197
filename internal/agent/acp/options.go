package acp

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/rpc"
)

// adjustment is a change of options under way: one request at a time, and no
// caller waits for it, since an agent may answer only once its turn is over.
type adjustment struct {
	wanted chat.Options
	left   []category
	done   chan struct{}
}

// Configure implements [agent.Configurer].
func (s *session) Configure(_ context.Context, options chat.Options) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if prompted := (s.phase == working || s.phase == stopping) && s.turn.held == nil; prompted && !s.product.adjustsTurns {
		s.turn.options = cmp.Or(s.turn.options, s.menu.current)
	}
	s.configure(options)
	return nil
}

func (s *session) configure(options chat.Options) (done <-chan struct{}) {
	if running := s.adjusting; running != nil {
		running.wanted, running.left = options, categories
		return running.done
	}
	begun := &adjustment{wanted: options, left: categories, done: make(chan struct{})}
	s.adjusting = begun
	s.adjust()
	return begun.done
}

// adjust asks for the next option that differs, or else ends the adjustment.
func (s *session) adjust() {
	a := s.adjusting
	for len(a.left) > 0 {
		next := a.left[0]
		a.left = a.left[1:]
		switch value := cmp.Or(*next.in(&a.wanted), s.defaultOf(next)); {
		case value == "" || value == *next.in(&s.menu.current):
		case len(s.menu.selectors[next].entries) == 0:
			s.refuseOption(next, value, nil)
		default:
			s.set(next, value)
			return
		}
	}
	s.adjusting = nil
	s.offer()
	s.reportOptions()
	s.reportModel(s.menu.current.Model)
	close(a.done)
	s.sendHeld()
}

func (s *session) reportOptions() {
	if now := s.menu.current; now != (chat.Options{}) {
		s.emit(agent.Configured{Options: now, Held: s.turn.options.Unlike(now)})
	}
}

func (s *session) defaultOf(c category) string {
	if c == effort {
		return s.menu.firstEffort[s.menu.current.Model]
	}
	return *c.in(&s.defaults)
}

// chooseDefaults takes the options that a session opens with, but for the mode:
// that is the one that asks first, and never a plan mode left over from before.
func (s *session) chooseDefaults() {
	s.defaults = s.menu.current
	modes := s.menu.offer(s.product.access).Modes
	i := slices.IndexFunc(modes, func(m chat.Mode) bool { return m.Access == chat.AsksFirst })
	if i < 0 && s.access() == chat.Plans {
		i = slices.IndexFunc(modes, func(m chat.Mode) bool { return m.Access != chat.Plans })
	}
	if i >= 0 {
		s.defaults.Mode = modes[i].ID
	}
}

func (s *session) access() chat.Access { return s.product.access[s.menu.current.Mode] }

// setting is the request of any of the three methods that set an option.
type setting struct {
	Session sdk.SessionId `json:"sessionId"`
	Config  string        `json:"configId,omitempty"`
	Value   string        `json:"value,omitempty"`
	Mode    string        `json:"modeId,omitempty"`
	Model   string        `json:"modelId,omitempty"`
}

func (s *session) set(c category, value string) {
	method, request := sdk.AgentMethodSessionSetConfigOption, setting{Session: s.id, Config: s.menu.selectors[c].configID}
	switch {
	case request.Config != "":
		request.Value = value
	case c == mode:
		method, request.Mode = sdk.AgentMethodSessionSetMode, value
	default:
		method, request.Model = "session/set_model", value
	}
	s.request(method, request, func(response rpc.Response) {
		err := response.Decode(nil)
		if err == nil {
			*c.in(&s.menu.current) = value
			s.menu.take(response.Result)
		}
		if *c.in(&s.menu.current) != value {
			s.refuseOption(c, value, err)
		}
		s.adjust()
	})
}

// refuseOption says nothing of a default, or of a pick that a later one has replaced.
func (s *session) refuseOption(c category, value string, err error) {
	if value != *c.in(&s.adjusting.wanted) {
		return
	}
	facts := chat.Facts{Name: value}
	if err != nil {
		facts.Detail = failure(err, chat.OptionRefused).Facts.Detail
	}
	s.endText()
	s.emit(agent.Note{Cause: chat.Refuse(chat.OptionRefused, facts)})
	kept := agent.Configured{ByItself: true}
	*c.in(&kept.Options) = *c.in(&s.menu.current)
	s.emit(kept)
}

// follow reports what a change that the agent announces does to its options.
func (s *session) follow(change func(*menu)) {
	before := s.menu.current
	change(&s.menu)
	if s.adjusting != nil {
		return // an echo of what was asked for
	}
	s.offer()
	changed := agent.Configured{ByItself: true}
	for _, c := range categories {
		if now := *c.in(&s.menu.current); now != *c.in(&before) {
			*c.in(&changed.Options) = now
		}
	}
	if changed.Options != (chat.Options{}) {
		s.emit(changed)
		s.reportModel(changed.Model)
	}
}

func (s *session) followMode(id string) {
	s.follow(func(m *menu) { m.current.Mode = cmp.Or(id, m.current.Mode) })
}

func (s *session) reportModel(name string) {
	if name != "" && name != s.reportedModel {
		s.reportedModel = name
		s.emit(agent.Used{Usage: chat.Usage{Model: name}})
	}
}

// offer reports what the agent has, if that has changed.
func (s *session) offer() {
	build := func() chat.Offer {
		offer := s.menu.offer(s.product.access)
		offer.Commands, offer.Can = slices.Clone(s.commands), &chat.Abilities{Images: s.can.PromptCapabilities.Image}
		return offer
	}
	if now := build(); !reflect.DeepEqual(now, s.offered) {
		s.offered = now
		s.emit(agent.Offered{Offer: build()})
	}
}
