package remote

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"orca/chat"
)

func TestNameThatLooksLikeAnSSHOptionIsRefused(t *testing.T) {
	for _, name := range []string{
		"-oProxyCommand=id", "-F", "--", "-", "me@-oProxyCommand=id", "-l@box", "ssh://-oProxyCommand=id", "ssh://me@-p", "ssh://%2dl@box",
		"", " box", "a b", "box\n", "box\x1b[2J", "box\x00", "box\u202e", "$(id)", "`id`", "a;b", "a|b", "a&b", "a'b", `a"b`, `a\b`, "a>b", "~", "*",
		"me@", "@box", "box/path", strings.Repeat("a", longestName+1),
	} {
		if host, err := Open(name, Options{}); host != nil || chat.RefusalOf(err).Reason != chat.HostNameInvalid {
			t.Errorf("%q: got %v", name, err)
		}
	}
}

func TestNamesThatSSHTakesAreAccepted(t *testing.T) {
	for _, name := range []string{
		"box", "build_2.example.org", "me@box", "first.last@example.org@box", "192.0.2.7", "::1", "me@2001:db8::7", "fe80::1%eth0",
		"ssh://box", "ssh://me@box:2222", "ssh://me@[2001:db8::7]:2222/", "jump+box", "開発機",
	} {
		if err := Check(name); err != nil {
			t.Errorf("%q: %v", name, err)
		}
	}
}

func TestAnAcceptedNameIsOnlyEverAName(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name := strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b1", "-", "@", ":", "ssh://", "%", "=", " ", "$", "\n", "."}), 1, 4).Draw(t, "parts"), "")
		if Check(name) != nil {
			return
		}
		command := sshCommand(name, plainOrca, false)
		if name[0] == '-' || strings.Contains(name, "@-") || strings.Contains(name, "/-") || strings.ContainsAny(name, "= $\n") ||
			command[slices.Index(command, "--")+1] != name {
			t.Fatalf("%q", command)
		}
	})
}
