package codex

import (
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
)

func TestCardGoesWhenCodexResolvesIt(t *testing.T) {
	p := newPeer(t)
	asked := p.request("item/commandExecution/requestApproval", `"command":"rm x","cwd":"/elsewhere"`)
	want(t, asked.Tool.Input, "{\n  \"cwd\": \"/elsewhere\"\n}")
	want(t, heard.Effects(asked), []chat.Effect{chat.Allow, chat.Deny})
	p.notify("serverRequest/resolved", `"requestId":0`)
	want(t, heard.Await[agent.Unasked](p.conversation).Key, asked.Key)
	p.pick(asked, chat.Allow, "")
	p.settle()
}

func TestNetworkRuleIsForTheHostThatItNames(t *testing.T) {
	p := newPeer(t)
	const rule = `{"applyNetworkPolicyAmendment":{"network_policy_amendment":{"host":"example.com","action":"allow"}}}`
	p.notify("item/started", `"item":{"type":"commandExecution","id":"c","command":"make fetch"}`)
	asked := p.request("item/commandExecution/requestApproval", `"itemId":"c","networkApprovalContext":{"host":"example.com"},"availableDecisions":["accept",`+rule+`]`)
	want(t, []string{asked.Tool.Subject, asked.Card.Choices[1].Scope}, []string{"make fetch", "example.com"})
	p.pick(asked, chat.AllowAlways, "")
	want(t, string(p.expect("").Result), `{"decision":`+rule+`}`)
}

func TestPermissionsAreGrantedAsShownOrNotAtAll(t *testing.T) {
	p := newPeer(t)
	for effect, granted := range map[chat.Effect]string{chat.Allow: `{"network":{"enabled":true}}`, chat.Deny: `{}`} {
		asked := p.request("item/permissions/requestApproval", `"permissions":{"network":{"enabled":true}}`)
		want(t, strings.Join(strings.Fields(asked.Tool.Input), ""), `{"network":{"enabled":true}}`)
		p.pick(asked, effect, "")
		want(t, string(p.expect("").Result), `{"permissions":`+granted+`,"scope":"turn"}`)
	}
}

func TestServersFormIsAnsweredInItsTypes(t *testing.T) {
	p := newPeer(t)
	asked := p.request("mcpServer/elicitation/request", `"mode":"form","requestedSchema":{"properties":{`+
		`"count":{"type":"integer"},"name":{"type":"string"},"sure":{"type":"boolean"},"tags":{"type":"array","items":{"enum":["a","b"]}}}}`)
	want(t, asked.Card.Questions[3], chat.Question{Text: "tags", Multiple: true, Options: []chat.Option{{Label: "a"}, {Label: "b"}}})
	must(t, p.Answer(t.Context(), asked.Key, chat.Answer{Replies: [][]string{{"3"}, {"7"}, {"true"}, {"a", "b"}}}))
	want(t, string(p.expect("").Result), `{"action":"accept","content":{"count":3,"name":"7","sure":true,"tags":["a","b"]}}`)
}
