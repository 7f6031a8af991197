package mockmodel

import (
	"encoding/json"
	"net/http"
)

type geminiResponse struct {
	Candidates []geminiCandidate `json:"candidates,omitempty"`
	Usage      *geminiUsage      `json:"usageMetadata,omitempty"`
	Error      *geminiProblem    `json:"error,omitempty"`
}

type geminiCandidate struct {
	Content      geminiContent `json:"content"`
	FinishReason string        `json:"finishReason,omitempty"`
}

type geminiUsage struct {
	Input  int `json:"promptTokenCount"`
	Output int `json:"candidatesTokenCount"`
	Total  int `json:"totalTokenCount"`
}

type geminiProblem struct {
	Code    int    `json:"code"`
	Status  string `json:"status"`
	Message string `json:"message"`
}

var geminiFaults = map[fault]geminiProblem{
	badKey:        {http.StatusBadRequest, "INVALID_ARGUMENT", "API key not valid. Please pass a valid API key."},
	rateLimited:   {http.StatusTooManyRequests, "RESOURCE_EXHAUSTED", "Too many requests"},
	overloaded:    {http.StatusServiceUnavailable, "UNAVAILABLE", "The model is overloaded."},
	noCredit:      {http.StatusPaymentRequired, "FAILED_PRECONDITION", "Billing is not enabled."},
	noSuchModel:   {http.StatusNotFound, "NOT_FOUND", "The model is not found."},
	promptTooLong: {http.StatusBadRequest, "INVALID_ARGUMENT", "The input token count exceeds the maximum number of tokens allowed."},
	badRequest:    {http.StatusBadRequest, "INVALID_ARGUMENT", "Bad request"},
}

// geminiPlayer streams each part, or else keeps them all for the end.
type geminiPlayer struct {
	w             http.ResponseWriter
	stream, begun bool
	outline       outline
	kept          []geminiPart
}

func (p *geminiPlayer) begin(o outline)   { p.outline = o }
func (p *geminiPlayer) say(text string)   { p.add(geminiPart{Text: text}) }
func (p *geminiPlayer) think(text string) { p.add(geminiPart{Text: text, Thought: true}) }

func (p *geminiPlayer) call(tool, arguments string) {
	p.add(geminiPart{Call: &geminiCall{tool, json.RawMessage(arguments)}})
}

func (p *geminiPlayer) add(part geminiPart) {
	if !p.stream {
		p.kept = append(p.kept, part)
		return
	}
	p.begun = true
	writeEvent(p.w, "", geminiResponse{Candidates: []geminiCandidate{{Content: geminiContent{"model", []geminiPart{part}}}}})
}

func (p *geminiPlayer) fail(f failure) {
	problem := geminiFaults[f.fault]
	if p.begun {
		writeEvent(p.w, "", geminiResponse{Error: &problem})
	} else {
		writeJSON(p.w, problem.Code, geminiResponse{Error: &problem})
	}
}

func (p *geminiPlayer) end() {
	last := geminiCandidate{Content: geminiContent{"model", append([]geminiPart{}, p.kept...)}, FinishReason: "STOP"}
	if p.outline.declined {
		last.FinishReason = "SAFETY"
	}
	response := geminiResponse{Candidates: []geminiCandidate{last}, Usage: &geminiUsage{p.outline.tokens, OutputTokens, p.outline.tokens + OutputTokens}}
	if p.stream {
		writeEvent(p.w, "", response)
	} else {
		writeJSON(p.w, http.StatusOK, response)
	}
}
