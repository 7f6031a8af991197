package mockmodel

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

// OpenAI's Chat Completions API, as OpenCode calls it.

type completionsRequest struct {
	Model    string
	Effort   string `json:"reasoning_effort"`
	Tools    []struct{ Function struct{ Name string } }
	Messages []struct {
		Role    string
		Content completionsParts
	}
}

type completionsPart struct {
	Text  string
	Image struct{ URL string } `json:"image_url"`
}

// completionsParts may be shortened to a string.
type completionsParts []completionsPart

func (p *completionsParts) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]completionsPart)(p))
	}
	*p = completionsParts{{}}
	return json.Unmarshal(data, &(*p)[0].Text)
}

func decodeCompletions(w http.ResponseWriter, r *http.Request) (Request, player, error) {
	var body completionsRequest
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return Request{}, nil, err
	}
	request := body.request()
	request.Subagent = r.Header.Get("x-parent-session-id") != ""
	return request, &completionsPlayer{w: w}, nil
}

func (b completionsRequest) request() Request {
	r := Request{Model: b.Model, Effort: b.Effort}
	for _, tool := range b.Tools {
		r.Tools = append(r.Tools, tool.Function.Name)
	}
	for _, message := range b.Messages {
		for _, p := range message.Content {
			switch mediaType, _, _ := strings.Cut(strings.TrimPrefix(p.Image.URL, "data:"), ";"); {
			case mediaType != "":
				r.Images = append(r.Images, mediaType)
			case message.Role == "tool":
				r.Results = append(r.Results, p.Text)
			case message.Role != "system":
				r.Texts = append(r.Texts, p.Text)
			}
		}
	}
	if r.Tools == nil {
		r.Side = Compaction
		if slices.ContainsFunc(r.Texts, func(text string) bool { return strings.HasPrefix(text, "Generate a title") }) {
			r.Side = Titling
		}
	}
	return r
}

func (*completionsPlayer) aside(purpose Side) Reply {
	if purpose == Titling {
		return Reply{Say(Title)}
	}
	return Reply{Say(Summary)}
}

func (*completionsPlayer) translate(a action) Step {
	switch a.verb {
	case readVerb:
		return callWith("read", map[string]string{"filePath": a.path})
	case writeVerb:
		return callWith("write", map[string]string{"filePath": a.path, "content": a.after})
	case editVerb:
		return callWith("edit", map[string]string{"filePath": a.path, "oldString": a.before, "newString": a.after})
	default:
		return callWith("bash", map[string]string{"command": a.command, "description": "Run"})
	}
}
