package realagent

import (
	"fmt"
	"testing"
)

// OpenCode returns the pinned OpenCode, set to call the model at modelURL. It
// has the models mock/m1, with efforts and a price, and mock/m2 with neither.
func OpenCode(t testing.TB, modelURL string) Agent {
	t.Helper()
	OnlyInConformance(t)
	openCode := pinned(t, "opencode", "opencode-"+platform+"/bin/opencode")
	openCode.followPreset(t)
	for _, feature := range []string{"AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD", "SHARE", "CLAUDE_CODE", "EXTERNAL_SKILLS"} {
		openCode.Env["OPENCODE_DISABLE_"+feature] = "1"
	}
	openCode.Env["OPENCODE_PURE"] = "1"
	// It tries to install a package in any case.
	openCode.Env["npm_config_offline"], openCode.Env["npm_config_registry"] = "true", modelURL
	openCode.WriteHome(t, ".config/opencode/opencode.json", fmt.Sprintf(`{
		"lsp": false, "formatter": false, "enabled_providers": ["mock"], "model": "mock/m1", "small_model": "mock/m1",
		"provider": {"mock": {
			"npm": "@ai-sdk/openai-compatible",
			"options": {"baseURL": %q, "apiKey": "dummy-key"},
			"models": {
				"m1": {
					"tool_call": true, "reasoning": true, "modalities": {"input": ["text", "image"], "output": ["text"]},
					"limit": {"context": 100000, "output": 8000}, "cost": {"input": 1, "output": 1}
				},
				"m2": {"tool_call": true, "limit": {"context": 50000, "output": 8000}}
			}
		}}
	}`, modelURL+"/v1"))
	return openCode
}
