package demo

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
	"orca/internal/agent/wire"
)

const (
	longLine = 1 << 20
	// maxGist is how many characters of a message the script looks at.
	maxGist = 200
)

// shortened returns the input with long prompts cut to their gist, because the
// SDK hangs up on a line over 10 MiB. Nothing flows until flow is called.
func shortened(input io.Reader) (output io.Reader, flow func()) {
	reader, writer := io.Pipe()
	return reader, func() {
		writer.CloseWithError(wire.ReadLines(input, func(line []byte) {
			if len(line) > longLine {
				line = shorten(line)
			}
			_, _ = fmt.Fprintf(writer, "%s\n", line) // the reader is never closed
		}))
	}
}

func shorten(line []byte) []byte {
	var request struct {
		Version string          `json:"jsonrpc"`
		ID      json.RawMessage `json:"id"`
		Method  string          `json:"method"`
		Params  struct {
			Session string `json:"sessionId"`
			Prompt  []struct {
				Type      string `json:"type"`
				Text      string `json:"text"`
				Data      string `json:"data"`
				MediaType string `json:"mimeType"`
			} `json:"prompt"`
		} `json:"params"`
	}
	if json.Unmarshal(line, &request) != nil || request.Method != sdk.AgentMethodSessionPrompt {
		return line
	}
	for i, block := range request.Params.Prompt {
		block.Text, block.Data = gist(block.Text), ""
		request.Params.Prompt[i] = block
	}
	if short, err := json.Marshal(request); err == nil {
		return short
	}
	return line
}

// message is all that the script knows of a prompt.
type message struct {
	gist   string
	images int
}

func messageOf(request sdk.PromptRequest) (m message) {
	for _, block := range request.Prompt {
		if block.Text != nil && m.gist == "" {
			m.gist = gist(block.Text.Text)
		} else if block.Image != nil {
			m.images++
		}
	}
	return m
}

// command reads a message as one word. The commands are the same in every
// language, and may go without their slash.
func (m message) command() string {
	if rest, slashed := strings.CutPrefix(m.gist, "/"); slashed {
		name, _, _ := strings.Cut(rest, " ")
		return name
	}
	return strings.ToLower(strings.Trim(m.gist, "`'\".!?。"))
}

func (m message) compacts() bool { return m.command() == chat.CompactCommand }

// gist returns the start of a message as one line.
func gist(message string) string { return oneLine(clip(strings.TrimSpace(message), maxGist)) }
