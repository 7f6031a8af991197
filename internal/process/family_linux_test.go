package process

import "testing"

// stubborn prints its pid and ignores SIGTERM.
const stubborn = `sh -c 'trap "" TERM; echo $$; exec sleep 600'`

func TestDescendantsGoWithTheChild(t *testing.T) {
	for name, script := range map[string]string{
		"own session, no mark": `env -i setsid ` + stubborn + ` & wait`,
		"orphan, no mark":      `(env -i ` + stubborn + ` &); exec cat`,
		"orphan, own session":  `(setsid ` + stubborn + ` &); exec cat`,
		"child already exited": `setsid ` + stubborn + ` & read line`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			c, sibling := mustStart(t, shell(script)), mustStart(t, Command{Path: "/bin/cat"})
			descendant := announced(t, c.Stdout())
			if name == "child already exited" {
				c.stdin.Close()
				<-c.Exited()
			}
			if !c.End(t.Context()) || !descendant.Gone(t.Context()) {
				t.Error("something survived")
			}
			if sibling.Identity().Gone(t.Context()) {
				t.Error("another child was ended")
			}
		})
	}
}
