package chatfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"golang.org/x/text/encoding/unicode"

	"orca/chat"
)

var texts = []string{`a "quoted" ]} \`, "日本語 🐋\r\n", "\u009b"}

func sample(t testing.TB) string {
	var file strings.Builder
	w := NewWriter(&file, Head{Record: json.RawMessage(`{"name":"n"}`), Draft: chat.Content{Text: "draft"}})
	for _, text := range texts {
		item, _ := json.Marshal(chat.Item{Kind: chat.KindTool, Text: text, Tool: &chat.Tool{Changes: []chat.Change{{Path: "p"}}}})
		_ = w.Item(item)
	}
	if err := w.Close(); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

func collect(got *[]string) Visitor {
	return Visitor{
		Item: func(item chat.Item, _ json.RawMessage) error {
			*got = append(*got, item.Text)
			return nil
		},
		Lost: func(line int, _ bool) error {
			*got = append(*got, fmt.Sprint("lost ", line))
			return nil
		},
	}
}

func TestFileReadsTheSameHoweverItWasSaved(t *testing.T) {
	file := sample(t)
	var tree map[string]any
	if err := json.Unmarshal([]byte(file), &tree); err != nil || strings.Contains(file, "\u009b") {
		t.Fatalf("%v: %q", err, file)
	}
	sorted, _ := json.MarshalIndent(tree, "", "  ")
	flush, _ := json.MarshalIndent(tree, "", "")
	compact, _ := json.Marshal(tree)
	crlf := strings.ReplaceAll(file, "\n", "\r\n")
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(crlf)
	for _, saved := range []string{file, "\ufeff" + file, crlf, wide, string(sorted), string(flush), string(compact)} {
		var got []string
		if head, err := Read(iotest.OneByteReader(strings.NewReader(saved)), collect(&got)); err != nil || !slices.Equal(got, texts) || head.Draft.Text != "draft" {
			t.Errorf("%q gave %q and %v", saved, got, err)
		}
	}
}

func TestFileCutAnywhereKeepsWhatIsWhole(t *testing.T) {
	file := strings.TrimSpace(sample(t))
	for length := len(`{"format":"orca-chat"`); length < len(file); length++ {
		var got []string
		start := file[:length]
		_, err := Read(strings.NewReader(start), collect(&got))
		cut, is := errors.AsType[*Break](err)
		if !is || *cut != (Break{Line: strings.Count(start, "\n") + 1, Cut: true}) || !slices.Equal(got, texts[:strings.Count(start, "}]}}")]) {
			t.Fatalf("%q gave %q and %v", start, got, err)
		}
	}
}

func TestSpoiltItemCostsOnlyItself(t *testing.T) {
	const most = 200
	for _, spoilt := range []string{
		`{"kind":7},`, `{"text":"no kind"},`, `null,`, `[1],`, `"text",`, `garbage`, `{"kind":"reply","text":"cut`, `{"kind":"reply","text":"a"b"},`,
		`{"kind":"reply",`, `{"kind":"reply","text":"` + strings.Repeat("x", most) + `"},`,
	} {
		lines := strings.Split(sample(t), "\n")
		lines[6] = spoilt
		var got []string
		r := &reader{splitter: newSplitter(strings.NewReader(strings.Join(lines, "\n")), most), Visitor: collect(&got)}
		if _, err := r.read(); err != nil || !slices.Equal(got, []string{texts[0], "lost 7", texts[2]}) {
			t.Errorf("%s gave %q and %v", spoilt, got, err)
		}
	}
}

func TestOtherFilesAreToldApart(t *testing.T) {
	for file, want := range map[string]error{
		"": ErrForeign, "[]": ErrForeign, "# Markdown": ErrForeign, `{"format":"other"}`: ErrForeign, `{"type":"user"}` + "\n{}": ErrForeign,
		`{"format":"orca-chat","items":{"new":"shape"},"version":2}`: ErrNewer, `{"format":"orca-chat","items":null,"more":1}`: nil,
	} {
		if _, err := Read(strings.NewReader(file), Visitor{}); !errors.Is(err, want) {
			t.Errorf("%q gave %v, want %v", file, err, want)
		}
	}
}

// FuzzRead holds the splitter to encoding/json, for all that is JSON.
func FuzzRead(f *testing.F) {
	f.Add([]byte(sample(f)))
	f.Add([]byte(`[{"a":[{"b":"\\"}],"c":{}},-1e3 ,true]`))
	f.Fuzz(func(t *testing.T, data []byte) {
		_, _ = Read(bytes.NewReader(data), collect(new([]string)))
		if !json.Valid(data) {
			return
		}
		got, err := newSplitter(bytes.NewReader(append(slices.Clip(data), ",1"...)), MaxPart).value(true)
		if err != nil || !bytes.Equal(bytes.TrimSpace(got), bytes.TrimSpace(data)) {
			t.Errorf("%q was split as %q (%v)", data, got, err)
		}
	})
}
