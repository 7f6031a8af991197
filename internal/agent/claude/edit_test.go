package claude

import (
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/testrig/heard"
	model "orca/internal/testrig/mockmodel"
)

func TestEditIsShownAsItWillBeMade(t *testing.T) {
	p := newProject(t)
	before := strings.Repeat("line\n", 10) + "\told\n"
	file := write(t, p.Dir, "a.go", before)
	p.Model.Script(
		model.Reply{model.Read(file)},
		model.Reply{model.Edit(file, "old", "new")},
		model.Reply{model.Write(file, "replaced\n")},
		model.Reply{model.Write(p.Path("b.txt"), "unasked\n")},
	)
	c := p.start()
	c.say("go")
	made := func() []chat.Change {
		return heard.Await(c, func(e agent.ToolCall) bool { return e.State == chat.Done }).Tool.Changes
	}

	asked := heard.Await[agent.Asked](c)
	change := []chat.Change{{Path: file, Patch: "@@ -8,4 +8,4 @@\n line\n line\n line\n-\told\n+\tnew\n", Added: 1, Removed: 1}}
	want(t, *asked.Tool, chat.Tool{Action: chat.Edit, Name: "Edit", Subject: file, Changes: change})
	want(t, heard.Effects(asked), []chat.Effect{chat.Allow, chat.AllowEdits, chat.Deny})
	want(t, p.read("a.go"), before)
	c.pick(asked, chat.Allow, "")
	want(t, made(), change)

	asked = heard.Await[agent.Asked](c)
	want(t, asked.Tool.Changes[0].Removed, 11)
	c.pick(asked, chat.AllowEdits, "")
	want(t, made(), asked.Tool.Changes)

	want(t, made()[0].Added, 1)
	c.WantEnd(chat.Completed)
	want(t, p.read("a.go")+p.read("b.txt"), "replaced\nunasked\n")
}

func TestEditThatCannotBePlacedStaysAnExcerpt(t *testing.T) {
	dir := t.TempDir()
	write(t, dir, "crlf", "a\r\nb\r\na\r\n")
	for arguments, patch := range map[string]string{
		`{"file_path":"crlf","old_string":"a\nb","new_string":"a\nc"}`:              "@@ -1,3 +1,3 @@\n a\n-b\n+c\n a\n",
		`{"file_path":"crlf","old_string":"a","new_string":"c","replace_all":true}`: "@@ -1,3 +1,3 @@\n-a\n+c\n b\n-a\n+c\n",
		`{"file_path":"crlf","old_string":"a","new_string":"c"}`:                    "@@\n-a\n+c\n",
		`{"file_path":"none","old_string":"a","new_string":"c"}`:                    "@@\n-a\n+c\n",
		`{"file_path":".","old_string":"a","new_string":"c"}`:                       "@@\n-a\n+c\n",
	} {
		c := newCall("Edit", []byte(arguments))
		c.compareOnDisk(dir)
		want(t, c.tool.Changes[0].Patch, patch)
	}
}

func TestRewritingACRLFFileChangesOnlyTheLinesThatDiffer(t *testing.T) {
	c := newCall("Write", []byte(`{"file_path":"a","content":"a\r\nc\r\n"}`))
	c.succeeded("", outcome{OriginalFile: new("a\nb\n")})
	want(t, c.tool.Changes[0].Patch, "@@ -1,2 +1,2 @@\n a\n-b\n+c\n")
}
