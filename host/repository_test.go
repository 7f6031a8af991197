package host

import (
	"testing"
	"testing/synctest"
	"time"

	"orca/internal/testrig/repository"
)

// gitStory is a story beside a repository with those files. It
// sets the story's clock to the present, since git dates commits by the real one.
func gitStory(t *testing.T, files []string, tell func(*rig, repository.Repository)) {
	t.Helper()
	if testing.Short() {
		t.Skip("runs git many times")
	}
	main, soon := repository.New(t, files...), time.Now().Add(time.Hour)
	synctest.Test(t, func(t *testing.T) {
		time.Sleep(time.Until(soon))
		withRig(t, t.TempDir(), func(r *rig) { tell(r, main) })
	})
}

// repositoryStory begins with the files "a" and "b".
func repositoryStory(t *testing.T, tell func(*rig, repository.Repository)) {
	t.Helper()
	gitStory(t, []string{"a", "a\n", "b", "b\n"}, tell)
}

// checkpointStory begins with a new chat, the file "a", and logs ignored.
func checkpointStory(t *testing.T, tell func(editor)) {
	t.Helper()
	gitStory(t, []string{"a", "0\n", ".gitignore", "*.log\n"}, func(r *rig, tree repository.Repository) {
		r.folder = tree.Dir
		tell(editor{talk: r.newChat(), tree: tree})
	})
}

// editor is a chat whose agent edits a real working tree.
type editor struct {
	talk
	tree   repository.Repository
	puppet *puppet // its agent, if it began at work
}

func (r *rig) editorIn(tree repository.Repository) editor {
	r.Helper()
	r.folder = tree.Dir
	c := r.workingChat()
	return editor{c, tree, c.agent()}
}
