package app

import "testing"

func TestFontIsNamedAsTheSystemPackagesIt(t *testing.T) {
	for release, want := range map[string]string{
		"NAME=\"Debian GNU/Linux\"\nVERSION_ID=\"12\"\nID=debian\n": "sudo apt install fonts-noto-cjk",
		"ID=elementary\nID_LIKE=ubuntu\n":                           "sudo apt install fonts-noto-cjk",
		"ID=fedora":                                                 "sudo dnf install google-noto-sans-cjk-fonts",
		"ID='manjaro'\nID_LIKE='arch'\n":                            "sudo pacman -S noto-fonts-cjk",
		"ID_LIKE=\"rhel centos fedora\"\nID=\"rocky\"\n":            "",
		"ID=nixos\n": "",
		"":           "",
	} {
		if got := fontCommand(release); got != want {
			t.Errorf("for %q got %q, want %q", release, got, want)
		}
	}
}
