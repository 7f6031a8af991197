package streamer

import (
	"encoding/json"

	"github.com/google/uuid"
)

func (a *agent) hearClaude(frame []byte) {
	var heard struct {
		Type, UUID string
		ID         string `json:"request_id"`
		Request    struct{ Subtype string }
		Message    struct{ Content []struct{ Text string } }
	}
	if json.Unmarshal(frame, &heard) != nil {
		return
	}
	switch heard.Type {
	case "control_request":
		if heard.Request.Subtype == "interrupt" {
			a.stopped.Store(true)
		}
		a.say(`{"type":"control_response","response":{"subtype":"success","request_id":%q,"response":{}}}`, heard.ID)
	case "user":
		go a.replyAsClaude(heard.UUID, heard.Message.Content[0].Text)
	}
}

func (a *agent) replyAsClaude(promptID, prompt string) {
	say := func(members string, args ...any) {
		a.say("{"+members+`,"session_id":%q,"parent_tool_use_id":null,"uuid":%q}`, append(args, a.session, uuid.NewString())...)
	}
	message := "msg_" + promptID[:24]
	say(`"type":"command_lifecycle","command_uuid":%q,"state":"started"`, promptID)
	say(`"type":"stream_event","event":{"type":"message_start","message":{"id":%q}}`, message)
	whole := a.stream(prompt, func(delta []byte) {
		say(`"type":"stream_event","event":{"type":"content_block_delta","index":0,"delta":{"type":"text_delta","text":%s}},"api_message_id":%q`, delta, message)
	})
	say(`"type":"assistant","message":{"id":%q,"content":[{"type":"text","text":%s}]}`, message, whole)
	say(`"type":"result","subtype":"success","terminal_reason":%q,"user_message_uuids":[%q]`, a.ending("completed", "aborted_streaming"), promptID)
}
