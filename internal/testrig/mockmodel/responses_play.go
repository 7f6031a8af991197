package mockmodel

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
)

type responsesEvent struct {
	Type     string             `json:"type"`
	Response *responsesResponse `json:"response,omitempty"`
	Item     *responsesItem     `json:"item,omitempty"`
	Delta    string             `json:"delta,omitempty"`
	Part     *int               `json:"summary_index,omitempty"`
}

type responsesResponse struct {
	ID    string            `json:"id,omitempty"`
	Usage *responsesUsage   `json:"usage,omitempty"`
	Error *responsesProblem `json:"error,omitempty"`
}

type responsesUsage struct {
	Input  int `json:"input_tokens"`
	Output int `json:"output_tokens"`
	Total  int `json:"total_tokens"`
}

type responsesItem struct {
	Type      string          `json:"type"`
	ID        string          `json:"id,omitempty"`
	Role      string          `json:"role,omitempty"`
	Content   []responsesPart `json:"content,omitzero"`
	Summary   []responsesPart `json:"summary,omitzero"`
	CallID    string          `json:"call_id,omitempty"`
	Namespace string          `json:"namespace,omitempty"`
	Name      string          `json:"name,omitempty"`
	Arguments string          `json:"arguments,omitempty"`
	Input     string          `json:"input,omitempty"`
	Action    json.RawMessage `json:"action,omitempty"`
}

type responsesProblem struct {
	Type    string `json:"type"`
	Code    string `json:"code"`
	Message string `json:"message"`
}

var responsesFaults = map[fault]responsesProblem{
	badKey:        {"invalid_request_error", "invalid_api_key", "Incorrect API key provided"},
	rateLimited:   {"requests", "rate_limit_exceeded", "Rate limit reached"},
	overloaded:    {"server_error", "server_error", "The server is overloaded"},
	noCredit:      {"insufficient_quota", "insufficient_quota", "You exceeded your current quota"},
	noSuchModel:   {"invalid_request_error", "model_not_found", "The model does not exist"},
	promptTooLong: {"invalid_request_error", "context_length_exceeded", "Your input exceeds the context window of this model"},
	badRequest:    {"invalid_request_error", "invalid_value", "Bad request"},
}

// responsesPlayer streams a reply, item by item.
type responsesPlayer struct {
	w        http.ResponseWriter
	readOnly bool // the agent's sandbox is
	outline  outline
	begun    bool
	items    int
	open     *responsesItem // a message or reasoning
	text     strings.Builder
}

func (p *responsesPlayer) begin(o outline) { p.outline = o }

func (p *responsesPlayer) say(text string) {
	p.extend(responsesItem{Type: "message", Role: "assistant", Content: []responsesPart{}}, text)
	p.send(responsesEvent{Type: "response.output_text.delta", Delta: text})
}

func (p *responsesPlayer) think(text string) {
	p.extend(responsesItem{Type: "reasoning", Summary: []responsesPart{}}, text)
	p.send(responsesEvent{Type: "response.reasoning_summary_text.delta", Delta: text, Part: new(0)})
}

func (p *responsesPlayer) extend(item responsesItem, text string) {
	if p.open == nil || p.open.Type != item.Type {
		p.closeItem()
		item.ID, p.open = p.newID(item.Type), &item
		p.send(responsesEvent{Type: "response.output_item.added", Item: p.open})
	}
	p.text.WriteString(text)
}

func (p *responsesPlayer) closeItem() {
	switch {
	case p.open == nil:
		return
	case p.open.Type == "message":
		p.open.Content = []responsesPart{{Type: "output_text", Text: p.text.String()}}
	default:
		p.open.Summary = []responsesPart{{Type: "summary_text", Text: p.text.String()}}
	}
	p.send(responsesEvent{Type: "response.output_item.done", Item: p.open})
	p.open = nil
	p.text.Reset()
}

// call takes a tool in a namespace as "namespace.name". The arguments of
// "web_search" are its action, of "apply_patch" the patch, and of "exec" JavaScript.
func (p *responsesPlayer) call(tool, arguments string) {
	p.closeItem()
	item := responsesItem{Type: "function_call", CallID: p.newID("call"), Name: tool, Arguments: arguments}
	switch namespace, name, qualified := strings.Cut(tool, "."); {
	case qualified:
		item.Namespace, item.Name = namespace, name
	case tool == "apply_patch" || tool == "exec":
		item.Type, item.Input, item.Arguments = "custom_tool_call", arguments, ""
	case tool == "web_search":
		item = responsesItem{Type: "web_search_call", ID: item.CallID, Action: json.RawMessage(arguments)}
	}
	p.send(responsesEvent{Type: "response.output_item.done", Item: &item})
}

// fail words a rate limit as a subscription's, if the reply's headers have one spent.
func (p *responsesPlayer) fail(f failure) {
	problem := responsesFaults[f.fault]
	if f.fault == rateLimited && p.w.Header().Get("x-codex-primary-used-percent") == "100" {
		problem.Type = "usage_limit_reached"
	}
	if p.begun || f.fault == promptTooLong { // which the API finds out late
		p.send(responsesEvent{Type: "response.failed", Response: &responsesResponse{ID: p.outline.id, Error: &problem}})
	} else {
		writeJSON(p.w, f.status, responsesResponse{Error: &problem})
	}
}

func (p *responsesPlayer) end() {
	p.closeItem()
	last := responsesEvent{Type: "response.completed", Response: &responsesResponse{ID: p.outline.id}}
	if p.outline.declined {
		last.Type, last.Response.Error = "response.failed", &responsesProblem{"invalid_request_error", "cyber_policy", "This request was flagged"}
	} else {
		last.Response.Usage = &responsesUsage{p.outline.tokens, OutputTokens, p.outline.tokens + OutputTokens}
	}
	p.send(last)
}

func (p *responsesPlayer) newID(kind string) string {
	p.items++
	return fmt.Sprintf("%s_%s_%d", kind, p.outline.id, p.items)
}

func (p *responsesPlayer) send(event responsesEvent) {
	if !p.begun {
		p.begun = true
		p.send(responsesEvent{Type: "response.created", Response: &responsesResponse{ID: p.outline.id}})
	}
	writeEvent(p.w, event.Type, event)
}
