package claude

import (
	"encoding/json"
	"regexp"
	"strings"
	"unicode"

	"orca/internal/agent"
)

// promptFrame is a message of the user's.
type promptFrame struct {
	Type    string `json:"type"`
	UUID    string `json:"uuid"`
	Message struct {
		Role    string        `json:"role"`
		Content []promptBlock `json:"content"`
	} `json:"message"`
	// Literal keeps "/tmp/x" from being a slash command, and "@x" an attachment.
	Literal bool `json:"client_composed"`
}

type promptBlock struct {
	Type   string       `json:"type"`
	Text   string       `json:"text,omitempty"`
	Source *imageSource `json:"source,omitempty"`
}

type imageSource struct {
	Type      string `json:"type"`
	MediaType string `json:"media_type"`
	Data      []byte `json:"data"`
}

var mention = regexp.MustCompile(`(^|\s)@\S`)

// mentionsFile reports whether the agent should attach the files that a text names,
// as it does in a terminal. It can't be asked to without also looking for a command.
func mentionsFile(message agent.Prompt) bool {
	start := strings.TrimLeftFunc(message.Text, func(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' })
	return !message.Literal && mention.MatchString(message.Text) && !strings.HasPrefix(start, "/")
}

func userMessage(message agent.Prompt, literal bool) promptFrame {
	frame := promptFrame{Type: "user", UUID: message.ID, Literal: literal}
	frame.Message.Role, frame.Message.Content = "user", promptBlocks(message)
	return frame
}

func promptBlocks(message agent.Prompt) (blocks []promptBlock) {
	for _, picture := range message.Images {
		blocks = append(blocks, promptBlock{Type: "image", Source: &imageSource{"base64", picture.MediaType, picture.Data}})
	}
	if message.Text != "" { // the API refuses an empty block
		blocks = append(blocks, promptBlock{Type: "text", Text: message.Text})
	}
	return blocks
}

// controlFrame is a request of Orca's.
type controlFrame struct {
	Type    string      `json:"type"`
	ID      string      `json:"request_id"`
	Request controlBody `json:"request"`
}

type controlBody struct {
	Subtype      string         `json:"subtype"`
	CancelQueued bool           `json:"cancel_queued,omitempty"`
	Mode         string         `json:"mode,omitempty"`
	Model        string         `json:"model,omitempty"`
	Settings     *effortSetting `json:"settings,omitempty"`
	Detail       string         `json:"detail,omitempty"`
	Task         string         `json:"task_id,omitempty"`
	Description  string         `json:"description,omitempty"`
	Persist      bool           `json:"persist,omitempty"`
}

func control(id string, body controlBody) controlFrame {
	return controlFrame{Type: "control_request", ID: id, Request: body}
}

// requestFrame is a request of the agent's.
type requestFrame struct {
	ID      string  `json:"request_id"`
	Request request `json:"request"`
}

type request struct {
	Subtype     string          `json:"subtype"`
	Tool        string          `json:"tool_name"`
	CallID      string          `json:"tool_use_id"`
	Input       json.RawMessage `json:"input"`
	Subagent    string          `json:"agent_id"`
	Reason      string          `json:"decision_reason"`
	Suggestions []permission    `json:"permission_suggestions"`
	NoAlways    bool            `json:"suppress_always_allow_rule"`
}

// permission is a change to what the agent may do unasked.
type permission struct {
	Type        string `json:"type"`
	Rules       []rule `json:"rules,omitempty"`
	Behavior    string `json:"behavior,omitempty"`
	Mode        string `json:"mode,omitempty"`
	Destination string `json:"destination"`
}

type rule struct {
	Tool    string `json:"toolName"`
	Content string `json:"ruleContent,omitempty"` // empty for every use of the tool
}

// responseFrame answers a request of the agent's.
type responseFrame struct {
	Type     string   `json:"type"`
	Response response `json:"response"`
}

type response struct {
	Subtype  string    `json:"subtype"`
	ID       string    `json:"request_id"`
	Decision *decision `json:"response,omitempty"`
	Error    string    `json:"error,omitempty"`
}

type decision struct {
	Behavior    string         `json:"behavior"`
	Message     string         `json:"message,omitempty"`
	Input       *answeredInput `json:"updatedInput,omitempty"`
	Permissions []permission   `json:"updatedPermissions,omitempty"`
}

type answeredInput struct {
	Questions json.RawMessage   `json:"questions"`
	Answers   map[string]string `json:"answers"` // by the question's text
}

func respond(r response) responseFrame {
	return responseFrame{Type: "control_response", Response: r}
}
