package claude

import (
	"encoding/json"
	"strings"

	"orca/internal/agent/wire"
)

// envelope is what frames of every type share.
type envelope struct {
	Type     string `json:"type"`
	Subtype  string `json:"subtype"`
	UUID     string `json:"uuid"`
	Session  string `json:"session_id"`
	Parent   string `json:"parent_tool_use_id"` // set inside a subagent
	Subagent string `json:"agent_id"`           // its task's id
}

// block is one piece of a message, or a delta of one.
type block struct {
	Type     string `json:"type"`
	Text     string `json:"text"`
	Thinking string `json:"thinking"`

	// Of a tool_use.
	ID    string          `json:"id"`
	Name  string          `json:"name"`
	Input json.RawMessage `json:"input"`

	// Of a tool_result.
	CallID  string  `json:"tool_use_id"`
	Content content `json:"content"`
	IsError bool    `json:"is_error"`

	// Of an image.
	Source struct {
		Data string `json:"data"`
	} `json:"source"`
}

// content is a list of blocks, which the protocol may shorten to a string.
type content []block

func (c *content) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		*c = content{{Type: "text", Text: wire.Lenient[string](data)}}
	} else {
		*c = wire.Lenient[[]block](data)
	}
	return nil
}

func (c content) text() string {
	var texts []string
	for _, b := range c {
		if b.Text != "" {
			texts = append(texts, b.Text)
		}
	}
	return strings.Join(texts, "\n")
}

type message struct {
	ID      string  `json:"id"`
	Model   string  `json:"model"`
	Content content `json:"content"`
	Usage   struct {
		Input        int `json:"input_tokens"`
		CacheWritten int `json:"cache_creation_input_tokens"`
		CacheRead    int `json:"cache_read_input_tokens"`
	} `json:"usage"`
}

type streamFrame struct {
	Event struct {
		Type    string  `json:"type"`
		Index   int     `json:"index"`
		Message message `json:"message"`
		Delta   block   `json:"delta"`
	} `json:"event"`
	Abandoned *struct {
		Message string `json:"api_message_id"`
		From    int    `json:"from_block_index"`
	} `json:"abandoned_blocks"`
}

type assistantFrame struct {
	Message message `json:"message"`
	// Error makes the message the report of a failure instead of a reply.
	Error string `json:"error"`
}

type userFrame struct {
	Message message `json:"message"`
	// Outcome is left zero by a failure, an MCP tool and a call in a subagent.
	Outcome outcome    `json:"tool_use_result"`
	Meta    []callMeta `json:"tool_result_meta"`
}

// outcome is the structured result of a call. Each tool fills its own fields.
type outcome struct {
	Stdout *string `json:"stdout"`
	Stderr string  `json:"stderr"`
	// Saved is the file with the whole output, when Stdout is only its start.
	Saved string `json:"persistedOutputPath"`

	Type         string  `json:"type"`
	OriginalFile *string `json:"originalFile"`
}

type callMeta struct {
	ID       string `json:"id"`
	NotRun   string `json:"non_execution_kind"`
	Decision struct {
		Source string `json:"source"`
	} `json:"permission_decision"`
}

type resultFrame struct {
	IsError    bool     `json:"is_error"`
	Terminal   string   `json:"terminal_reason"`
	StopReason string   `json:"stop_reason"`
	Status     int      `json:"api_error_status"`
	APIError   string   `json:"api_error"`
	Result     string   `json:"result"`
	Errors     []string `json:"errors"`

	Prompts []string  `json:"user_message_uuids"`
	Origin  *struct{} `json:"origin"` // set when the agent began the turn
	Steps   int       `json:"num_turns"`
	Command string    `json:"local_command"` // that the agent carried out with no model

	Cost   float64 `json:"total_cost_usd"`
	Models map[string]struct {
		ContextWindow int `json:"contextWindow"`
	} `json:"modelUsage"`
}

type lifecycleFrame struct {
	Prompt string `json:"command_uuid"`
	State  string `json:"state"`
}

// noticeFrame is any system frame that says one thing.
type noticeFrame struct {
	Model     string `json:"model"`
	Status    string `json:"status"`
	Content   string `json:"content"`
	Mode      string `json:"permissionMode"`
	Compacted string `json:"compact_result"`
	Title     string `json:"title"`
}

type retryFrame struct {
	Attempt  int `json:"attempt"`
	Attempts int `json:"max_retries"`
	Status   int `json:"error_status"` // zero when nothing answered
}

type taskFrame struct {
	ID          string `json:"task_id"`
	Run         string `json:"run_id"`
	Call        string `json:"tool_use_id"`
	Type        string `json:"task_type"`
	Description string `json:"description"`
	Background  bool   `json:"is_backgrounded"`
	Status      string `json:"status"`
	Summary     string `json:"summary"`
	Patch       struct {
		Status     string `json:"status"`
		Background bool   `json:"is_backgrounded"`
	} `json:"patch"`
}
