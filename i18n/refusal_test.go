package i18n

import (
	"go/ast"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"orca/chat"
)

// refusalAreas has the type whose values name the keys of each area.
var refusalAreas = map[string]string{"reason.": "Reason", "code.": "Code"}

// declared returns the values of package chat's constants of one type.
func declared(t *testing.T, typeName string) []string {
	t.Helper()
	var values []string
	for node := range ast.Preorder(product(t)["chat/refusal.go"]) {
		if spec, ok := node.(*ast.ValueSpec); ok {
			if name, ok := spec.Type.(*ast.Ident); ok && name.Name == typeName {
				values = append(values, literal(spec.Values[0]))
			}
		}
	}
	return slices.Sorted(slices.Values(values))
}

func TestEveryReasonAndCodeHasWordsAndNoOtherDoes(t *testing.T) {
	for area, typeName := range refusalAreas {
		var worded []string
		for key := range catalog(t, "en") {
			if name, inArea := strings.CutPrefix(key, area); inArea {
				worded = append(worded, name)
			}
		}
		want := declared(t, typeName)
		if slices.Sort(worded); len(want) == 0 || !slices.Equal(worded, want) {
			t.Errorf("%s* has %v, want %v", area, worded, want)
		}
	}
}

func TestRefusalsLeaveNoPlaceholderUnfilled(t *testing.T) {
	for _, language := range Languages() {
		words := New(language.Code)
		for _, reason := range declared(t, "Reason") {
			if text := words.Refusal(chat.Refuse(chat.Reason(reason), chat.Facts{})); strings.Contains(text, "<no value>") {
				t.Errorf("%s %s: %s", language.Code, reason, text)
			}
		}
	}
}

func TestRefusalIsWordedFromItsFacts(t *testing.T) {
	tests := []struct {
		refusal *chat.Refusal
		want    string
	}{
		{chat.Refuse(chat.AgentSignedOut, chat.Facts{Agent: "A<b>{{.X}}"}), "A<b>{{.X}} isn’t signed in"},
		{chat.Refuse(chat.AgentExited, chat.Facts{}), "The agent quit"},
		{chat.Refuse(chat.MessageTooLarge, chat.Facts{Limit: 16 << 20}), "The message is over 16 MB"},
		{chat.Refuse(chat.SettingsInvalid, chat.Facts{Path: "s.json"}), "Orca can’t read s.json"},
		{chat.Refuse(chat.SettingsInvalid, chat.Facts{Path: "s.json", Line: 3}), "There is a mistake on line 3 of s.json"},
		{chat.Refuse(chat.SettingsInvalid, chat.Facts{Path: "s.json", Line: 3, Name: "theme"}), "“theme” is wrong on line 3 of s.json"},
		{chat.Refuse(chat.SettingsInvalid, chat.Facts{Path: "s.json", Limit: 256 << 10}), "s.json is over 256 KB"},
		{&chat.Refusal{Code: chat.CodeTurn, Reason: "ofALaterOrca"}, "The agent didn’t finish this turn."},
		{&chat.Refusal{Code: "of_a_later_orca", Reason: "ofALaterOrca"}, "Orca couldn’t do that."},
	}
	words := New("en")
	for _, test := range tests {
		if got := words.Refusal(test.refusal); !strings.HasPrefix(got, test.want) {
			t.Errorf("got %q, want it to start with %q", got, test.want)
		}
	}
}

func TestParticularsHoldOnlyWhatIsKnown(t *testing.T) {
	tests := []struct {
		facts chat.Facts
		want  []string
	}{
		{chat.Facts{Agent: "Demo"}, nil},
		{chat.Facts{Attempt: 2}, []string{"Attempt 2"}},
		{chat.Facts{Attempt: 2, Attempts: 10}, []string{"Attempt 2 of 10"}},
		{chat.Facts{Until: time.Date(2030, 3, 4, 17, 5, 0, 0, time.Local)}, []string{"The limit resets: Mar 4, 5:05 PM"}},
		{chat.Facts{Expected: "{…}"}, []string{"Expected: {…}"}},
		{
			chat.Facts{Command: "get it", Looked: []string{"/a", "/b"}, Detail: "no"},
			[]string{"Run in a terminal: get it", "Looked in: /a, /b", "no"},
		},
	}
	words := New("en")
	for _, test := range tests {
		if got := words.Particulars(&chat.Refusal{Facts: test.facts}); !slices.Equal(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestSearchedFoldersAbbreviateHome(t *testing.T) {
	home := t.TempDir()
	beside := filepath.Join(home+"2", "bin")
	got := New("en").Particulars(&chat.Refusal{Facts: chat.Facts{Looked: []string{filepath.Join(home, "bin"), beside}, Home: home}})
	if want := "Looked in: " + filepath.Join("~", "bin") + ", " + beside; !slices.Equal(got, []string{want}) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnotherMachinesHomeIsAbbreviatedWhateverItsSystem(t *testing.T) {
	for want, facts := range map[string]chat.Facts{
		"~/bin, /bin":   {Home: "/Users/a", Looked: []string{"/Users/a/bin", "/bin"}},
		`~\npm, C:\Git`: {Home: `C:\Users\a\`, Looked: []string{`C:\Users\a\npm`, `C:\Git`}},
		"/bin":          {Home: "/", Looked: []string{"/bin"}},
	} {
		if got := New("en").About("mini").Particulars(&chat.Refusal{Facts: facts}); !slices.Equal(got, []string{"Looked in: " + want}) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestVerdictNeverClaimsMoreThanIsKnown(t *testing.T) {
	words := New("en")
	for verdict, want := range map[chat.Verdict]string{
		chat.Completed: "Worked for 41s", chat.Failed: "Failed after 41s", chat.Stopped: "Stopped after 41s",
		chat.Interrupted: "Interrupted after 41s", chat.Unconfirmed: "Couldn’t confirm how this ended",
		"ofALaterOrca": "Couldn’t confirm how this ended",
	} {
		if got := words.Verdict(verdict, 41*time.Second); got != want {
			t.Errorf("%s: got %q, want %q", verdict, got, want)
		}
	}
}
