package editor

import (
	"strings"
	"testing"

	"fyne.io/fyne/v2"
)

// Each script is keys as GLFW reports them, and "=text" where characters arrive.
func TestKeysMeantForAnInputMethodNeitherSendNorDelete(t *testing.T) {
	for _, c := range []struct {
		name, script, after string
		sends               int
	}{
		{"plain typing", "A =a BackSpace B =b Return", "xb|", 1},
		{"Enter confirms, then sends", "K A Space Return =蚊 Return", "x蚊|", 1},
		{"editing a composition", "K A N Left BackSpace ctrl+BackSpace Delete Return =か", "xか|", 0},
		{"Shift+Enter in a composition", "K A shift+Return =か", "xか|", 0},
		{"a digit picks a candidate", "N I 2 =你 Return", "x你|", 1},
		{"a letter commits and starts again", "K A Space N =蚊が Return =ん", "x蚊がん|", 0},
		{"Korean commits a syllable behind", "G K S R =한 Return =ㄱ", "x한ㄱ|", 0},
		{"Korean ended by a space", "G K S Space =한 Return", "x한|", 1},
		{"a dead key", "[ E =ê Return", "xê|", 1},
		{"erasing it all lets go", "N I BackSpace BackSpace BackSpace", "|", 0},
		{"Escape lets go", "N I Escape Return", "x|", 1},
		{"Escape leaves the candidates first", "K A Space Escape Return =か", "xか|", 0},
		{"a wrong guess costs one Enter", "A Return Return", "x|", 1},
		{"Ctrl+Enter always sends", "K A ctrl+Return", "x|", 1},
	} {
		t.Run(c.name, func(t *testing.T) {
			d, sends := newDesk(t), 0
			d.OnKey = func(key fyne.KeyName, _ fyne.KeyModifier) bool {
				if key == fyne.KeyEscape {
					t.Error("Escape got through")
				}
				if key == fyne.KeyReturn {
					sends++
				}
				return key == fyne.KeyReturn
			}
			d.start("x|")
			for event := range strings.FieldsSeq(c.script) {
				if committed, ok := strings.CutPrefix(event, "="); ok {
					d.write(committed)
				} else {
					d.press(event)
				}
			}
			d.want(c.after)
			if sends != c.sends {
				t.Errorf("sent %d times, want %d", sends, c.sends)
			}
		})
	}
}

func TestAClickEndsTheGuard(t *testing.T) {
	d := newDesk(t)
	d.start("ab|")
	d.press("K A")
	d.click(9, 0)
	d.press("BackSpace")
	d.want("a|")
}
