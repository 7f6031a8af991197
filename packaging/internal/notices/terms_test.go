package main

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/fstest"
)

// inModule returns the package "used" of a module with these files.
func inModule(t *testing.T, names ...string) linked {
	t.Helper()
	dir, files := t.TempDir(), fstest.MapFS{"LICENSE": {}, "m/used/notice.go": {}}
	for _, name := range names {
		files["m/"+name] = &fstest.MapFile{Data: []byte("the text of " + name)}
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return linked{Dir: filepath.Join(dir, "m", "used"), Module: &module{Path: "m", Version: "v1", Dir: filepath.Join(dir, "m")}}
}

func TestAPackageHasItsOwnTermsAndItsModules(t *testing.T) {
	got, err := inModule(t, "License.txt", "used/COPYING", "unused/LICENSE").notices()
	want := []notice{{"m v1: used/COPYING", "the text of used/COPYING"}, {"m v1: License.txt", "the text of License.txt"}}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAModuleWithNoLicenceIsAnError(t *testing.T) {
	if got, err := inModule(t, "README.md").notices(); !errors.Is(err, errNoLicence) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestAToolchainsTermsComeFromTheFirstPlaceThatHasAny(t *testing.T) {
	dir := inModule(t, "a/COPYING", "a/COPYING.more", "b/COPYING").Module.Dir
	nowhere := filepath.Join(dir, "none", "*")
	got, err := installedNotice("C", nowhere, filepath.Join(dir, "a", "*"), filepath.Join(dir, "b", "*"))
	if want := (notice{"C", "the text of a/COPYING\nthe text of a/COPYING.more"}); got != want || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
	if got, err := installedNotice("C", nowhere); err == nil {
		t.Errorf("with no file, got %q", got)
	}
}
