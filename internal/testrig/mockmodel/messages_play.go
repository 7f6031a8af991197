package mockmodel

import (
	"encoding/json"
	"fmt"
	"net/http"
)

type messagesMessage struct {
	ID         string          `json:"id"`
	Type       string          `json:"type"`
	Role       string          `json:"role"`
	Model      string          `json:"model"`
	Content    []messagesBlock `json:"content"`
	StopReason string          `json:"stop_reason,omitempty"`
	Usage      messagesUsage   `json:"usage"`
}

type messagesUsage struct {
	Input  int `json:"input_tokens,omitempty"`
	Output int `json:"output_tokens"`
}

// messagesBlock is a piece of a message, or a delta.
type messagesBlock struct {
	Type       string          `json:"type,omitempty"`
	Text       *string         `json:"text,omitempty"`
	Thinking   *string         `json:"thinking,omitempty"`
	Signature  string          `json:"signature,omitempty"`
	ID         string          `json:"id,omitempty"`
	Name       string          `json:"name,omitempty"`
	Input      json.RawMessage `json:"input,omitempty"`
	JSON       string          `json:"partial_json,omitempty"`
	StopReason string          `json:"stop_reason,omitempty"`
}

type messagesEvent struct {
	Type    string           `json:"type"`
	Index   *int             `json:"index,omitempty"`
	Message *messagesMessage `json:"message,omitempty"`
	Block   *messagesBlock   `json:"content_block,omitempty"`
	Delta   *messagesBlock   `json:"delta,omitempty"`
	Usage   *messagesUsage   `json:"usage,omitempty"`
	Error   *messagesProblem `json:"error,omitempty"`
}

type messagesProblem struct {
	status  int
	Type    string `json:"type"`
	Message string `json:"message"`
}

// messagesPlayer builds a reply's message, and streams it as it grows if asked to.
type messagesPlayer struct {
	w       http.ResponseWriter
	stream  bool
	begun   bool
	message messagesMessage
	outline outline
}

func (p *messagesPlayer) begin(o outline) {
	p.outline = o
	p.message = messagesMessage{
		ID: "msg_" + o.id, Type: "message", Role: "assistant", Model: p.message.Model,
		Content: []messagesBlock{}, Usage: messagesUsage{Input: o.tokens, Output: OutputTokens},
	}
}

func (p *messagesPlayer) say(text string) {
	*p.carryOn(messagesBlock{Type: "text", Text: new("")}).Text += text
	p.delta(messagesBlock{Type: "text_delta", Text: &text})
}

func (p *messagesPlayer) think(text string) {
	*p.carryOn(messagesBlock{Type: "thinking", Thinking: new(""), Signature: "c2ln"}).Thinking += text
	p.delta(messagesBlock{Type: "thinking_delta", Thinking: &text})
}

func (p *messagesPlayer) call(tool, arguments string) {
	id := fmt.Sprintf("toolu_%s_%d", p.message.ID, len(p.message.Content))
	p.openBlock(messagesBlock{Type: "tool_use", ID: id, Name: tool, Input: json.RawMessage("{}")}).Input = json.RawMessage(arguments)
	p.delta(messagesBlock{Type: "input_json_delta", JSON: arguments})
}

// carryOn returns the last block if it is of b's type, and else opens b.
func (p *messagesPlayer) carryOn(b messagesBlock) *messagesBlock {
	if last := len(p.message.Content) - 1; last >= 0 && p.message.Content[last].Type == b.Type {
		return &p.message.Content[last]
	}
	return p.openBlock(b)
}

func (p *messagesPlayer) openBlock(b messagesBlock) *messagesBlock {
	p.closeBlock()
	index := len(p.message.Content)
	p.send(messagesEvent{Type: "content_block_start", Index: &index, Block: &b})
	p.message.Content = append(p.message.Content, b)
	return &p.message.Content[index]
}

func (p *messagesPlayer) delta(delta messagesBlock) {
	p.send(messagesEvent{Type: "content_block_delta", Index: new(len(p.message.Content) - 1), Delta: &delta})
}

func (p *messagesPlayer) closeBlock() {
	last := len(p.message.Content) - 1
	if last < 0 {
		return
	}
	if signature := p.message.Content[last].Signature; signature != "" {
		p.delta(messagesBlock{Type: "signature_delta", Signature: signature})
	}
	p.send(messagesEvent{Type: "content_block_stop", Index: &last})
}

func (p *messagesPlayer) end() {
	stopReason := "end_turn"
	switch {
	case p.outline.declined:
		stopReason = "refusal"
	case p.outline.calls:
		stopReason = "tool_use"
	}
	p.closeBlock()
	p.send(messagesEvent{Type: "message_delta", Delta: &messagesBlock{StopReason: stopReason}, Usage: &messagesUsage{Output: OutputTokens}})
	p.send(messagesEvent{Type: "message_stop"})
	if !p.stream {
		p.message.StopReason = stopReason
		writeJSON(p.w, http.StatusOK, p.message)
	}
}

func (p *messagesPlayer) fail(f failure) {
	problem := messagesFaults[f.fault]
	report := messagesEvent{Type: "error", Error: &problem}
	if p.begun {
		p.send(report)
	} else {
		writeJSON(p.w, problem.status, report)
	}
}

func (p *messagesPlayer) send(e messagesEvent) {
	if !p.stream {
		return
	}
	if !p.begun {
		p.begun = true
		p.send(messagesEvent{Type: "message_start", Message: &p.message})
	}
	writeEvent(p.w, e.Type, e)
}
