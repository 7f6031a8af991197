package mockmodel

import (
	"encoding/json"
	"slices"
	"strings"
)

// Request is what the agent told the model in one call.
type Request struct {
	Model      string
	Effort     string
	Subagent   bool
	Compaction bool // it asks for a summary, and takes no reply from the script
	// Texts holds each piece of text in the conversation, of any role, the
	// agent's own reminders included.
	Texts []string
	// Results holds the text of each tool result.
	Results []string
	// Images holds the media type of each picture in a message.
	Images []string
}

// Mentions reports whether any text or tool result contains s.
func (r Request) Mentions(s string) bool {
	return slices.ContainsFunc(slices.Concat(r.Texts, r.Results), func(text string) bool { return strings.Contains(text, s) })
}

type requestBody struct {
	Model  string `json:"model"`
	Stream bool   `json:"stream"`
	Output struct {
		Effort string `json:"effort"`
	} `json:"output_config"`
	Messages []struct {
		Role    string `json:"role"`
		Content parts  `json:"content"`
	} `json:"messages"`
}

type part struct {
	Type    string `json:"type"`
	Text    string `json:"text"`
	Content parts  `json:"content"`
	Source  struct {
		MediaType string `json:"media_type"`
	} `json:"source"`
}

// parts may be shortened to a string.
type parts []part

func (p *parts) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]part)(p))
	}
	*p = parts{{Type: "text"}}
	return json.Unmarshal(data, &(*p)[0].Text)
}

func (b requestBody) request(subagent bool) Request {
	r := Request{Model: b.Model, Effort: b.Output.Effort, Subagent: subagent}
	for _, message := range b.Messages {
		for _, p := range message.Content {
			switch p.Type {
			case "text":
				r.Texts = append(r.Texts, p.Text)
				if message.Role == "user" {
					r.Compaction = strings.Contains(p.Text, "<analysis>") && strings.Contains(p.Text, "<summary>")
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
	return r
}
