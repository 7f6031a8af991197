package preferences

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestCommandIsSplitAsTypedAndNeverExpanded(t *testing.T) {
	for line, want := range map[string][]string{
		`"C:\Program Files\a.exe"  --acp`: {`C:\Program Files\a.exe`, "--acp"},
		`a --name='it "is"' $HOME;b ""`:   {"a", `--name=it "is"`, "$HOME;b", ""},
		"a\u3000--acp":                    {"a", "--acp"},
	} {
		if got, closed := splitCommand(line); !closed || !slices.Equal(got, want) {
			t.Errorf("%s became %q", line, got)
		}
	}
}

func TestAnyCommandSurvivesItsField(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := rapid.SliceOf(rapid.StringOf(rapid.RuneFrom([]rune(`a '"\日`)))).Draw(t, "words")
		if got, closed := splitCommand(joinCommand(words)); !closed || !slices.Equal(got, words) {
			t.Fatalf("%s became %q", joinCommand(words), got)
		}
	})
}
