package realagent

import (
	"fmt"
	"testing"
)

// CodexKeyVariable holds Codex's dummy key. Without it every turn fails as signed out.
const CodexKeyVariable = "MOCK_KEY"

// CodexConfig is the path of Codex's configuration in its home.
const CodexConfig = ".codex/config.toml"

// The model is one that gets plain tools. Newer ones call theirs from JavaScript.
const codexSettings = `model = "gpt-5.5"
model_provider = "mock"
check_for_update_on_startup = false
cli_auth_credentials_store = "file"
mcp_oauth_credentials_store = "file"
analytics = { enabled = false }
feedback = { enabled = false }
otel = { exporter = "none", trace_exporter = "none", metrics_exporter = "none" }
features = { plugins = false, remote_plugin = false, apps = false, daemon_auto_start = false, shell_snapshot = false }
skills = { bundled = { enabled = false } }

[model_providers.mock]
name = "mock"
base_url = "%s/v1"
wire_api = "responses"
env_key = %q
request_max_retries = 0
stream_max_retries = 2
`

// Codex returns the pinned Codex, set to call the model at modelURL.
func Codex(t testing.TB, modelURL string) Agent {
	t.Helper()
	codex := pinned(t, "codex", "@openai/codex-"+platform+"/vendor/*/bin/codex")
	codex.Env[CodexKeyVariable] = "dummy-key"
	codex.WriteHome(t, CodexConfig, fmt.Sprintf(codexSettings, modelURL, CodexKeyVariable))
	return codex
}
