package codex

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"orca/chat"
	"orca/internal/agent/wire"
)

// elicitation is an MCP server's request to the user. Codex asks to approve an
// MCP tool in the same form.
type elicitation struct {
	ServerName, Mode, Message, URL string
	RequestedSchema                struct{ Properties map[string]field }
	Meta                           struct {
		Kind      string          `json:"codex_approval_kind"`
		Tool      string          `json:"tool_name"`
		Arguments json.RawMessage `json:"tool_params"`
		Persist   []string        `json:"persist"`
	} `json:"_meta"`
}

type elicited struct {
	Action  string                     `json:"action"`
	Content map[string]json.RawMessage `json:"content"`
	Meta    map[string]string          `json:"_meta,omitempty"`
}

// elicitationCard returns nil for the modes that need more than a card.
func elicitationCard(params json.RawMessage) *card {
	e := wire.Lenient[elicitation](params)
	yes := elicited{Action: "accept", Content: map[string]json.RawMessage{}}
	c := newCard(chat.KindApproval, e.Message)
	switch {
	case e.Mode != "form" && e.Mode != "url":
		return nil
	case len(e.RequestedSchema.Properties) > 0:
		c.fillIn(e.RequestedSchema.Properties)
	case e.Meta.Kind == "mcp_tool_call" && e.Meta.Tool != "":
		c.Tool = &chat.Tool{Action: chat.Other, Name: e.ServerName + "." + e.Meta.Tool, Input: indented(e.Meta.Arguments)}
		c.offer(chat.Allow, "", yes)
		if yes.Meta = map[string]string{"persist": "always"}; slices.Contains(e.Meta.Persist, "always") {
			c.offer(chat.AllowAlways, c.Tool.Name, yes)
		}
	default:
		c.Tool = &chat.Tool{Action: chat.Other, Name: e.ServerName, Subject: e.URL, Input: indented(e.Meta.Arguments)}
		c.offer(chat.Allow, "", yes)
	}
	c.offer(chat.Deny, "", elicited{Action: "decline"})
	return c
}

// fillIn makes the card a form, with a question for each field.
func (c *card) fillIn(fields map[string]field) {
	names := slices.Sorted(maps.Keys(fields))
	c.Kind = chat.KindQuestion
	for _, name := range names {
		f := fields[name]
		question := chat.Question{Header: f.Title, Text: cmp.Or(f.Description, f.Title, name), Multiple: f.Type == "array"}
		for _, value := range f.values() {
			question.Options = append(question.Options, chat.Option{Label: value.Const, Description: value.Title})
		}
		c.Card.Questions = append(c.Card.Questions, question)
	}
	c.replied = func(replies [][]string) any {
		content := map[string]json.RawMessage{}
		for i, name := range names {
			content[name] = fields[name].encode(replies[i])
		}
		return elicited{Action: "accept", Content: content}
	}
}

// field is the JSON schema of one value in a form.
type field struct {
	Type, Title, Description string
	Enum                     []string
	OneOf, AnyOf             []fieldValue
	Items                    *field
}

type fieldValue struct{ Const, Title string }

func (f field) values() []fieldValue {
	if f.Items != nil {
		return f.Items.values()
	}
	if f.Type == "boolean" {
		f.Enum = []string{"true", "false"}
	}
	values := slices.Concat(f.OneOf, f.AnyOf)
	for _, value := range f.Enum {
		values = append(values, fieldValue{Const: value})
	}
	return values
}

// encode leaves it to the server to refuse text that isn't of the field's type.
func (f field) encode(reply []string) (value json.RawMessage) {
	switch {
	case f.Type == "array" || len(reply) == 0:
		value, _ = json.Marshal(reply) // strings always encode
	case f.Type != "string" && json.Valid([]byte(reply[0])):
		value = json.RawMessage(reply[0])
	default:
		value, _ = json.Marshal(reply[0])
	}
	return value
}
