package mockmodel

import (
	"fmt"
	"net/http"
)

type completionsChunk struct {
	ID      string              `json:"id,omitempty"`
	Choices []completionsChoice `json:"choices,omitempty"`
	Usage   *completionsUsage   `json:"usage,omitempty"`
	Error   *completionsProblem `json:"error,omitempty"`
}

type completionsChoice struct {
	Delta        completionsDelta `json:"delta"`
	FinishReason string           `json:"finish_reason,omitempty"`
}

type completionsDelta struct {
	Content   string            `json:"content,omitempty"`
	Reasoning string            `json:"reasoning_content,omitempty"`
	Calls     []completionsCall `json:"tool_calls,omitempty"`
}

type completionsCall struct {
	Index    int    `json:"index"`
	ID       string `json:"id"`
	Function struct {
		Name      string `json:"name"`
		Arguments string `json:"arguments"`
	} `json:"function"`
}

type completionsUsage struct {
	Input  int `json:"prompt_tokens"`
	Output int `json:"completion_tokens"`
}

type completionsProblem struct {
	Code    string `json:"code"`
	Message string `json:"message"`
}

var completionsFaults = map[fault]completionsProblem{
	badKey:        {"invalid_api_key", "Incorrect API key provided."},
	rateLimited:   {"rate_limit_exceeded", "Too many requests"},
	overloaded:    {"server_error", "Overloaded"},
	noCredit:      {"billing", "Insufficient credits"},
	noSuchModel:   {"model_not_found", "The model does not exist."},
	promptTooLong: {"context_length_exceeded", "This model's maximum context length is 100000 tokens."},
	badRequest:    {"invalid_request", "Bad request"},
}

// completionsPlayer always streams, as OpenCode always asks it to.
type completionsPlayer struct {
	w       http.ResponseWriter
	begun   bool
	outline outline
	calls   int
}

func (p *completionsPlayer) begin(o outline)   { p.outline = o }
func (p *completionsPlayer) say(text string)   { p.add(completionsDelta{Content: text}) }
func (p *completionsPlayer) think(text string) { p.add(completionsDelta{Reasoning: text}) }

func (p *completionsPlayer) call(tool, arguments string) {
	call := completionsCall{Index: p.calls, ID: fmt.Sprintf("call_%s_%d", p.outline.id, p.calls)}
	call.Function.Name, call.Function.Arguments = tool, arguments
	p.calls++
	p.add(completionsDelta{Calls: []completionsCall{call}})
}

func (p *completionsPlayer) add(delta completionsDelta) {
	p.begun = true
	writeEvent(p.w, "", completionsChunk{ID: p.outline.id, Choices: []completionsChoice{{Delta: delta}}})
}

func (p *completionsPlayer) fail(f failure) {
	report := completionsChunk{Error: new(completionsFaults[f.fault])}
	if p.begun {
		writeEvent(p.w, "", report)
	} else {
		writeJSON(p.w, f.status, report)
	}
}

func (p *completionsPlayer) end() {
	last := completionsChoice{FinishReason: "stop"}
	if p.outline.declined {
		last.FinishReason = "content_filter"
	} else if p.outline.calls {
		last.FinishReason = "tool_calls"
	}
	writeEvent(p.w, "", completionsChunk{ID: p.outline.id, Choices: []completionsChoice{last}, Usage: &completionsUsage{p.outline.tokens, OutputTokens}})
	_, _ = fmt.Fprint(p.w, "data: [DONE]\n\n") // the agent may have hung up
}
