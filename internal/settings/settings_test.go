package settings

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"
	"golang.org/x/text/encoding/unicode"

	"orca/chat"
)

func profileWith(t testing.TB, text string) string {
	t.Helper()
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, FileName), []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func wantSettings(t *testing.T, dir string, want Settings) {
	t.Helper()
	got, err := Load(dir)
	if diff := cmp.Diff(want, got, cmpopts.IgnoreFields(want, "Configured")); err != nil || diff != "" {
		t.Errorf("error %v, settings (-want +got):\n%s", err, diff)
	}
}

func TestNothingSaidMeansTheDefaults(t *testing.T) {
	wantSettings(t, t.TempDir(), defaults())
	for _, text := range []string{"", " \r\n", "// later", "{}", `{"theme": null, "language": "system", "future": [1]}`, starter} {
		wantSettings(t, profileWith(t, text), defaults())
	}
}

func TestFileIsReadAsEditorsSaveIt(t *testing.T) {
	const text = "{\n/* 設定 */ \"language\": \"fr-CA\", \"theme\": \"dark\",\n\"sendKey\": \"mod+enter\", \"editor\": [\"編集\", \"-w\",],\n} // end"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	want := Settings{
		Language: "fr-CA", Theme: "dark", SendKey: "mod+enter", Editor: []string{"編集", "-w"},
		Notifications: "all", Queueing: true, IdleAgents: 8, Agents: defaults().Agents,
	}
	for _, saved := range []string{text, "\uFEFF" + text, strings.ReplaceAll(text, "\n", "\r\n"), little, big} {
		wantSettings(t, profileWith(t, saved), want)
	}
}

func TestMistakeNamesItsLineAndLeavesTheDefaults(t *testing.T) {
	tests := []struct{ second, name string }{
		{`"theme" "dark"}`, ""},
		{`"theme": "dark"`, ""},
		{`"editor": ["C:\Users"]}`, ""},
		{`"theme": "blue"}`, "theme"},
		{`"theme": ["dark"]}`, "theme"},
		{`"sendKey": "enter"}`, "sendKey"},
		{`"language": "Japanese"}`, "language"},
		{`"editor": "code -w"}`, "editor"},
		{"\"editor\": [\"caf\xe9\"]}", "editor"},
		{`"agents": []}`, "agents"},
		{`"agents": {"a": {"command": ["a"]}}}`, "agents.a"},
		{`"agents": {"a": {"protocol": "acp"}}}`, "agents.a"},
		{`"agents": {"a": {"protocol": "mcp"}}}`, "agents.a.protocol"},
		{`"agents": {"a": {"like": "demo"}}}`, "agents.a.like"},
		{`"agents": {"gemini": {"protocol": "codex"}}}`, "agents.gemini"},
		{`"agents": {"claude": {"command": []}}}`, "agents.claude.command"},
		{`"agents": {"claude": {"env": {"KEY": ["secret"]}}}}`, "agents.claude.env.KEY"},
		{`"agents": {"claude": {"env": {"KEY": "secret\q"}}}}`, ""},
		{`"agents": {"claude": {"env": {"KEY": secret}}}}`, ""},
		{`"agents": {"claude": {"env": {"KEY=secret": ""}}}}`, "agents.claude.env"},
	}
	for _, test := range tests {
		dir := profileWith(t, "{\"sendKey\": \"mod+enter\",\n"+test.second)
		got, err := Load(dir)
		refusal := chat.RefusalOf(err)
		if refusal == nil || refusal.Reason != chat.SettingsInvalid || !cmp.Equal(got, defaults()) {
			t.Fatalf("%s: got %+v and %v", test.second, got, err)
		}
		facts := refusal.Facts
		if facts.Path != filepath.Join(dir, FileName) || facts.Line != 2 || facts.Name != test.name || facts.Detail+facts.Expected == "" {
			t.Errorf("%s: got %+v", test.second, facts)
		}
		if strings.Contains(facts.Detail+facts.Expected, "secret") {
			t.Errorf("%s: a value would reach the log: %+v", test.second, facts)
		}
	}
}

func TestDocumentedExamplesAreSound(t *testing.T) {
	page, err := os.ReadFile("../../docs/settings.md")
	examples := regexp.MustCompile("(?s)```jsonc(.*?)```").FindAllSubmatch(page, -1)
	if len(examples) == 0 {
		t.Fatalf("no examples (%v)", err)
	}
	for _, example := range examples {
		if got, err := Load(profileWith(t, string(example[1]))); err != nil || cmp.Equal(got, defaults()) {
			t.Errorf("%s changes nothing (%v)", example[1], err)
		}
	}
}

func TestSizeIsLimited(t *testing.T) {
	wantSettings(t, profileWith(t, strings.Repeat(" ", MaxSize)), defaults())
	for text, limit := range map[string]int{strings.Repeat(" ", MaxSize+1): MaxSize, strings.Repeat("[", 20_000): 0} {
		_, err := Load(profileWith(t, text))
		if refusal := chat.RefusalOf(err); refusal == nil || refusal.Reason != chat.SettingsInvalid || refusal.Facts.Limit != limit {
			t.Errorf("got %v", err)
		}
	}
}

func TestOnlyAgentsWithAnEntryCountAsConfigured(t *testing.T) {
	got, err := Load(profileWith(t, `{"agents": {"codex": {}, "claude": null}}`))
	if diff := cmp.Diff([]string{"codex"}, got.Configured); err != nil || diff != "" {
		t.Errorf("error %v, configured (-want +got):\n%s", err, diff)
	}
}
