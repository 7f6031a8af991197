package main

import (
	"image"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"testing"

	"orca/internal/testrig/desktop"
	"orca/internal/testrig/mockmodel"
)

func TestPastedTextAndPictureReachTheModelAsTheyWere(t *testing.T) {
	u := newUser(t)
	u.model.Script(mockmodel.Reply{mockmodel.Say("A path.")}, mockmodel.Reply{mockmodel.Say("A picture.")})
	u.Launch(u.folder)
	u.awaitComposer()

	const odd = "/tmp/x -y\r\n\t🙂 end"
	u.SetClipboard(odd)
	u.Press("ctrl+v", "Return")
	u.Await("the text to reach the model", func() bool { return len(u.model.Requests()) > 0 && u.model.Last().Mentions(odd) })
	u.sees("A path.", "Worked for")

	// Noise doesn't compress, so X11 hands this one over in pieces.
	noise, path := image.NewNRGBA(image.Rect(0, 0, 700, 700)), filepath.Join(u.folder, "noise.png")
	_, err := rand.NewChaCha8([32]byte{}).Read(noise.Pix)
	u.must(err)
	u.must(desktop.Save(noise, path))
	u.CopyFile("image/png", path)
	u.Press("ctrl+v", "Return")
	u.Await("the picture to reach the model", func() bool {
		return slices.ContainsFunc(u.model.Requests(), func(r mockmodel.Request) bool { return len(r.Images) == 1 })
	})
	u.Quit()
}
