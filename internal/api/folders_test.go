package api

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestFoldersStartAtTheHostsHome(t *testing.T) {
	r := newRig(t)
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	shop := filepath.Join(home, "日本語 shop")
	if err := os.Mkdir(shop, 0o700); err != nil {
		t.Fatal(err)
	}
	if found, err := r.client.Folders(r.ctx, "~/日"); err != nil || found.Exists || !slices.Equal(found.Next, []string{shop}) {
		t.Errorf("the start of a name gave %+v, %v", found, err)
	}
	if found, err := r.client.Folders(r.ctx, "~/日本語 shop/"); err != nil || !found.Exists || found.Dir != shop {
		t.Errorf("the whole name gave %+v, %v", found, err)
	}
}
