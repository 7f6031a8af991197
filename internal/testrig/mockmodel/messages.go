package mockmodel

import (
	"encoding/json"
	"net/http"
	"strings"
)

// Anthropic's Messages API, as Claude Code calls it.

type messagesRequest struct {
	Model     string `json:"model"`
	Stream    bool   `json:"stream"`
	MaxTokens int    `json:"max_tokens"`
	Output    struct {
		Effort string `json:"effort"`
		Format struct {
			Schema struct {
				Properties map[string]json.RawMessage `json:"properties"`
			} `json:"schema"`
		} `json:"format"`
	} `json:"output_config"`
	Tools []struct {
		Name string `json:"name"`
	} `json:"tools"`
	Messages []struct {
		Role    string        `json:"role"`
		Content messagesParts `json:"content"`
	} `json:"messages"`
}

type messagesPart struct {
	Type    string        `json:"type"`
	Text    string        `json:"text"`
	Content messagesParts `json:"content"`
	Source  struct {
		MediaType string `json:"media_type"`
	} `json:"source"`
}

// messagesParts may be shortened to a string.
type messagesParts []messagesPart

func (p *messagesParts) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]messagesPart)(p))
	}
	*p = messagesParts{{Type: "text"}}
	return json.Unmarshal(data, &(*p)[0].Text)
}

func decodeMessages(w http.ResponseWriter, r *http.Request) (Request, player, error) {
	var body messagesRequest
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return Request{}, nil, err
	}
	request := body.request()
	request.Subagent = r.Header.Get("x-claude-code-agent-id") != ""
	return request, &messagesPlayer{w: w, stream: body.Stream, message: messagesMessage{Model: body.Model}}, nil
}

func (b messagesRequest) request() Request {
	r := Request{Model: b.Model, Effort: b.Output.Effort}
	for _, tool := range b.Tools {
		r.Tools = append(r.Tools, tool.Name)
	}
	var prompt string
	for _, message := range b.Messages {
		for _, p := range message.Content {
			switch p.Type {
			case "text":
				r.Texts = append(r.Texts, p.Text)
				if message.Role == "user" {
					prompt = p.Text
				}
			case "image":
				r.Images = append(r.Images, p.Source.MediaType)
			case "tool_result":
				var text strings.Builder
				for _, inner := range p.Content {
					text.WriteString(inner.Text)
				}
				r.Results = append(r.Results, text.String())
			}
		}
	}
	switch {
	case b.MaxTokens == 1 || b.Output.Format.Schema.Properties["impossible"] != nil: // is the goal reached?
		r.Side = Routing
	case b.Output.Format.Schema.Properties["title"] != nil:
		r.Side = Titling
	case strings.Contains(prompt, "<analysis>") && strings.Contains(prompt, "<summary>"):
		r.Side = Compaction
	}
	return r
}

func (*messagesPlayer) aside(purpose Side) Reply {
	switch purpose {
	case Titling:
		return Reply{Say(`{"title":"` + Title + `"}`)}
	case Compaction:
		return Reply{Say("<analysis>Scripted.</analysis><summary>" + Summary + "</summary>")}
	default:
		return Reply{Say(`{"ok":true,"reason":"Scripted."}`)}
	}
}

func (*messagesPlayer) translate(a action) Step {
	switch a.verb {
	case readVerb:
		return callWith("Read", map[string]string{"file_path": a.path})
	case writeVerb:
		return callWith("Write", map[string]string{"file_path": a.path, "content": a.after})
	case editVerb:
		return callWith("Edit", map[string]string{"file_path": a.path, "old_string": a.before, "new_string": a.after})
	default:
		return callWith("Bash", map[string]string{"command": a.command})
	}
}

var messagesFaults = map[fault]messagesProblem{
	badKey:        {http.StatusUnauthorized, "authentication_error", "invalid x-api-key"},
	rateLimited:   {http.StatusTooManyRequests, "rate_limit_error", "Too many requests"},
	overloaded:    {529, "overloaded_error", "Overloaded"},
	noCredit:      {http.StatusBadRequest, "invalid_request_error", "Your credit balance is too low to access the Anthropic API."},
	noSuchModel:   {http.StatusNotFound, "not_found_error", "model: not found"},
	promptTooLong: {http.StatusBadRequest, "invalid_request_error", "prompt is too long: 2000000 tokens > 1000000 maximum"},
	badRequest:    {http.StatusBadRequest, "invalid_request_error", "Bad request"},
}
