package mockmodel

import (
	"cmp"
	"encoding/json"
	"net/http"
	"regexp"
	"strings"
)

// OpenAI's Responses API, as Codex calls it.

type responsesRequest struct {
	Model     string
	Reasoning struct{ Effort string }
	Tools     []struct{ Type, Name string }
	Input     []struct {
		Type            string
		Content, Output responsesParts
	}
}

// responsesParts may be shortened to a string.
type responsesParts []responsesPart

type responsesPart struct {
	Type     string `json:"type"`
	Text     string `json:"text"`
	ImageURL string `json:"image_url,omitempty"`
}

func (p *responsesParts) UnmarshalJSON(data []byte) error {
	if data[0] != '"' {
		return json.Unmarshal(data, (*[]responsesPart)(p))
	}
	*p = responsesParts{{}}
	return json.Unmarshal(data, &(*p)[0].Text)
}

func decodeResponses(w http.ResponseWriter, r *http.Request) (Request, player, error) {
	var body responsesRequest
	if err := json.NewDecoder(r.Body).Decode(&body); err != nil {
		return Request{}, nil, err
	}
	var turn struct {
		Kind    string `json:"request_kind"`
		Trigger string `json:"turn_trigger"`
		Sandbox string `json:"sandbox_mode"`
	}
	_ = json.Unmarshal([]byte(r.Header.Get("x-codex-turn-metadata")), &turn) // only Codex sends it

	request := body.request()
	request.Subagent = r.Header.Get("x-openai-subagent") != "" // reviewers too
	switch {
	case turn.Kind == "compaction":
		request.Side = Compaction
	case turn.Trigger == "thread_title":
		request.Side = Titling
	}
	return request, &responsesPlayer{w: w, readOnly: turn.Sandbox == "read-only"}, nil
}

func (b responsesRequest) request() Request {
	r := Request{Model: b.Model, Effort: b.Reasoning.Effort}
	for _, tool := range b.Tools {
		r.Tools = append(r.Tools, cmp.Or(tool.Name, tool.Type))
	}
	for _, item := range b.Input {
		for _, part := range item.Content {
			if data, isImage := strings.CutPrefix(part.ImageURL, "data:"); isImage {
				mediaType, _, _ := strings.Cut(data, ";")
				r.Images = append(r.Images, mediaType)
			} else {
				r.Texts = append(r.Texts, part.Text)
			}
		}
		if strings.HasSuffix(item.Type, "_output") {
			var text strings.Builder
			for _, part := range item.Output {
				text.WriteString(part.Text)
			}
			r.Results = append(r.Results, text.String())
		}
	}
	return r
}

func (*responsesPlayer) aside(purpose Side) Reply {
	if purpose == Titling {
		return Reply{Say(Title)}
	}
	return Reply{Say(Summary)}
}

// translate edits by whole lines, as a patch must.
func (p *responsesPlayer) translate(a action) Step {
	switch a.verb {
	case readVerb:
		return responsesCommand("cat '"+a.path+"'", false)
	case writeVerb:
		return responsesPatch("*** Add File: " + a.path + "\n" + signed("+", a.after))
	case editVerb:
		return responsesPatch("*** Update File: " + a.path + "\n@@\n" + signed("-", a.before) + signed("+", a.after))
	default:
		return responsesCommand(a.command, p.readOnly && !onlyReads.MatchString(a.command))
	}
}

var onlyReads = regexp.MustCompile(`^((^|[;&|]+) *(echo|printf|cat|ls|grep|seq|sleep|exit)\b[^;&|>$]*)+$`)

// responsesCommand may ask to leave the sandbox, as a model does for a command
// that would fail in it. Nothing else makes Codex ask for approval.
func responsesCommand(command string, escalate bool) Step {
	arguments := struct {
		Command     string `json:"cmd"`
		Login       bool   `json:"login"`
		Wait        int    `json:"yield_time_ms"` // before it becomes a background command
		Permissions string `json:"sandbox_permissions,omitempty"`
	}{Command: command, Wait: 30_000}
	if escalate {
		arguments.Permissions = "require_escalated"
	}
	text, _ := json.Marshal(arguments) // plain values always encode
	return Call("exec_command", string(text))
}

func responsesPatch(hunks string) Step {
	return Call("apply_patch", "*** Begin Patch\n"+hunks+"*** End Patch\n")
}

func signed(sign, text string) string {
	var lines strings.Builder
	for line := range strings.Lines(text) {
		lines.WriteString(sign + strings.TrimSuffix(line, "\n") + "\n")
	}
	return lines.String()
}
