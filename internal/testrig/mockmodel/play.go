package mockmodel

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
)

type message struct {
	ID         string  `json:"id"`
	Type       string  `json:"type"`
	Role       string  `json:"role"`
	Model      string  `json:"model"`
	Content    []block `json:"content"`
	StopReason string  `json:"stop_reason,omitempty"`
	Usage      usage   `json:"usage"`
}

type usage struct {
	Input  int `json:"input_tokens,omitempty"`
	Output int `json:"output_tokens"`
}

// block is a piece of a message, or a delta.
type block struct {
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

type event struct {
	Type    string   `json:"type"`
	Index   *int     `json:"index,omitempty"`
	Message *message `json:"message,omitempty"`
	Block   *block   `json:"content_block,omitempty"`
	Delta   *block   `json:"delta,omitempty"`
	Usage   *usage   `json:"usage,omitempty"`
	Error   *problem `json:"error,omitempty"`
}

type problem struct {
	Type    string `json:"type"`
	Message string `json:"message"`
}

// player builds a reply's message, and streams it as it grows if asked to.
type player struct {
	w       http.ResponseWriter
	stream  bool
	begun   bool
	message message
}

func play(ctx context.Context, w http.ResponseWriter, reply Reply, id string, body requestBody) {
	p := player{w: w, stream: body.Stream, message: message{
		ID: "msg_" + id, Type: "message", Role: "assistant", Model: body.Model,
		Content: []block{}, Usage: usage{Input: InputTokens, Output: 25},
	}}
	stopReason := "end_turn"
	for _, step := range reply {
		p.message.Usage.Input = cmp.Or(step.tokens, p.message.Usage.Input)
		stopReason = cmp.Or(step.stopReason, stopReason)
		if step.tool != "" {
			stopReason = "tool_use"
		}
	}
	for _, step := range reply {
		switch {
		case step.block != "":
			p.add(step)
		case step.failure != nil:
			p.fail(*step.failure)
			return
		case step.cut:
			panic(http.ErrAbortHandler)
		case step.pause != nil:
			select {
			case <-step.pause:
			case <-ctx.Done():
				return
			}
		}
	}
	p.end(stopReason)
}

func (p *player) add(step Step) {
	last := len(p.message.Content) - 1
	if last < 0 || step.tool != "" || p.message.Content[last].Type != step.block {
		p.openBlock(step)
		last++
	}
	switch b := &p.message.Content[last]; step.block {
	case "text":
		*b.Text += step.text
		p.delta(block{Type: "text_delta", Text: &step.text})
	case "thinking":
		*b.Thinking += step.text
		p.delta(block{Type: "thinking_delta", Thinking: &step.text})
	default:
		b.Input = json.RawMessage(step.text)
		p.delta(block{Type: "input_json_delta", JSON: step.text})
	}
}

func (p *player) openBlock(step Step) {
	p.closeBlock()
	b, index := block{Type: step.block}, len(p.message.Content)
	switch step.block {
	case "text":
		b.Text = new("")
	case "thinking":
		b.Thinking, b.Signature = new(""), "c2ln"
	default:
		b.ID, b.Name, b.Input = fmt.Sprintf("toolu_%s_%d", p.message.ID, index), step.tool, json.RawMessage("{}")
	}
	p.send(event{Type: "content_block_start", Index: &index, Block: &b})
	p.message.Content = append(p.message.Content, b)
}

func (p *player) delta(delta block) {
	p.send(event{Type: "content_block_delta", Index: new(len(p.message.Content) - 1), Delta: &delta})
}

func (p *player) closeBlock() {
	last := len(p.message.Content) - 1
	if last < 0 {
		return
	}
	if signature := p.message.Content[last].Signature; signature != "" {
		p.delta(block{Type: "signature_delta", Signature: signature})
	}
	p.send(event{Type: "content_block_stop", Index: &last})
}

func (p *player) end(stopReason string) {
	p.closeBlock()
	p.send(event{Type: "message_delta", Delta: &block{StopReason: stopReason}, Usage: &usage{Output: p.message.Usage.Output}})
	p.send(event{Type: "message_stop"})
	if !p.stream {
		p.message.StopReason = stopReason
		p.whole(http.StatusOK, p.message)
	}
}

func (p *player) fail(f failure) {
	report := event{Type: "error", Error: &problem{f.kind, f.message}}
	if p.begun {
		p.send(report)
	} else {
		p.whole(f.status, report)
	}
}

// Neither whole nor send minds an agent that has hung up.

func (p *player) whole(status int, body any) {
	p.w.Header().Set("Content-Type", "application/json")
	p.w.WriteHeader(status)
	_ = json.NewEncoder(p.w).Encode(body)
}

func (p *player) send(e event) {
	if !p.stream {
		return
	}
	if !p.begun {
		p.begun = true
		p.w.Header().Set("Content-Type", "text/event-stream")
		p.send(event{Type: "message_start", Message: &p.message})
	}
	data, _ := json.Marshal(e)
	_, _ = fmt.Fprintf(p.w, "event: %s\ndata: %s\n\n", e.Type, data)
	_ = http.NewResponseController(p.w).Flush()
}
