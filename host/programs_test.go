package host

import (
	"slices"
	"testing"

	"orca/host/internal/checkout"
	"orca/internal/testrig/repository"
)

func TestASendAsksGitNothingWhileTheConfigurationIsUnchanged(t *testing.T) {
	repositoryStory(t, func(r *rig, main repository.Repository) {
		wantAsked := func(want ...string) {
			r.Helper()
			if files, err := r.Untrusted(r.Context(), puppetAgent, main.Dir); err != nil || !slices.Equal(files, want) {
				r.Fatalf("the user is asked about %q, %v, want %q", files, err, want)
			}
		}
		main.Git("config", "include.path", "more")
		wantAsked()
		main.Write(".git/more", "[credential]\nhelper = theirs\n")
		wantAsked(".git/more")

		main.Git("config", "core.sshCommand", "theirs")
		r.editorIn(main).items()
		r.pass(2 * checkout.Debounce)
		main.Write(".git/HEAD", "git fails from here on")
		wantAsked(".git/config", ".git/more")
	})
}

func TestAProjectCanBeTrustedAfterANo(t *testing.T) {
	repositoryStory(t, func(r *rig, main repository.Repository) {
		main.Hook("post-checkout", "true")
		for _, trusted := range []bool{false, true} {
			r.must(r.SetTrust(r.Context(), main.Dir, trusted))
			files, err := r.Withheld(r.Context(), puppetAgent, main.Dir)
			if r.must(err); slices.Equal(files, []string{".git/hooks/post-checkout"}) == trusted {
				r.Fatalf("trusted: %v, and %q are withheld", trusted, files)
			}
		}
	})
}
