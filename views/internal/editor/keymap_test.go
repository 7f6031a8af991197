package editor

import "testing"

func TestKeysDoWhatEachSystemExpects(t *testing.T) {
	for _, c := range []struct{ system, before, keys, after string }{
		{"linux", "a" + family + "e\u0301|", "Left Left", "a|" + family + "e\u0301"},
		{"linux", "a|\r\nb", "Right", "a\r\n|b"},
		{"linux", "a🇯🇵🇫🇷|", "BackSpace", "a🇯🇵|"},
		{"linux", "a|\r\nb", "Delete", "a|b"},
		{"linux", "|", "Left Right Up Down Home End BackSpace Delete ctrl+Left ctrl+Right ctrl+Delete Prior Next", "|"},
		{"linux", "|שלום", "Left", "ש|לום"},
		{"linux", "ab|cd", "shift+Right shift+Right Left", "ab|cd"},
		{"linux", "ab|cd", "shift+Left shift+Left Right", "ab|cd"},
		{"linux", "ab|cd", "shift+End BackSpace", "ab|"},
		{"linux", "ab|cd", "shift+Return", "ab\n|cd"},
		{"linux", "|one  two.three", "ctrl+Right ctrl+Right", "one  two|.three"},
		{"linux", "one  two |", "ctrl+Left ctrl+shift+Left", "|one  ^two "},
		{"linux", "one|  \r\ntwo", "ctrl+Right", "one  |\r\ntwo"},
		{"linux", "one\n  |two", "ctrl+BackSpace", "one\n|two"},
		{"linux", "one| two three", "ctrl+Delete", "one| three"},
		{"linux", "one\nt|wo\r\nx", "End shift+Home", "one\n|two^\r\nx"},
		{"linux", "one\nt|wo\nx", "ctrl+End ctrl+shift+Home", "|one\ntwo\nx^"},
		{"linux", "one\nt|wo\nx", "ctrl+Up ctrl+Up ctrl+Down ctrl+Down", "one\ntwo|\nx"},
		{"linux", "abcd|e\nf\nghijkl", "Down Down", "abcde\nf\nghij|kl"},
		{"linux", "ab|c\nde", "Up", "|abc\nde"},
		{"linux", "abc\nd|e", "shift+Down", "abc\nd^e|"},
		{"linux", "|0\n1\n2\n3\n4\n5\n6\n7", "Next Next Prior", "0\n1\n2\n|3\n4\n5\n6\n7"},
		{"linux", "|the first row wraps here", "End End", "the first row wraps |here"},
		{"linux", "|the first row wraps here", "End Home", "|the first row wraps here"},
		{"linux", "the first row wraps he|re", "Home Up", "|the first row wraps here"},
		{"windows", "|one  two", "ctrl+Right", "one  |two"},
		{"windows", "|one two", "ctrl+Delete", "|two"},
		{"darwin", "|one two", "alt+Right alt+shift+Right", "one^ two|"},
		{"darwin", "one\ntw|o", "cmd+Left cmd+shift+Up", "|one\n^two"},
		{"darwin", "one\ntwo three|", "alt+BackSpace", "one\ntwo |"},
		{"darwin", "one\ntwo three|", "cmd+BackSpace", "one\n|"},
		{"darwin", "one\ntw|o\nx", "ctrl+A ctrl+K ctrl+K ctrl+E", "one\nx|"},
		{"darwin", "one two|", "ctrl+Left", "one two|"},
	} {
		t.Run(c.system+" "+c.keys, func(t *testing.T) {
			d := newDesk(t)
			d.keymap = keymapFor(c.system)
			d.start(c.before)
			d.press(c.keys)
			d.want(c.after)
		})
	}
}
