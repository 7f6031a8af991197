package takeout

import (
	"context"
	"encoding/json"
	"flag"
	"html"
	"io"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/extension"
	rendering "github.com/yuin/goldmark/renderer/html"
	"pgregory.net/rapid"

	"orca/chat"
	"orca/i18n"
	"orca/internal/chatfile"
)

var rewrite = flag.Bool("rewrite", false, "rewrite testdata/chat.md")

// history is a host with one chat. A failure, if set, ends its export.
type history struct {
	items   []chat.Item
	failure error
}

func (history) Agents(context.Context) ([]chat.Agent, error) {
	return []chat.Agent{{Name: "claude", Title: "Claude Code"}}, nil
}

func (h history) Export(_ context.Context, _ chat.ID, _ bool, to io.Writer) error {
	record, _ := json.Marshal(chat.Record{
		Name: "Fix *all* tests", Agent: "claude", Dir: "/src/app", Project: "/src/app", Created: time.Date(2026, 3, 4, 12, 0, 0, 0, time.Local),
	})
	file := chatfile.NewWriter(to, chatfile.Head{Record: record, Draft: chat.Content{Text: "private"}})
	for _, item := range h.items {
		stored, _ := json.Marshal(item)
		_ = file.Item(stored)
	}
	if h.failure != nil {
		return h.failure
	}
	return file.Close()
}

var english = i18n.New("en")

func markdownOf(t rapid.TB, words *i18n.Words, items ...chat.Item) string {
	var out strings.Builder
	if err := Markdown(context.Background(), history{items: items}, "", words, &out); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestEveryKindOfItemInMarkdown(t *testing.T) {
	began, done := time.Unix(100, 0), chat.Done
	run := &chat.Tool{Action: chat.Run, Name: "Bash", Subject: "go test ./... <in", ExitCode: new(1)}
	change := chat.Change{Path: "/src/app/a.go", Patch: "@@ -1 +1 @@\n-old\n+new\n", Added: 1, Removed: 1}
	allowed := &chat.Card{Choices: []chat.Choice{{ID: "y", Effect: chat.AllowAlways, Scope: "go test *"}}, Answer: &chat.Answer{Choice: "y"}}
	items := []chat.Item{
		{Kind: chat.KindMessage, State: chat.Accepted, Text: "Fix <b>@a_test.go</b>\n1. soon", Images: []chat.Image{{Name: "red.png", Width: 3, Height: 2}}},
		{Kind: chat.KindReasoning, State: done, Text: "Run them *first*."},
		{Kind: chat.KindChecklist, State: done, Steps: []chat.Step{{Text: "Run", State: done}, {Text: "Fix"}}},
		{Kind: chat.KindApproval, State: chat.Answered, Tool: &chat.Tool{Action: chat.Run, Subject: "go vet\ngo test"}, Card: allowed},
		{Kind: chat.KindTool, State: chat.Errored, Tool: run, Text: "\x1b[31mFAIL\x1b[0m\n``\x1b[0m`\n</details>"},
		{Kind: chat.KindTool, State: done, Tool: &chat.Tool{Action: chat.Edit, Subject: change.Path, Changes: []chat.Change{change}}},
		{Kind: chat.KindSubagent, State: done, Title: "Explore", Text: "Nothing else"},
		{Kind: chat.KindQuestion, State: chat.Answered, Card: &chat.Card{
			Questions: []chat.Question{{Text: "Colour?", Options: []chat.Option{{Label: "Red", Description: "warm"}, {Label: "Blue"}}}},
			Answer:    &chat.Answer{Replies: [][]string{{"Red", "or green"}}},
		}},
		{Kind: chat.KindPlan, State: chat.Cancelled, Text: "1. Ship"},
		{Kind: chat.KindReply, State: done, Text: "It was **one** line:\n\n```go\nnew"},
		{Kind: chat.KindTurn, State: done, Began: began, Ended: began.Add(41 * time.Second), Turn: &chat.Turn{Verdict: chat.Stopped, Files: []chat.Change{change}}},
		{Kind: chat.KindMessage, State: chat.NotSent, Text: "if a {\n\tb\n}", Cause: chat.Refuse(chat.OrcaRestarted, chat.Facts{})},
		{Kind: chat.KindMail, State: chat.Accepted, Text: "All green", Mail: &chat.Envelope{From: "b", Name: "Tests"}},
		{Kind: chat.KindTurn, State: chat.Running},
		{Kind: chat.KindNote, State: done, Cause: chat.Refuse(chat.Compacted, chat.Facts{})},
		{Kind: "hologram", State: done, Text: "seen"},
		{Kind: chat.KindUnreadable},
	}
	got := markdownOf(t, english, items...)
	if *rewrite {
		_ = os.WriteFile("testdata/chat.md", []byte(got), 0o600)
	}
	want, _ := os.ReadFile("testdata/chat.md")
	if diff := cmp.Diff(string(want), got); diff != "" {
		t.Error(diff)
	}
	if japanese := markdownOf(t, i18n.New("ja"), items...); !strings.Contains(japanese, "## あなた") {
		t.Errorf("in Japanese: %s", japanese)
	}
}

var (
	markup = rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom([]string{
			"\n", "\n\n", " ", "    ", "a", "語", "```", "````", "~~~", "`", "#", "> ", "- ", "+", "1.", "2)", "===", "---", "*", "_", "\\", "|", "|-|",
			"<!--", "<pre>", "<?", "<b>", "&amp;", "[a](b)", "![a](b)", "[a]: b", "@a_b", "~",
		}), 1, 12).Draw(t, "pieces"), "")
	})
	tag = regexp.MustCompile(`</?(p|br|blockquote|pre|code)( class="language-text")?>`)
)

func rendered(markdown string) string {
	var out strings.Builder
	_ = goldmark.New(goldmark.WithExtensions(extension.Table, extension.Strikethrough), goldmark.WithRendererOptions(rendering.WithUnsafe())).Convert([]byte(markdown), &out)
	return out.String()
}

func TestTypedTextRendersAsItWasTyped(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		typed := markup.Draw(t, "typed")
		shown := tag.ReplaceAllString(rendered(quoted(typed)), "")
		if strings.Contains(shown, "<") || !cmp.Equal(strings.Fields(html.UnescapeString(shown)), strings.Fields(typed)) {
			t.Fatalf("%q shows as %q", quoted(typed), shown)
		}
	})
}

func TestNoTextSwallowsWhatFollowsOrLeavesItsFence(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text, reply := markup.Draw(t, "text"), markup.Draw(t, "reply")
		call := chat.Item{Kind: chat.KindTool, Text: "x" + text, Tool: &chat.Tool{Name: text, Subject: text, Input: text, Changes: []chat.Change{{Path: text, Patch: text}}}}
		document := markdownOf(t, english, chat.Item{Kind: chat.KindReply, Text: reply}, call, chat.Item{Kind: chat.KindMessage, Text: "end"})
		page := rendered(document)
		if !strings.Contains(document, strings.Trim(reply, "\n")) || !strings.HasSuffix(page, "</code></pre>\n</details>\n<h2>You</h2>\n<blockquote>\n<p>end</p>\n</blockquote>\n") {
			t.Fatalf("%s\nrenders as\n%s", document, page)
		}
	})
}

func TestMarkdownEndsWithTheHostsRefusalOrTheWritersError(t *testing.T) {
	long := []chat.Item{{Kind: chat.KindReply, Text: strings.Repeat("word ", 15<<10)}}
	long = append(long, long[0], long[0])
	wantRefusal(t, Markdown(t.Context(), history{long, chat.Refuse(chat.HostLost, chat.Facts{})}, "", english, io.Discard), chat.HostLost)
	reader, writer := io.Pipe()
	reader.CloseWithError(chat.Refuse(chat.DiskFull, chat.Facts{}))
	wantRefusal(t, Markdown(t.Context(), history{items: long}, "", english, writer), chat.DiskFull)
}

func BenchmarkMarkdown(b *testing.B) {
	text := strings.Repeat("Some words, with *marks* and `code` among them.\n", 24)
	var chatty history
	for range 1000 {
		chatty.items = append(chatty.items, chat.Item{Kind: chat.KindMessage, Text: text},
			chat.Item{Kind: chat.KindReply, Text: "```go\nx\n```\n" + text}, chat.Item{Kind: chat.KindTool, Text: text})
	}
	b.SetBytes(int64(len(chatty.items) * len(text)))
	for b.Loop() {
		if err := Markdown(b.Context(), chatty, "", english, io.Discard); err != nil {
			b.Fatal(err)
		}
	}
}
