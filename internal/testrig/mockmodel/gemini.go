package mockmodel

import (
	"cmp"
	"encoding/json"
	"net/http"
	"slices"
	"strings"
)

// Google's Gemini API, as Gemini CLI calls it.

type geminiRequest struct {
	Contents          []geminiContent
	SystemInstruction geminiContent
	Tools             []struct{ FunctionDeclarations []struct{ Name string } }
}

type geminiContent struct {
	Role  string       `json:"role"`
	Parts []geminiPart `json:"parts"`
}

type geminiPart struct {
	Text     string      `json:"text,omitempty"`
	Thought  bool        `json:"thought,omitempty"`
	Call     *geminiCall `json:"functionCall,omitempty"`
	Response *struct {
		Response struct{ Output, Error string }
	} `json:"functionResponse,omitempty"`
	Data *struct{ MimeType string } `json:"inlineData,omitempty"`
}

type geminiCall struct {
	Name      string          `json:"name"`
	Arguments json.RawMessage `json:"args"`
}

func decodeGemini(w http.ResponseWriter, r *http.Request) (Request, player, error) {
	var body geminiRequest
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return Request{}, nil, err
	}
	model, method, _ := strings.Cut(r.PathValue("call"), ":")
	return body.request(model), &geminiPlayer{w: w, stream: method == "streamGenerateContent"}, nil
}

func (b geminiRequest) request(model string) Request {
	r := Request{Model: model}
	for _, tool := range b.Tools {
		for _, function := range tool.FunctionDeclarations {
			r.Tools = append(r.Tools, function.Name)
		}
	}
	for _, content := range b.Contents {
		for _, p := range content.Parts {
			switch {
			case p.Response != nil:
				r.Results = append(r.Results, cmp.Or(p.Response.Response.Output, p.Response.Response.Error))
			case p.Data != nil:
				r.Images = append(r.Images, p.Data.MimeType)
			case p.Text != "":
				r.Texts = append(r.Texts, p.Text)
			}
		}
	}
	r.Subagent = slices.Contains(r.Tools, "complete_task")
	if r.Tools == nil {
		r.Side = Routing
		if slices.ContainsFunc(b.SystemInstruction.Parts, func(p geminiPart) bool { return strings.Contains(p.Text, "<state_snapshot>") }) {
			r.Side = Compaction
		}
	}
	return r
}

func (*geminiPlayer) aside(purpose Side) Reply {
	if purpose == Compaction {
		return Reply{Say("<state_snapshot>" + Summary + "</state_snapshot>")}
	}
	// One answer for both of its routers.
	return Reply{Say(`{"reasoning":"Scripted.","model_choice":"pro","complexity_reasoning":"Scripted.","complexity_score":99}`)}
}

func (*geminiPlayer) translate(a action) Step {
	switch a.verb {
	case readVerb:
		return callWith("read_file", map[string]string{"file_path": a.path})
	case writeVerb:
		return callWith("write_file", map[string]string{"file_path": a.path, "content": a.after})
	case editVerb:
		return callWith("replace", map[string]string{"file_path": a.path, "instruction": "Edit.", "old_string": a.before, "new_string": a.after})
	default:
		return callWith("run_shell_command", map[string]string{"command": a.command})
	}
}
