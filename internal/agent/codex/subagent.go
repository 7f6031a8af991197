package codex

import (
	"cmp"
	"path"
	"slices"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
)

// job is a subagent's latest turn. Each has a row, once the subagent has a
// name: the threads that Codex runs for its own ends never get one.
type job struct {
	name     string
	key      string
	root     string // the chat's turn that it works for
	state    chat.State
	text     string
	steps    []chat.Step
	items    []string // the id of each step's item
	stopping bool
}

// nameSubagents reads either way in which a parent tells of a new subagent.
func (s *session) nameSubagents(it item) {
	switch it.Type {
	case "subAgentActivity":
		s.nameSubagent(it.AgentThreadID, quote.FirstLine(path.Base(it.AgentPath)))
	case "collabAgentToolCall":
		for _, id := range it.ReceiverThreadIDs {
			s.nameSubagent(id, quote.FirstLine(it.Prompt))
		}
	}
}

func (s *session) nameSubagent(id, name string) {
	if t := s.thread(id); t != nil && t != s.main && t.job.name == "" {
		t.job.name = name
		s.showJob(t)
	}
}

func (s *session) showJob(t *thread) {
	if j := t.job; j.name != "" && j.key != "" {
		s.emit(agent.Task{Key: j.key, Kind: chat.KindSubagent, State: j.state, Title: j.name, Text: j.text, Steps: slices.Clone(j.steps)})
	}
}

func (s *session) hearOfSubagent(t *thread, method string, n notification) {
	switch method {
	case "turn/started":
		if t.turn == "" {
			t.job = job{name: t.job.name, key: s.newKey(), root: n.Turn.RootTurnID, state: chat.Running}
		}
		t.turn = n.Turn.ID
		if s.showJob(t); s.stopped[t.job.root] {
			s.stopSubagent(t)
		}
	case "turn/completed":
		s.endJob(t, n.Turn)
	case "item/started":
		s.startCall(t, n.Item)
		s.step(t, n.Item, chat.Running)
	case "item/completed":
		s.nameSubagents(n.Item)
		s.endCall(t, n.Item)
		s.step(t, n.Item, n.Item.state())
	case "item/commandExecution/outputDelta":
		s.output(t, n.ItemID, n.Delta)
	}
}

// step adds an item to what the subagent did, or revises it there.
func (s *session) step(t *thread, it item, state chat.State) {
	j := &t.job
	tool, isCall := it.tool(s.launch.Dir)
	step := chat.Step{Text: quote.FirstLine(cmp.Or(unwrapped(it.Command), tool.Name+" "+tool.Subject)), State: state}
	switch i := slices.Index(j.items, it.ID); {
	case t.turn == "":
		return
	case it.Type == "agentMessage" && it.Text != "":
		j.text = it.Text
	case !isCall:
		return
	case i >= 0:
		j.steps[i] = step
	default:
		excess := max(0, len(j.steps)+1-agent.MaxSteps)
		j.steps, j.items = append(j.steps[excess:], step), append(j.items[excess:], it.ID)
	}
	s.showJob(t)
}

func (s *session) endJob(t *thread, ended turnState) {
	if t.turn == "" {
		return
	}
	t.turn = ""
	s.withdrawCards(func(c *card) bool { return c.thread == t })
	switch {
	case ended.Status == "interrupted" || t.job.stopping:
		t.job.state = chat.Cancelled
		s.endCommands(t, func() {})
	case ended.Status == "failed":
		t.job.state, t.job.text = chat.Errored, ended.Error.explanation()
	default:
		t.job.state = chat.Done
	}
	s.leaveCalls(t)
	for i, step := range t.job.steps {
		if step.State != chat.Running {
			continue
		}
		t.job.steps[i].State = chat.Cancelled
		if c := t.calls[t.job.items[i]]; c != nil && c.task != "" { // it goes on as a background task
			t.job.steps[i].State = chat.Done
		}
	}
	s.showJob(t)
}

func (s *session) stopSubagent(t *thread) {
	if t.turn != "" && !t.job.stopping {
		t.job.stopping = true
		s.interrupt(t)
	}
}
