package realagent

import "testing"

// KeyVariable holds Claude Code's dummy key. Without it the agent is signed out.
const KeyVariable = "ANTHROPIC_API_KEY"

// Claude returns the pinned Claude Code, set to call the model at modelURL.
func Claude(t testing.TB, modelURL string) Agent {
	t.Helper()
	claude := pinned(t, "claude", "@anthropic-ai/claude-code-"+platform+"/claude")
	claude.Env[KeyVariable] = "dummy-key"
	claude.Env["ANTHROPIC_BASE_URL"] = modelURL
	claude.Env["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"] = "1"
	claude.Env["CLAUDE_CODE_MAX_RETRIES"] = "2"
	return claude
}
