package demo

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	sdk "github.com/coder/acp-go-sdk"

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
				Type string `json:"type"`
				Text string `json:"text"`
			} `json:"prompt"`
		} `json:"params"`
	}
	if json.Unmarshal(line, &request) != nil || request.Method != sdk.AgentMethodSessionPrompt {
		return line
	}
	for i, block := range request.Params.Prompt {
		block.Type, block.Text = "text", gist(block.Text) // a picture has lost its data
		request.Params.Prompt[i] = block
	}
	if short, err := json.Marshal(request); err == nil {
		return short
	}
	return line
}

func gistOf(request sdk.PromptRequest) string {
	for _, block := range request.Prompt {
		if block.Text != nil {
			return gist(block.Text.Text)
		}
	}
	return ""
}

// gist returns the start of a message as one line.
func gist(message string) string { return oneLine(clip(strings.TrimSpace(message), maxGist)) }
