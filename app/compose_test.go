package app

import (
	"bytes"
	"image"
	"image/png"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"fyne.io/fyne/v2"

	"orca/chat"
)

func smallPicture(t *testing.T) string {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 3, 2))); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func TestModelIsAskedForPickedAndKeptOverARestart(t *testing.T) {
	r := newRig(t)
	r.launch(r.project, filepath.Base(r.project))
	r.press("Default model")
	r.await("the models", func() bool {
		menu, open := r.canvas().Focused().(interface{ Items() []*fyne.MenuItem })
		return open && menu.Items()[0].Checked
	})
	r.do(func() {
		for _, key := range []fyne.KeyName{fyne.KeyUp, fyne.KeyReturn} {
			r.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: key})
		}
	})
	r.awaitText("Instant")
	r.enter("/help")
	r.awaitText("% of context")
	r.quit()
	r.launch("", "Demo · Instant")
}

func TestMentionFindsAFileOfTheChatsFolder(t *testing.T) {
	r := newRig(t)
	r.write(filepath.Join(r.project, "price list.md"), "")
	r.launch(r.project, filepath.Base(r.project))
	r.enter("See @prli")
	r.await("the mention", func() bool { return r.draft() == `See @"price list.md" ` })
}

func TestPickedImageStaysInTheDraftOverARestartAndIsSent(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("this system has a dialog of its own")
	}
	r := newRig(t)
	r.write(filepath.Join(r.project, "shot.png"), smallPicture(t))
	r.launch(r.project, filepath.Base(r.project))
	r.do(func() { r.chord(fyne.KeyModifierShift, fyne.KeyA) })
	r.await("the picker", func() bool { return strings.HasPrefix(r.draft(), r.project) })
	r.enter("sh")
	r.await("the chip", func() bool { return r.canvas().Overlays().Top() == nil && r.says("shot.png") })
	r.quit()

	r.launch("", "shot.png")
	r.enter("What is this?")
	r.awaitText("% of context")
	r.quit()
	if items, _ := r.stored(); len(items[0].Images) != 1 || items[0].Images[0].Width != 3 || items[0].State != chat.Accepted {
		t.Errorf("the message is %+v", items[0])
	}
}

func TestSendWithTheAgentsProgramMissingKeepsTheText(t *testing.T) {
	const odd = "-x /tmp/x\r\n\t🙂\x00 end"
	r := newRig(t)
	r.write(filepath.Join(r.profile, windowFile), `{"agent": "claude"}`)
	r.launch(r.project, filepath.Base(r.project))
	r.enter(odd)
	r.await("the send", func() bool { return r.draft() == "" })
	r.await("the text to be recalled", func() bool {
		if r.draft() == "" { // the history may come after the composer has emptied
			r.canvas().Focused().TypedKey(&fyne.KeyEvent{Name: fyne.KeyUp})
		}
		return r.draft() == odd
	})
	r.quit()
	if items, _ := r.stored(); items[0].Text != odd {
		t.Errorf("the history holds %q", messages(items))
	}
}
