package acp

import (
	"path/filepath"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/smallfile"
)

const maxPlan = 1 << 20

// proposal returns the plan that a request asks to carry out, if it is such a
// request: a switch of mode with the plan for its reason, or Gemini CLI's, which names a file.
func (s *session) proposal(open card) string {
	if s.product == gemini && open.call.name == "exit_plan_mode" {
		_, path, _ := strings.Cut(open.call.title, ": ")
		return readPlan(path)
	}
	if open.call.kind == sdk.ToolKindSwitchMode {
		return open.Reason
	}
	return ""
}

// readPlan returns nothing for a file that it can't show whole. The request is
// then an ordinary approval, which names the file.
func readPlan(path string) string {
	if !filepath.IsAbs(path) {
		return ""
	}
	text, _ := smallfile.Read(path, maxPlan)
	return strings.TrimSpace(string(text))
}

// propose opens a plan's card, which stands for the call too.
func (s *session) propose(key string, open card, plan string) {
	open.Reason = ""
	for i := range open.Choices {
		choice := &open.Choices[i]
		choice.TakesReason = choice.Effect == chat.Deny
		if s.product != unknown { // they say no more than yes and no
			choice.Label = ""
		}
	}
	s.withdrawCall(open.call)
	open.call.proposes = true
	s.cards[key] = open
	s.emit(agent.Asked{Key: key, Kind: chat.KindPlan, Card: open.shown(), Plan: plan})
}
