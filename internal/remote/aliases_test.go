package remote

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestAliasesAreTheNamesThatOneCanConnectTo(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for name, text := range map[string]string{
		".ssh/config":      "\ufeffHost box build # at work\r\n  HostName box.example.org\r\nInclude more/* ~/extra\r\nHost * !old *.example.org -oBad\r\nhost=\"last\"",
		".ssh/more/nested": "Include config\nHost nested\n# Host commented\n",
		"extra":            "Host extra\n",
	} {
		path := filepath.Join(home, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	if got, want := Aliases(), []string{"box", "build", "nested", "extra", "last"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}
