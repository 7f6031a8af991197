package toolserver

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/api"
)

// mostListed keeps a long sidebar from filling the model's context.
const mostListed = 50

// tools act as one chat. None of them reaches a card.
type tools struct {
	host *api.Client
	self chat.ID
}

type workerInput struct {
	Agent    string `json:"agent,omitempty" jsonschema:"the agent to run, such as claude or codex, as list_chats names them; by default your own"`
	Task     string `json:"task" jsonschema:"all that the worker has to know, and what its final reply should hold"`
	Name     string `json:"name,omitempty" jsonschema:"a few words that name the worker for the user"`
	Worktree bool   `json:"worktree,omitempty" jsonschema:"give it a git worktree and branch of its own, from your last commit; by default it shares your folder"`
}

func (t tools) startWorker(ctx context.Context, input workerInput) (string, error) {
	worker, err := t.host.StartWorker(ctx, t.self, "", chat.Job(input))
	if err != nil && chat.RefusalOf(err).Reason == chat.AgentUnknown {
		return "", fmt.Errorf("no agent is named %q; there are: %s", input.Agent, strings.Join(t.agents(ctx), ", "))
	}
	return fmt.Sprintf("Started the worker %s, named %q, in %s. Its final reply will be mailed to you. End your turn once you have nothing else to do.",
		worker.ID, worker.Name, worker.Dir), err
}

type mailInput struct {
	To   chat.ID `json:"to" jsonschema:"the whole id of the chat"`
	Text string  `json:"text"`
}

func (t tools) sendMail(ctx context.Context, input mailInput) (string, error) {
	if err := t.host.SendMail(ctx, t.self, input.To, "", input.Text); err != nil {
		return "", err
	}
	chats, err := t.host.Peers(ctx, t.self)
	switch i := slices.IndexFunc(chats, func(peer chat.Summary) bool { return peer.ID == input.To }); {
	case err == nil && i < 0:
		return "The mail is stored, but that chat is closed. It waits until the user reopens it.", nil
	case err == nil && chats[i].MailHold == chat.HeldByStop:
		return "The mail is stored, but the user has stopped that chat. It waits until they resume it.", nil
	default:
		return "The mail is stored, and goes out once that chat is idle. End your turn to get any answer.", nil
	}
}

// peer leaves out what a chat has said, and what it asks the user.
type peer struct {
	ID       chat.ID      `json:"id"`
	Name     string       `json:"name,omitempty"`
	Relation string       `json:"relation,omitempty"`
	Agent    string       `json:"agent"`
	Dir      string       `json:"dir"`
	Status   chat.Status  `json:"status"`
	Verdict  chat.Verdict `json:"lastTurn,omitempty"`
}

func (t tools) listChats(ctx context.Context, _ struct{}) (string, error) {
	chats, err := t.host.Peers(ctx, t.self)
	if err != nil {
		return "", err
	}
	var parent chat.ID
	if i := slices.IndexFunc(chats, func(c chat.Summary) bool { return c.ID == t.self }); i >= 0 {
		parent = chats[i].Parent
	}
	slices.SortFunc(chats, func(a, b chat.Summary) int { return b.Active.Compare(a.Active) })
	var family, others []peer
	for _, c := range chats {
		p := peer{ID: c.ID, Name: c.Name, Agent: c.Agent, Dir: c.Dir, Status: c.Status, Verdict: c.Verdict}
		switch {
		case c.ID == t.self:
			p.Relation = "you"
		case c.ID == parent:
			p.Relation = "your parent"
		case c.Parent == t.self:
			p.Relation = "your worker"
		default:
			others = append(others, p)
			continue
		}
		family = append(family, p)
	}
	listed := append(family, others...)[:min(len(chats), mostListed)]
	text, err := json.MarshalIndent(struct {
		Chats   []peer   `json:"chats"`
		LeftOut int      `json:"olderChatsLeftOut,omitempty"`
		Agents  []string `json:"agents"`
	}{listed, len(chats) - len(listed), t.agents(ctx)}, "", " ")
	return string(text), err
}

func (t tools) agents(ctx context.Context) (names []string) {
	agents, _ := t.host.Agents(ctx) // they only add to another answer
	for _, agent := range agents {
		names = append(names, agent.Name)
	}
	return names
}
