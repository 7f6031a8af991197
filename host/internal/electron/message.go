package electron

import (
	"bytes"
	"cmp"
	"encoding/base64"
	"encoding/json"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"orca/chat"
	"orca/host/internal/picture"
	"orca/internal/agent/quote"
)

// block is any part of a message. Each type has a few of the fields.
type block struct {
	Type string `json:"type"`
	Text string `json:"text"`
	Tone string `json:"tone"`

	Name    string          `json:"name"`
	Input   json.RawMessage `json:"input"`
	CallID  string          `json:"callId"`
	Output  json.RawMessage `json:"output"`
	IsError bool            `json:"isError"`

	Path string `json:"path"`
	URL  string `json:"url"`

	work
	Agents []work `json:"agents"`
}

// work is a subagent or a background task.
type work struct{ Label, State, Summary, Error string }

func (t *teller) message(b body) {
	blocks := make([]block, len(b.Blocks))
	for i, text := range b.Blocks {
		if json.Unmarshal(text, &blocks[i]) != nil {
			blocks[i] = block{}
		}
	}
	if b.Role == "user" {
		t.typed(blocks)
	}
	for i, part := range blocks {
		switch {
		case b.Role == "user" && (part.Type == "text" || part.Type == "image-ref"):
		case part.Type == "text":
			t.said(b.Role, part)
		case part.Type == "image-ref": // only a user's message holds pictures
			t.give(chat.Item{Kind: chat.KindTool, State: chat.Done, Tool: &chat.Tool{Action: chat.Read, Subject: part.place()}})
		case part.Type == "tool-call":
			t.call(part)
		case part.Type == "tool-result":
			t.result(part)
		case part.Type == "subagent-group" && len(part.Agents) > 0:
			for _, agent := range part.Agents {
				t.work(chat.KindSubagent, agent)
			}
		case part.Type == "subagent-group":
			t.unnamedWork(chat.KindSubagent, b.Blocks[i])
		case part.Type == "background-task" && part.Label != "":
			t.work(chat.KindTask, part.work)
		case part.Type == "background-task":
			t.unnamedWork(chat.KindTask, b.Blocks[i])
		default:
			t.keepAsItIs(b.Blocks[i])
		}
	}
}

// typed makes one message of a user's texts and pictures.
func (t *teller) typed(blocks []block) {
	var content chat.Content
	var lost []string
	for _, part := range blocks {
		if part.Type == "text" {
			content = content.Join(chat.Content{Text: part.Text})
		} else if part.Type != "image-ref" {
			continue
		} else if image, found := t.picture(part); found {
			content.Images = append(content.Images, image)
		} else {
			lost = append(lost, part.place())
		}
	}
	item := chat.Item{Kind: chat.KindMessage, State: chat.Accepted, Text: content.Text, Images: content.Images}
	switch sent := t.at.delivery; {
	case sent == nil || sent.state == "accepted":
	case sent.state == "rejected":
		item.State, item.Cause = chat.NotSent, chat.Refuse(chat.ElectronNotSent, chat.Facts{Detail: quote.Detail(string(t.fetch(sent.reason)))})
	default:
		item.State = chat.Unknown
	}
	if !content.Empty() {
		t.give(item)
	}
	for _, place := range lost {
		t.note(chat.ElectronPictureGone, chat.Facts{Path: place})
	}
}

// picture stores one that is a file of this machine, or is spelt out. Nothing is fetched.
func (t *teller) picture(ref block) (image chat.Image, found bool) {
	from, name := ref.inline(), ""
	if from == nil {
		if !isLocal(ref.Path) {
			return image, false
		}
		file, err := openRegular(ref.Path)
		if err != nil {
			return image, false
		}
		defer file.Close()
		from, name = file, filepath.Base(ref.Path)
	}
	data, err := io.ReadAll(io.LimitReader(from, chat.MaxImageBytes+1))
	if err == nil {
		image, err = t.to.Image(name, data) // a failure of storage also fails the next item
	}
	return image, err == nil
}

// inline returns the file of a picture that is spelt out, or nil.
func (b block) inline() io.Reader {
	if _, encoded, found := strings.Cut(b.URL, ";base64,"); found && b.Type == "image-ref" && strings.HasPrefix(b.URL, "data:") {
		return base64.NewDecoder(base64.StdEncoding, strings.NewReader(encoded))
	}
	return nil
}

// losesPicture reports whether a row spells out a picture that a copy won't have.
func losesPicture(text json.RawMessage) bool {
	var r row
	var said body
	if !bytes.Contains(text, []byte(";base64,")) || json.Unmarshal(text, &r) != nil {
		return false
	}
	_ = json.Unmarshal(r.Body, &said) // one that can't be read is kept as it is
	return slices.ContainsFunc(r.Mutations, losesPicture) || slices.ContainsFunc(said.Blocks, func(text json.RawMessage) bool {
		var ref block
		if json.Unmarshal(text, &ref) != nil || ref.inline() == nil {
			return false
		}
		data, broken := io.ReadAll(ref.inline())
		_, unusable := picture.Describe("", data)
		return said.Role != "user" || broken != nil || unusable != nil
	})
}

// isLocal is false of a network share too, which Windows would sign in to.
func isLocal(path string) bool {
	return filepath.IsAbs(path) && len(filepath.VolumeName(path)) <= len("C:")
}

func (b block) place() string { return quote.FirstLine(cmp.Or(b.Path, b.URL)) }

func (t *teller) said(role string, part block) {
	switch {
	case strings.TrimSpace(part.Text) == "":
	case role == "assistant":
		t.give(chat.Item{Kind: chat.KindReply, State: chat.Done, Text: part.Text})
	case role == "reasoning":
		t.give(chat.Item{Kind: chat.KindReasoning, State: chat.Done, Text: part.Text})
	case role == "tool":
		t.answer("", part.Text, chat.Done)
	default:
		t.status(part.Text, part.Tone)
	}
}

func (t *teller) work(kind chat.Kind, w work) {
	t.give(chat.Item{Kind: kind, State: outcome(w.State), Title: quote.FirstLine(w.Label), Text: strings.TrimSpace(w.Summary + "\n" + w.Error)})
}

// unnamedWork is work whose fields are not the usual ones.
func (t *teller) unnamedWork(kind chat.Kind, text []byte) {
	item := chat.Item{Kind: kind, State: chat.Cancelled, Text: quote.JSON(text)}
	if w := (work{}); json.Unmarshal(text, &w) == nil {
		item.State = outcome(w.State)
	}
	if kind == chat.KindSubagent {
		item.Text = fenced(item.Text)
	}
	t.give(item)
}

// mostWaitingCalls bounds what is held back for results.
const mostWaitingCalls = 64

type waitingCall struct {
	id       string
	item     chat.Item
	answered bool
}

func (t *teller) call(part block) {
	if len(t.calls) == mostWaitingCalls {
		t.flushCalls()
	}
	item, cut := called(part.Name, part.Input)
	if item.Tool != nil {
		item.State = outcome(part.State)
	}
	t.calls = append(t.calls, waitingCall{id: part.CallID, item: t.dated(item)})
	t.noteCut(cut)
}

func (t *teller) result(part block) {
	var output payload
	if json.Unmarshal(part.Output, &output.Head) != nil && (json.Unmarshal(part.Output, &output) != nil || output.Head == "") {
		output.Head = quote.JSON(part.Output)
	}
	state := chat.Done
	if part.IsError {
		state = chat.Errored
	}
	t.answer(part.CallID, output.Head, state)
	t.noteCut(output)
}

// answer gives an output to its call, which without an id is the oldest that waits.
func (t *teller) answer(id, output string, state chat.State) {
	i := slices.IndexFunc(t.calls, func(c waitingCall) bool { return !c.answered && (id == "" || c.id == "" || c.id == id) })
	if i < 0 {
		t.give(chat.Item{Kind: chat.KindTool, State: state, Text: output, Tool: &chat.Tool{Action: chat.Other}})
		return
	}
	c := &t.calls[i]
	if c.answered = true; c.item.Tool != nil {
		c.item.State, c.item.Text, c.item.Ended = state, output, t.at.last.time()
	}
	if !slices.ContainsFunc(t.calls, func(c waitingCall) bool { return !c.answered }) {
		t.flushCalls()
	}
}

func (t *teller) flushCalls() {
	for _, c := range t.calls {
		t.send(c.item)
	}
	t.calls = nil
}
