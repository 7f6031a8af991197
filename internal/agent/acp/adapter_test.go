package acp

import (
	"context"
	"io"
	"testing"

	"orca/chat"
)

func TestProbeFindsAVersionAndNeverTrouble(t *testing.T) {
	for _, test := range []struct {
		output string
		err    error
		want   string
	}{{"my-agent v1.18.3\n", nil, "1.18.3"}, {"usage", nil, ""}, {"node 20.1.0: bad flag", io.EOF, ""}} {
		got := Adapter{}.Probe(t.Context(), func(context.Context, ...string) ([]byte, error) { return []byte(test.output), test.err })
		if got != (chat.Health{Version: test.want}) {
			t.Errorf("%q: got %+v", test.output, got)
		}
	}
}
