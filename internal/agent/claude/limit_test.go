package claude

import (
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
)

func TestLimitsAreGatheredAndOutlastATurn(t *testing.T) {
	f := newFake(t)
	f.print(answerTo(handshakeID, `{}`))
	report := func(info string) []chat.Limit {
		f.print(`{"type":"rate_limit_event","rate_limit_info":` + info + `}`)
		return heard.Await[agent.Limited](f.conversation).Limits
	}
	hours := chat.Limit{Window: 5 * time.Hour, Used: 0.5, Resets: time.Unix(1800000000, 0)}
	week := chat.Limit{Window: 7 * 24 * time.Hour, Used: 0.25, Resets: time.Unix(1800500000, 0)}
	want(t, report(`{"status":"allowed","rateLimitType":"five_hour","resetsAt":1800000000,"unifiedWindows":{
		"seven_day":{"utilization":0.25,"resetsAt":1800500000},"five_hour":{"utilization":0.5,"resetsAt":1800000000}}}`),
		[]chat.Limit{hours, week})

	hours.Used = 1
	want(t, report(`{"status":"rejected","rateLimitType":"five_hour","resetsAt":1800000000}`), []chat.Limit{hours, week})
	for range 2 {
		f.say("go")
		f.print(`{"type":"assistant","error":"rate_limit"}`, `{"type":"result","is_error":true}`)
		want(t, f.WantEnd(chat.Failed).Cause.Facts.Until, hours.Resets)
	}
	want(t, report(`{"status":"allowed","rateLimitType":"five_hour","resetsAt":1800018000}`), []chat.Limit{week})
}
