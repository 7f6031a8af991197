package realagent

import (
	"maps"
	"testing"

	"orca/internal/settings"
)

// Gemini returns the pinned Gemini CLI, set to call the model at modelURL.
// It retries no failure, and without GEMINI_API_KEY it is signed out.
func Gemini(t testing.TB, modelURL string) Agent {
	t.Helper()
	OnlyInConformance(t)
	gemini := pinned(t, "gemini", "@google/gemini-cli/bundle/gemini.js")
	gemini.followPreset(t)
	maps.Copy(gemini.Env, map[string]string{
		"GEMINI_API_KEY": "dummy-key", "GOOGLE_GEMINI_BASE_URL": modelURL, "GEMINI_MODEL": "gemini-2.5-pro",
		"GEMINI_FORCE_FILE_STORAGE": "true", "METADATA_SERVER_DETECTION": "none",
	})
	gemini.WriteHome(t, ".gemini/settings.json", `{
		"general": {"maxAttempts": 1, "enableAutoUpdate": false, "enableAutoUpdateNotification": false},
		"privacy": {"usageStatisticsEnabled": false},
		"telemetry": {"enabled": false},
		"tools": {"useRipgrep": false},
		"security": {"auth": {"selectedType": "gemini-api-key"}}
	}`)
	return gemini
}

// followPreset gives an agent the arguments and variables that Orca has built in for it.
func (a *Agent) followPreset(t testing.TB) {
	defaults, err := settings.Load(a.Home) // which holds no settings
	if err != nil {
		t.Fatal(err)
	}
	for _, preset := range defaults.Agents {
		if preset.Name == a.Name {
			a.Args = preset.Command[1:]
			maps.Copy(a.Env, preset.Env)
		}
	}
}
