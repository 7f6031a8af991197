package typedpath

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func homeWith(t *testing.T, dirs ...string) string {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, dir := range dirs {
		if err := os.MkdirAll(filepath.Join(home, dir), 0o700); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(home, "shopping.txt"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	return home
}

func TestTypedPathStartsAtHomeUnlessAbsolute(t *testing.T) {
	home := homeWith(t, "shop/日本語 api", "~tilde")
	for typed, want := range map[string]string{
		"": "", "~": "", "~/shop/": "shop", "shop/日本語 api/..": "shop", "~tilde": "~tilde",
		filepath.Join(home, "shop", "日本語 api"): "shop/日本語 api",
	} {
		if dir, exists := Resolve(typed); !exists || dir != filepath.Join(home, want) {
			t.Errorf("Resolve(%q) = %q, %v; want the folder %q", typed, dir, exists, want)
		}
	}
	for _, typed := range []string{"shopping.txt", "nowhere", "a\x00b"} {
		if _, exists := Resolve(typed); exists {
			t.Errorf("%q is taken for a folder", typed)
		}
	}
}

func TestCompletionOffersFoldersOnly(t *testing.T) {
	home := homeWith(t, "Shop/api", "store", ".secret")
	for typed, want := range map[string][]string{
		"": {"Shop", "store"}, "~": {"Shop", "store"}, "sh": {"Shop"}, "Shop/": {"api"}, ".": {".secret"}, "nowhere/": nil,
	} {
		var names []string
		dirs, _ := Complete(typed)
		for _, dir := range dirs {
			if _, exists := Resolve(dir); !exists {
				t.Errorf("Complete(%q) offers %q, which is no folder under %q", typed, dir, home)
			}
			names = append(names, filepath.Base(dir))
		}
		if !slices.Equal(names, want) {
			t.Errorf("Complete(%q) = %q, want %q", typed, names, want)
		}
	}
}

func TestFilesContinueAPathToo(t *testing.T) {
	home := homeWith(t, "Shop")
	dirs, files := Complete("sho")
	if !slices.Equal(dirs, []string{filepath.Join(home, "Shop")}) || !slices.Equal(files, []string{filepath.Join(home, "shopping.txt")}) {
		t.Errorf("got the folders %q and the files %q", dirs, files)
	}
}
