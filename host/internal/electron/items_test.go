package electron

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"orca/chat"
	old "orca/internal/testrig/oldprofile"
)

func blocks(role, list string) string {
	return `{"kind":"message","role":"` + role + `","blocks":[` + list + `]}`
}

func note(reason chat.Reason, facts chat.Facts) chat.Item {
	return chat.Item{Kind: chat.KindNote, State: chat.Done, Cause: chat.Refuse(reason, facts)}
}

func unread(text string) chat.Item {
	return chat.Item{Kind: chat.KindUnreadable, State: chat.Errored, Text: text}
}

func tool(state chat.State, output string, call chat.Tool) chat.Item {
	return chat.Item{Kind: chat.KindTool, State: state, Text: output, Tool: &call}
}

var everyBody = []struct {
	stored string
	want   []chat.Item
}{
	{old.Message("reasoning", "hm"), []chat.Item{{Kind: chat.KindReasoning, State: chat.Done, Text: "hm"}}},
	{
		blocks("user", `{"type":"text","text":"a"},{"type":"image-ref","url":"https://example.com/a.png"},{"type":"text","text":"b"},{"type":"audio"}`),
		[]chat.Item{
			{Kind: chat.KindMessage, State: chat.Accepted, Text: "a\n\nb"},
			note(chat.ElectronPictureGone, chat.Facts{Path: "https://example.com/a.png"}), unread(`{"type":"audio"}`),
		},
	},
	{
		blocks("assistant", `{"type":"tool-call","name":"Read","input":{"file_path":"/a"}},{"type":"tool-call","name":"Bash","input":{"command":"ls"}},
			{"type":"tool-result","output":"text"},{"type":"tool-result","output":"no","isError":true},{"type":"tool-result","output":"stray"},
			{"type":"tool-call","name":"odd","input":7},{"type":"text","text":"done"},{"type":"image-ref","path":"/b.png"}`),
		[]chat.Item{
			tool(chat.Done, "text", chat.Tool{Action: chat.Read, Name: "Read", Subject: "/a"}),
			tool(chat.Errored, "no", chat.Tool{Action: chat.Run, Name: "Bash", Subject: "ls"}),
			tool(chat.Done, "stray", chat.Tool{Action: chat.Other}),
			tool(chat.Cancelled, "", chat.Tool{Action: chat.Other, Name: "odd", Input: "7"}),
			{Kind: chat.KindReply, State: chat.Done, Text: "done"},
			tool(chat.Done, "", chat.Tool{Action: chat.Read, Subject: "/b.png"}),
		},
	},
	{
		blocks("system", `{"type":"subagent-group","agents":[{"label":"Explore","state":"completed"},{"label":"Review","state":"working"}]},
			{"type":"background-task","label":"serve","state":"failed","error":"port in use"},{"type":"background-task"}`),
		[]chat.Item{
			{Kind: chat.KindSubagent, State: chat.Done, Title: "Explore"}, {Kind: chat.KindSubagent, State: chat.Cancelled, Title: "Review"},
			{Kind: chat.KindTask, State: chat.Errored, Title: "serve", Text: "port in use"},
			{Kind: chat.KindTask, State: chat.Cancelled, Text: "{\n  \"type\": \"background-task\"\n}"},
		},
	},
	{
		`{"kind":"tool-call","name":"shell","input":{"command":"make"},"state":"failed","output":{"head":"one\n","byteLength":9000,"truncated":true}}`,
		[]chat.Item{tool(chat.Errored, "one\n⋯", chat.Tool{Action: chat.Run, Name: "shell", Subject: "make"}), note(chat.ElectronKeptStart, chat.Facts{Limit: 9000})},
	},
	{
		`{"kind":"tool-call","name":"Write","input":{"head":"{\"file","byteLength":70000,"truncated":true},"state":"running"}`,
		[]chat.Item{tool(chat.Cancelled, "", chat.Tool{Action: chat.Other, Name: "Write", Input: "{\"file\n⋯"}), note(chat.ElectronKeptStart, chat.Facts{Limit: 70000})},
	},
	{
		`{"kind":"tool-call","name":"TodoWrite","input":{"todos":[{"content":"test","status":"completed"}]},"state":"completed"}`,
		[]chat.Item{{Kind: chat.KindChecklist, State: chat.Done, Steps: []chat.Step{{Text: "test", State: chat.Done}}}},
	},
	{
		`{"kind":"diff","path":"a.go","patch":{"head":"--- a\n+++ b\n@@ -1 +1 @@\n-x\n+y\n"}}`,
		[]chat.Item{tool(chat.Done, "", chat.Tool{Action: chat.Edit, Subject: "a.go", Changes: []chat.Change{{Path: "a.go", Patch: "@@ -1 +1 @@\n-x\n+y\n", Added: 1, Removed: 1}}})},
	},
	{
		`{"kind":"approval","title":"Run?","detail":"a ` + "```" + `","options":[{"id":"deny","label":"No"}],"resolution":{"state":"resolved","selectedOptionId":"deny"}}`,
		[]chat.Item{{
			Kind: chat.KindApproval, State: chat.Answered, Text: "````\na ```\n````", Tool: &chat.Tool{Action: chat.Other, Subject: "Run?"},
			Card: &chat.Card{Choices: []chat.Choice{{ID: "deny", Label: "No", Effect: chat.Deny}}, Answer: &chat.Answer{Choice: "deny"}},
		}},
	},
	{
		`{"kind":"approval","title":"Run?","detail":null,"resolution":{"state":"pending","selectedOptionId":null}}`,
		[]chat.Item{{Kind: chat.KindApproval, State: chat.Cancelled, Tool: &chat.Tool{Action: chat.Other, Subject: "Run?"}, Card: &chat.Card{}}},
	},
	{
		`{"kind":"question","question":"Which?","options":[{"id":"1","label":"Red"}],"resolution":{"state":"resolved","selectedOptionId":"1"}}`,
		[]chat.Item{{Kind: chat.KindQuestion, State: chat.Answered, Card: &chat.Card{
			Questions: []chat.Question{{Text: "Which?", Options: []chat.Option{{Label: "Red"}}}}, Answer: &chat.Answer{Replies: [][]string{{"Red"}}},
		}}},
	},
	{`{"kind":"status","text":"Compacted"}`, []chat.Item{{Kind: chat.KindNote, State: chat.Done, Text: "Compacted"}}},
	{`{"kind":"status","text":"Offline","tone":"error"}`, []chat.Item{note(chat.ElectronWarned, chat.Facts{Detail: "Offline"})}},
	{`{"kind":"hologram","of":1}`, []chat.Item{unread(`{"kind":"hologram","of":1}`)}},
	{`{"kind":"message","role":"user","blocks":3}`, []chat.Item{unread(`{"kind":"message","role":"user","blocks":3}`)}},
}

func TestEveryBodyAndBlockHasItsNativeForm(t *testing.T) {
	for _, body := range everyBody {
		if diff := cmp.Diff(body.want, folded(t, old.Item("a", 1, body.stored)).items, cmpopts.IgnoreTypes(time.Time{})); diff != "" {
			t.Errorf("%s\n%s", body.stored, diff)
		}
	}
}

func TestResultFindsItsCallInAnEarlierMessage(t *testing.T) {
	call := func(id string) string { return `{"type":"tool-call","name":"Bash","callId":"` + id + `","input":{}}` }
	wantLines(t, folded(t, old.Item("a", 1, blocks("assistant", call("1")+","+call("2"))),
		old.Item("b", 1, blocks("tool", `{"type":"tool-result","callId":"2","output":"second"}`)), old.Item("c", 1, old.Message("tool", "first"))),
		"tool completed: first", "tool completed: second")
}

func TestTurnKeepsItsTimes(t *testing.T) {
	items := folded(t, old.Item("a", 1, `{"kind":"turn","state":"completed","startedAt":5000,"completedAt":46000}`),
		old.Item("b", 1, `{"kind":"turn","state":"running"}`), old.Item("b", 2, `{"kind":"turn","state":"completed","completedAt":1e99}`)).items
	if first, second := items[0].Ended.Sub(items[0].Began), items[1].Ended.Sub(items[1].Began); first != 41*time.Second || second != time.Second {
		t.Errorf("the turns took %s and %s", first, second)
	}
}

func TestPicturesComeAlongAndOtherFilesDoNot(t *testing.T) {
	var file bytes.Buffer
	must(t, png.Encode(&file, image.NewGray(image.Rect(0, 0, 3, 2))))
	dir := t.TempDir()
	must(t, os.WriteFile(filepath.Join(dir, "a.png"), file.Bytes(), 0o600))
	must(t, os.WriteFile(filepath.Join(dir, "notes.txt"), []byte("private"), 0o600))
	got := folded(t, old.Item("a", 1, blocks("user", fmt.Sprintf(
		`{"type":"image-ref","path":%q},{"type":"image-ref","url":"data:image/png;base64,%s"},{"type":"image-ref","path":%q},{"type":"image-ref","path":%q}`,
		filepath.Join(dir, "a.png"), base64.StdEncoding.EncodeToString(file.Bytes()), filepath.Join(dir, "notes.txt"), dir))))
	wantLines(t, got, "message accepted", "note completed (electronPictureGone)", "note completed (electronPictureGone)")
	if images := got.items[0].Images; len(images) != 2 || images[0].Name != "a.png" || images[1].Width != 3 {
		t.Errorf("got %+v", images)
	}
}
