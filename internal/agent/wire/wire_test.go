package wire

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/iotest"

	"pgregory.net/rapid"

	"orca/chat"
)

func collect(r io.Reader) (lines []string, err error) {
	err = ReadLines(r, func(line []byte) { lines = append(lines, string(line)) })
	return lines, err
}

func TestLinesComeBackAsWritten(t *testing.T) {
	lengths := rapid.SampledFrom([]int{1, 80, bufferSize - 1, bufferSize, bufferSize + 1, 3 * bufferSize})
	rapid.Check(t, func(t *rapid.T) {
		var want []string
		var input strings.Builder
		for i, length := range rapid.SliceOfN(lengths, 0, 5).Draw(t, "lengths") {
			want = append(want, strings.Repeat(string(rune('a'+i)), length))
			input.WriteString(want[i] + rapid.SampledFrom([]string{"\n", "\r\n", "\n \n"}).Draw(t, "end"))
		}
		text := input.String()
		if rapid.Bool().Draw(t, "unended") {
			text = strings.TrimSpace(text)
		}
		if got, err := collect(iotest.HalfReader(strings.NewReader(text))); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %d lines and %v, want %d", len(got), err, len(want))
		}
	})
}

type endless struct{}

func (endless) Read(p []byte) (int, error) {
	clear(p)
	return len(p), nil
}

func TestEndlessLineIsRefused(t *testing.T) {
	lines, err := collect(io.MultiReader(strings.NewReader("first\n"), endless{}))
	refusal := chat.RefusalOf(err)
	if !slices.Equal(lines, []string{"first"}) || refusal == nil || refusal.Reason != chat.FrameTooLarge || refusal.Facts.Limit != MaxFrame {
		t.Errorf("got %d lines and %v", len(lines), err)
	}
}

func TestReadErrorIsReturned(t *testing.T) {
	if _, err := collect(iotest.ErrReader(io.ErrClosedPipe)); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestConcurrentSendsStayWholeLines(t *testing.T) {
	var output bytes.Buffer
	var senders sync.WaitGroup
	writer, want := NewWriter(&output), strings.Repeat("a\nb\x00", 1000)
	for range 20 {
		senders.Go(func() {
			if err := writer.Send(want); err != nil {
				t.Error(err)
			}
		})
	}
	senders.Wait()
	lines, _ := collect(&output)
	for _, line := range lines {
		var got string
		if err := json.Unmarshal([]byte(line), &got); err != nil || got != want {
			t.Fatalf("a line is damaged: %v", err)
		}
	}
	if len(lines) != 20 {
		t.Errorf("got %d lines", len(lines))
	}
}
