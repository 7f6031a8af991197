package claude

import (
	"encoding/json"
	"io"
	"strings"
	"testing"

	"orca/internal/agent"
)

// Between them the seeds have a frame of every type that is read.
var seeds = []string{
	answerTo(handshakeID, `{"models":[{"value":"default","resolvedModel":"m"}],"commands":[{"name":"c","aliases":["d"]}]}`) + `
	{"type":"system","subtype":"commands_changed","commands":[{"name":"e"}]}
	{"type":"command_lifecycle","command_uuid":"prompt","state":"started"}
	{"type":"system","subtype":"init","model":"m"}
	{"type":"system","subtype":"status","status":"compacting","permissionMode":"plan"}
	{"type":"system","subtype":"compact_boundary","compact_metadata":{"trigger":"manual","preserved_messages":{"uuids":["a"]}}}
	{"type":"system","subtype":"session_title_changed","title":"T"}
	{"type":"result","local_command":"compact","user_message_uuids":["prompt"],"total_cost_usd":1,"modelUsage":{"m":{"contextWindow":9}}}
	` + answerTo("get_settings/1", `{"applied":{"model":"m","effort":"low"}}`) + "\n" + answerTo("get_context_usage/1", `{"totalTokens":5}`),

	`{"type":"stream_event","session_id":"s","event":{"type":"message_start","message":{"id":"m"}}}
	{"type":"stream_event","event":{"type":"content_block_delta","index":-1,"delta":{"type":"text_delta","text":"a"}}}
	{"type":"stream_event","event":{"type":"message_stop"},"abandoned_blocks":{"api_message_id":"m","from_block_index":-1}}
	{"type":"assistant","uuid":"a","message":{"content":[{"type":"tool_use","id":"t","name":"TodoWrite","input":{"todos":[{}]}}]}}
	{"type":"user","uuid":"u","session_id":"s","message":{"content":[{"type":"tool_result","tool_use_id":"t","content":"Exit code 1"}]}}
	{"type":"command_lifecycle","command_uuid":"steer","state":"started"}
	{"type":"system","subtype":"api_retry","attempt":2,"error_status":401}
	{"type":"rate_limit_event","rate_limit_info":{"status":"rejected","resetsAt":99999999999999,"unifiedWindows":{"five_hour":{"utilization":2}}}}
	{"type":"assistant","error":"rate_limit"}
	{"type":"result","is_error":true}`,

	`{"type":"system","subtype":"task_started","task_id":"a","task_type":"local_agent"}
	{"type":"assistant","parent_tool_use_id":"p","agent_id":"a","message":{"content":[{"type":"tool_use","id":"t","name":"Bash"},{"type":"text","text":"x"}]}}
	{"type":"control_request","request_id":"q","request":{"subtype":"can_use_tool","tool_name":"AskUserQuestion","input":{"questions":[{}]}}}
	{"type":"control_cancel_request","request_id":"q"}
	{"type":"system","subtype":"task_started","task_id":"b","tool_use_id":"t","task_type":"local_bash","is_backgrounded":true}
	{"type":"system","subtype":"task_updated","task_id":"a","patch":{"status":"killed"}}
	{"type":"system","subtype":"task_notification","task_id":"b","status":"failed"}
	{"type":"assistant","uuid":"a","message":{"content":"with no session"}}
	` + answerTo("get_task_output/2", `{"output":"x","truncated":true}`),
}

func FuzzAnyOutputKeepsTheContract(f *testing.F) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, output string) {
		var identified bool
		var steerAnswers int
		s := newSession(agent.Launch{Dir: "/nonexistent", Untitled: true}, func(event agent.Event) {
			if _, err := json.Marshal(event); err != nil {
				t.Errorf("%+v can't be stored: %v", event, err)
			}
			switch e := event.(type) {
			case agent.Identified:
				identified = true
			case agent.Anchored:
				want(t, identified, true)
			case agent.Steered, agent.Dropped:
				steerAnswers++
			case agent.Asked:
				want(t, len(e.Card.Choices) > 0, true)
			case agent.Task:
				want(t, len(e.Steps) <= agent.MaxSteps, true)
			}
		})
		s.prompt, s.steers["steer"] = prompt{id: "prompt", topic: "topic"}, true
		must(t, s.Serve(io.Discard, strings.NewReader(output)))
		want(t, steerAnswers, 1)
	})
}
