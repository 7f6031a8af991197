package host

import (
	"os"
	"path/filepath"
	"slices"
	"testing"
)

func TestProjectFilesRunOnlyOnceTrusted(t *testing.T) {
	story(t, func(r *rig) {
		root := r.folder
		r.folder = filepath.Join(root, "service")
		r.must(os.Mkdir(r.folder, 0o700))
		r.must(os.Mkdir(filepath.Join(root, ".git"), 0o700))
		want := func(trusted bool, asked ...string) {
			r.Helper()
			files, err := r.Untrusted(r.Context(), puppetAgent, r.folder)
			r.must(err)
			if got := r.workingChat().agent().launch.Trusted; got != trusted || !slices.Equal(files, asked) {
				r.Errorf("trusted %t, asking about %q; want %t and %q", got, files, trusted, asked)
			}
		}

		want(true)
		r.puppets.projectFiles = []string{".mcp.json"}
		want(false, ".mcp.json")
		r.must(r.SetTrust(r.Context(), root, false))
		want(false)
		r.must(r.SetTrust(r.Context(), root, true))
		r.restart()
		want(true)
		resolved, err := filepath.EvalSymlinks(root) // as macOS's temporary folder is behind a link
		r.must(err)
		if project := r.newChat().summary().Project; project != resolved {
			r.Errorf("the project is %q", project)
		}
	})
}
