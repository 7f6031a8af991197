package codex

import (
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
)

func TestOneModelsAllowanceDoesNotHideTheAccounts(t *testing.T) {
	p := newPeer(t)
	p.notify("account/rateLimits/updated", `"rateLimits":{"limitId":"codex","primary":{"usedPercent":90}}`)
	p.notify("account/rateLimits/updated", `"rateLimits":{"limitId":"codex_fast","primary":{"usedPercent":10}}`)
	p.notify("account/rateLimits/updated", `"rateLimits":{"limitId":"codex","primary":null}`)
	p.settle()
	want(t, heard.Last[agent.Limited](p.conversation).Limits, []chat.Limit{{Used: 0.9}, {Used: 0.1}})
}
