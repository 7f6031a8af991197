package codex

import (
	"testing"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
)

// greet answers a handshake up to the question of the account.
func greet(t *testing.T, account string) (*peer, <-chan error) {
	p, shaken := connect(t), make(chan error, 1)
	go func() { shaken <- p.Handshake(t.Context()) }()
	p.reply(p.expect("initialize"), `{}`)
	p.expect("initialized")
	p.reply(p.expect("account/read"), `{"account":`+account+`,"requiresOpenaiAuth":true}`)
	return p, shaken
}

func TestSignedOutNamesTheLogin(t *testing.T) {
	p, shaken := greet(t, "null")
	p.reply(p.expect("config/read"), `{}`)
	want(t, wantRefusal(t, <-shaken, chat.AgentSignedOut).Command, "codex login")
}

func TestBrokenConfigurationIsNotCalledSignedOut(t *testing.T) {
	p, shaken := greet(t, "null")
	p.reject(p.expect("config/read"), "config.toml:1:9: string values must be quoted")
	want(t, wantRefusal(t, <-shaken, chat.AgentStartFailed).Detail, "config.toml:1:9: string values must be quoted")
}

func TestSubscriptionsLimitsAreKnownBeforeATurn(t *testing.T) {
	p, _ := greet(t, `{"type":"chatgpt"}`)
	p.reply(p.expect("account/rateLimits/read"), `{"rateLimits":{"primary":{"usedPercent":50,"windowDurationMins":60}}}`)
	want(t, heard.Await[agent.Limited](p.conversation).Limits, []chat.Limit{{Window: time.Hour, Used: 0.5}})
}
