package streamer

import "encoding/json"

func (a *agent) hearACP(frame []byte) {
	var request struct {
		ID     json.RawMessage
		Method string
		Params struct {
			SessionID string
			Prompt    []struct{ Text string }
		}
	}
	if json.Unmarshal(frame, &request) != nil {
		return
	}
	answer := func(result string) { a.say(`{"jsonrpc":"2.0","id":%s,"result":%s}`, request.ID, result) }
	switch request.Method {
	case "initialize":
		answer(`{"protocolVersion":1,"agentCapabilities":{"sessionCapabilities":{"resume":{}}}}`)
	case "session/new":
		answer(`{"sessionId":"` + a.session + `"}`)
	case "session/resume":
		answer(`{}`)
	case "session/cancel":
		a.stopped.Store(true)
	case "session/prompt":
		go func() {
			a.stream(request.Params.Prompt[0].Text, func(delta []byte) {
				a.say(`{"jsonrpc":"2.0","method":"session/update","params":{"sessionId":"%s","update":{"sessionUpdate":"agent_message_chunk",`+
					`"content":{"type":"text","text":%s}}}}`, request.Params.SessionID, delta)
			})
			answer(`{"stopReason":"` + a.ending("end_turn", "cancelled") + `"}`)
		}()
	}
}
