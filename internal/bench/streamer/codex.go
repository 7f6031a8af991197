package streamer

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/google/uuid"
)

func (a *agent) hearCodex(frame []byte) {
	var request struct {
		ID     json.RawMessage
		Method string
		Params struct{ Input []struct{ Text string } }
	}
	if json.Unmarshal(frame, &request) != nil || request.ID == nil {
		return
	}
	answer := func(result string) { a.say(`{"id":%s,"result":%s}`, request.ID, result) }
	switch request.Method {
	case "thread/start", "thread/resume":
		answer(`{"thread":{"id":"` + a.session + `"}}`)
	case "turn/start":
		turn := uuid.NewString()
		answer(`{"turn":{"id":"` + turn + `","status":"inProgress"}}`)
		go a.replyAsCodex(turn, request.Params.Input[0].Text)
	case "turn/interrupt":
		a.stopped.Store(true)
		fallthrough
	default:
		answer(`{}`)
	}
}

func (a *agent) replyAsCodex(turn, prompt string) {
	say := func(method, members string, args ...any) {
		a.say(`{"method":%q,"params":{"threadId":%q,%s},"emittedAtMs":%d}`, method, a.session, fmt.Sprintf(members, args...), time.Now().UnixMilli())
	}
	item := uuid.NewString()
	say("turn/started", `"turn":{"id":%q,"status":"inProgress"}`, turn)
	say("item/started", `"turnId":%q,"item":{"type":"agentMessage","id":%q,"text":""}`, turn, item)
	whole := a.stream(prompt, func(delta []byte) {
		say("item/agentMessage/delta", `"turnId":%q,"itemId":%q,"delta":%s`, turn, item, delta)
	})
	say("item/completed", `"turnId":%q,"item":{"type":"agentMessage","id":%q,"text":%s}`, turn, item, whole)
	say("turn/completed", `"turn":{"id":%q,"status":%q}`, turn, a.ending("completed", "interrupted"))
}
