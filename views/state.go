package views

import (
	"maps"
	"slices"

	"orca/chat"
	"orca/views/internal/review"
	"orca/views/internal/transcript"
)

// State is what a window remembers from one run to the next. It is meant to
// be stored as JSON, and its zero value is a first run's.
type State struct {
	Chat  chat.ID         `json:"chat,omitempty"`
	Agent string          `json:"agent,omitempty"` // of the latest new chat
	Picks map[string]pick `json:"picks,omitempty"` // by agent

	// Overview says that the overview is open, and no chat.
	Overview bool `json:"overview,omitempty"`

	SidebarWidth  float32  `json:"sidebarWidth,omitempty"`
	SidebarHidden bool     `json:"sidebarHidden,omitempty"`
	Collapsed     []string `json:"collapsed,omitempty"` // projects

	Changes review.Choices `json:"changes,omitzero"`

	// Places holds where each chat is scrolled to, unless that is its end.
	Places map[chat.ID]transcript.Place `json:"places,omitempty"`
	// Stray is what is typed in each chat's cards and dialogs. After a crash it joins the drafts.
	Stray map[chat.ID]string `json:"stray,omitempty"`
}

// pick is what new chats take over from the pickers. A permission mode is never part of it.
type pick struct {
	Model  string `json:"model,omitempty"`
	Effort string `json:"effort,omitempty"`
}

// State returns a copy of what the window would remember now.
func (w *Window) State() State {
	w.keepPlace()
	state := w.state
	state.Places, state.Collapsed = maps.Clone(state.Places), slices.Sorted(maps.Keys(w.collapsed))
	state.Picks, state.Stray = maps.Clone(state.Picks), nil
	if !w.strayDrafted {
		state.Stray = w.strayWords()
	}
	return state
}

func (w *Window) takeState(state State) {
	w.state, w.collapsed = state, map[string]bool{}
	w.state.Places = map[chat.ID]transcript.Place{}
	maps.Copy(w.state.Places, state.Places)
	w.state.Picks = map[string]pick{}
	maps.Copy(w.state.Picks, state.Picks)
	for _, project := range state.Collapsed {
		w.collapsed[project] = true
	}
}

func (w *Window) keepPlace() {
	if _, listed := w.list.Chat(w.shown); !listed {
		return
	}
	if place := w.pane.Place(); place == (transcript.Place{}) {
		delete(w.state.Places, w.shown)
	} else {
		w.state.Places[w.shown] = place
	}
}
