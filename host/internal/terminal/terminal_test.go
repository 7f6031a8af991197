package terminal

import (
	"bytes"
	"context"
	"encoding/base64"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"orca/chat"
	"orca/host/internal/picture"
	"orca/internal/agent"
	"orca/internal/agent/claude"
	"orca/journal"
)

const session, folder = "51b5e96f-253d-411e-bf40-555658f00879", "/src/my shop"

// kept is a session of Claude Code's, written row by row in the shapes that the real one has.
type kept struct {
	Conversation
	t       rapid.TB
	account string
	text    strings.Builder
	rows    int
	tip     string
}

func newKept(t rapid.TB, account string) *kept {
	k := &kept{t: t, account: account}
	archive := claude.Adapter{}.Archive(agent.Account{Getenv: func(name string) string { return map[string]string{"CLAUDE_CONFIG_DIR": account}[name] }})
	k.Conversation = Conversation{Archive: archive, Dir: folder, Session: session}
	return k
}

func (k *kept) must(err error) {
	if k.t.Helper(); err != nil {
		k.t.Fatal(err)
	}
}

func (k *kept) row(members string, args ...any) (id string) {
	k.rows++
	id, at := "row-"+strconv.Itoa(k.rows), time.Unix(1e9+int64(k.rows), 0).UTC().Format(time.RFC3339)
	fmt.Fprintf(&k.text, `{"parentUuid":%q,"uuid":%q,"cwd":%q,"timestamp":%q,%s}`+"\n", k.tip, id, folder, at, fmt.Sprintf(members, args...))
	k.tip = id
	return id
}

func (k *kept) say(text string) string { return k.row(`"type":"user","message":{"content":%q}`, text) }

func (k *kept) reply(text string) string {
	return k.row(`"type":"assistant","message":{"id":"m%d","stop_reason":"end_turn","content":[{"type":"text","text":%q}]}`, k.rows, text)
}

func (k *kept) call(id, name, input string) string {
	return k.row(`"type":"assistant","message":{"id":"calls","stop_reason":"tool_use","content":[{"type":"tool_use","id":%q,"name":%q,"input":%s}]}`, id, name, input)
}

func (k *kept) result(caller, id, text, outcome string) {
	k.tip = caller
	k.row(`"type":"user","toolUseResult":%s,"message":{"content":[{"type":"tool_result","tool_use_id":%q,"content":%q}]}`, outcome, id, text)
}

func (k *kept) write(path, text string) {
	path = filepath.Join(k.account, path)
	k.must(os.MkdirAll(filepath.Dir(path), 0o700))
	k.must(os.WriteFile(path, []byte(text), 0o600))
}

func (k *kept) save(text string) { k.write("projects/-src-my-shop/"+session+".jsonl", text) }

type outline []string

func (*outline) Image(name string, data []byte) (chat.Image, error) {
	return picture.Describe(name, data)
}

func (o *outline) Item(item chat.Item) error {
	words := []string{string(item.Kind), item.Title, item.Text, strings.Repeat("pictured", len(item.Images))}
	switch {
	case item.Steers:
		words = append(words, "steers")
	case item.Tool != nil:
		words = append(words, string(item.State), item.Tool.Subject, item.Tool.Subagent)
	case item.Card != nil:
		words = append(words, item.Card.Answer.Choice, strings.Join(slices.Concat(item.Card.Answer.Replies...), ","))
	case item.Turn != nil:
		words = append(words, string(item.Turn.Verdict))
		for _, file := range item.Turn.Files {
			words = append(words, fmt.Sprintf("%s+%d-%d", file.Path, file.Added, file.Removed))
		}
	}
	for _, step := range item.Steps {
		words = append(words, step.Text, string(step.State))
	}
	if item.Cause != nil {
		words = append(words, string(item.Cause.Reason))
	}
	*o = append(*o, strings.Join(strings.Fields(strings.Join(words, " ")), " "))
	return nil
}

func (k *kept) read() (got outline) {
	k.must(k.Read(context.Background(), chat.Item{}, &got))
	return got
}

func (k *kept) want(want ...string) {
	k.t.Helper()
	k.save(k.text.String())
	if diff := cmp.Diff(outline(want), k.read()); diff != "" {
		k.t.Errorf("-want +got:\n%s", diff)
	}
}

func TestRewoundBranchesAreLeftOut(t *testing.T) {
	k := newKept(t, t.TempDir())
	k.say("one")
	first := k.reply("1")
	k.say("regretted")
	k.reply("gone")
	k.tip = first
	k.say("two")
	k.reply("2")
	k.want("message one", "reply 1", "turn completed", "message two", "reply 2", "turn completed")
	fmt.Fprintf(&k.text, `{"type":"last-prompt","rewound":true,"leafUuid":%q}`+"\n", first)
	k.want("message one", "reply 1", "turn completed")
}

func TestParallelCallsKeepTheirOrderWhicheverEndsLast(t *testing.T) {
	k := newKept(t, t.TempDir())
	k.say("go")
	slow := k.call("a", "Bash", `{"command":"slow"}`)
	edit := k.call("b", "Edit", `{"file_path":"/f","old_string":"x","new_string":"y"}`)
	k.result(edit, "b", "for the model", `{"originalFile":"w\nx\n"}`)
	k.result(slow, "a", "out", `{"stdout":"out"}`) // so the way back passes neither the edit nor its result
	k.row(`"type":"attachment","attachment":{"type":"queued_command","prompt":"also this"}`)
	k.result(k.call("c", "TodoWrite", `{"todos":[{"content":"test","status":"in_progress"}]}`), "c", "", `{}`)
	k.reply("done")
	k.want("message go", "tool out completed slow", "tool completed /f", "message also this steers", "checklist test pending", "reply done", "turn completed /f+1-1")
}

func TestCommandsCompactionAndTheAgentsOwnWords(t *testing.T) {
	k := newKept(t, t.TempDir())
	k.say("<bash-input>ls</bash-input>")
	k.say("<bash-stdout>a b</bash-stdout><bash-stderr></bash-stderr>")
	k.row(`"type":"system","subtype":"local_command","content":"<command-name>/rename</command-name> <command-args>Shop</command-args>"`)
	k.row(`"type":"system","subtype":"local_command","content":"<local-command-stdout>\u001b[2mRenamed</local-command-stdout>"`)
	k.row(`"type":"user","isMeta":true,"message":{"content":"hidden"}`)
	k.say("run")
	k.call("a", "Bash", `{"command":"sleep 9"}`)
	before := k.say("[Request interrupted by user for tool use]")
	k.tip = ""
	k.row(`"type":"system","subtype":"compact_boundary","logicalParentUuid":%q`, before)
	k.row(`"type":"user","isCompactSummary":true,"message":{"content":"summary"}`)
	k.say("<command-name>/compact</command-name>")
	k.say("<local-command-stdout>Compacted</local-command-stdout>")
	k.say("again")
	k.row(`"type":"assistant","isApiErrorMessage":true,"error":"rate_limit","message":{"model":"<synthetic>","content":"Limit"}`)
	k.say("<command-name>/exit</command-name>")
	k.say("<local-command-stdout>Bye</local-command-stdout>")
	k.want("message !ls", "tool a b completed ls", "turn completed", "message /rename Shop", "reply Renamed", "turn completed",
		"message run", "tool cancelled sleep 9", "turn stopped", "note compacted", "turn completed", "message again", "turn failed rateLimited")
}

func TestPicturesCardsAndSubagents(t *testing.T) {
	var file bytes.Buffer
	k := newKept(t, t.TempDir())
	k.must(png.Encode(&file, image.NewGray(image.Rect(0, 0, 2, 2))))
	k.row(`"type":"user","message":{"content":[{"type":"text","text":"see"},{"type":"image","source":{"data":%q}},{"type":"image","source":{"data":"AA"}}]}`,
		base64.StdEncoding.EncodeToString(file.Bytes()))
	k.result(k.call("q", "AskUserQuestion", `{"questions":[{"question":"Which?"}]}`), "q", "", `{"answers":{"Which?":"This"}}`)
	k.result(k.call("p", "ExitPlanMode", `{}`), "p", "", `{"plan":"Do it"}`)
	k.result(k.call("s", "Agent", `{"description":"Scout"}`), "s", "internal", `{"status":"async_launched","agentId":"a1"}`)
	k.reply("started")
	k.say("<task-notification><task-id>a1</task-id><status>completed</status><result>found</result></task-notification>")
	k.reply("over")
	sub := newKept(t, k.account)
	sub.result(sub.call("x", "Bash", `{"command":"make"}`), "x", "built", `{}`)
	k.write("projects/-src-my-shop/"+session+"/subagents/agent-a1.jsonl", sub.text.String())
	k.want("message see pictured", "note pictureGone", "question This", "plan Do it allow", "tool completed Scout", "reply started", "turn completed",
		"tool built completed make Scout", "subagent Scout found Bash make completed", "reply over", "turn completed")
}

func TestADamagedOrUnknownRowCostsOnlyItself(t *testing.T) {
	k := newKept(t, t.TempDir())
	k.say("one")
	k.text.WriteString(`{"parentUuid":"row-1","uuid":"lost","ty` + "\n" + `{"type":"new-bookkeeping"}` + "\r\n\n")
	k.tip = "lost"
	k.row(`"type":"hologram"`)
	k.reply("1")
	k.text.WriteString(`{"parentUuid":"row-3","type":"us`)
	k.want("message one", "unreadable", "unreadable", "reply 1", "unreadable", "turn completed")
}

func TestAnUnknownRowWithNoParentCutsNothingOff(t *testing.T) {
	k := newKept(t, t.TempDir())
	k.say("one")
	k.reply("1")
	k.text.WriteString(`{"type":"hologram","uuid":"apart"}` + "\n")
	k.want("message one", "reply 1", "unreadable", "turn completed")
}

func TestListingLeavesOutWhatIsNoConversationOfTheFolder(t *testing.T) {
	k := newKept(t, t.TempDir())
	k.say("<command-name>/model</command-name>")
	k.write("projects/-src-my-shop/00000000-0000-0000-0000-000000000001.jsonl", k.text.String())
	k.say("Count the quinces\nplease")
	k.write("projects/-src-my-shop/00000000-0000-0000-0000-000000000002.jsonl", strings.ReplaceAll(k.text.String(), folder, "/src/my/shop"))
	k.write("projects/-src-my-shop/orca-rewind-1.jsonl", k.text.String())
	for _, title := range []string{"Count the quinces", "Named"} {
		k.save(k.text.String())
		found, err := k.Archive.List(t.Context(), folder, func(string) bool { return true })
		if k.must(err); len(found) != 1 || found[0].Session != session || found[0].Title != title {
			t.Errorf("listed %+v, want %q", found, title)
		}
		k.reply(strings.Repeat("long ", 100_000))
		k.text.WriteString(`{"type":"custom-title","customTitle":"Named"}` + "\n" + `{"type":"ai-title","aiTitle":"Guessed"}` + "\n")
	}
}

func TestAReusedProcessIdHoldsNothing(t *testing.T) {
	k := newKept(t, t.TempDir())
	const holder = `{"pid":%d,"sessionId":%q,"startedAt":%d,"procStart":%q}`
	k.write("sessions/1.json", fmt.Sprintf(holder, os.Getpid(), session, 1000, "1"))
	k.write("sessions/2.json", fmt.Sprintf(holder, os.Getpid(), session, time.Now().UnixMilli(), ""))
	if got := k.Archive.Holders(session); got != 1 {
		t.Errorf("%d holders, want only the second", got)
	}
}

func TestFollowingAtAnyMomentsEndsAsOneReadingDoes(t *testing.T) {
	account := t.TempDir()
	j, err := journal.Open(filepath.Join(account, journal.FileName))
	if err != nil {
		t.Fatal(err)
	}
	defer j.Close()
	chats := 0
	rapid.Check(t, func(t *rapid.T) {
		chats++
		k, id := newKept(t, account), chat.ID(strconv.Itoa(chats))
		k.must(j.Create(chat.Record{ID: id, Session: session, Origin: &chat.Origin{}}))
		write := func(_ bool, step journal.Step) error { return j.Write(id, journal.Transition{step}) }
		follow := func(running bool) {
			k.save(k.text.String())
			rest := &Rest{Commit: write}
			k.Running = running
			k.must(write(false, rest.Begin))
			k.must(k.Read(t.Context(), rest.After(), rest))
			k.must(rest.Finish(k.Stamp()))
		}
		maybeFollow := func() {
			if rapid.IntRange(0, 3).Draw(t, "look") == 0 {
				follow(true)
			}
		}
		for range rapid.IntRange(1, 3).Draw(t, "turns") {
			k.say("go")
			maybeFollow()
			if rapid.Bool().Draw(t, "calls") {
				slow, quick := k.call("a", "Bash", `{"command":"slow"}`), k.call("b", "Bash", `{"command":"quick"}`)
				k.result(quick, "b", "b", `{}`)
				maybeFollow()
				k.result(slow, "a", "a", `{}`)
			}
			if rapid.Bool().Draw(t, "ends") {
				k.reply("done")
				maybeFollow()
			}
		}
		follow(false)
		var got outline
		k.must(write(false, func(tx *journal.Tx) error {
			for _, item := range tx.Last(100) {
				k.must(got.Item(item))
			}
			return nil
		}))
		k.want(got...)
	})
}

func TestATurnThatOnlyLooksOverIsNotEndedWhileItsAgentRuns(t *testing.T) {
	for _, begin := range []func(*kept){
		func(k *kept) { k.say("<command-name>/review</command-name>") },
		func(k *kept) {
			k.say("go")
			k.row(`"type":"assistant","message":{"id":"calls","content":[{"type":"text","text":"First I look."}]}`)
		},
	} {
		k := newKept(t, t.TempDir())
		k.write("sessions/1.json", fmt.Sprintf(`{"pid":%d,"sessionId":%q,"startedAt":%d}`, os.Getpid(), session, time.Now().UnixMilli()))
		k.Running = true
		begin(k)
		k.save(k.text.String())
		if got := k.read(); slices.Contains(got, "turn completed") {
			t.Errorf("it is over: %q", got)
		}
		k.reply("done")
		k.save(k.text.String())
		if got := k.read(); !slices.Contains(got, "turn completed") {
			t.Errorf("it goes on: %q", got)
		}
	}
}

// As when the terminal's agent runs in a container, where it isn't seen.
func TestATurnThatGoesOnAfterItWasTakenInLosesNothing(t *testing.T) {
	k := newKept(t, t.TempDir())
	k.say("go")
	k.result(k.call("a", "Bash", `{"command":"make"}`), "a", "built", `{}`)
	taken := chat.Item{Kind: chat.KindTurn, Ended: time.Unix(1e9+3, 0), Turn: &chat.Turn{Verdict: chat.Stopped, Anchor: k.tip + " " + k.account}}
	k.reply("done")
	k.say("more")
	k.save(k.text.String())
	var got outline
	k.must(k.Read(t.Context(), taken, &got))
	if diff := cmp.Diff(outline{"reply done", "turn completed", "message more", "turn stopped"}, got); diff != "" {
		t.Error(diff)
	}
}

func TestARewindInTheTerminalIsTold(t *testing.T) {
	k := newKept(t, t.TempDir())
	k.say("one")
	k.reply("1")
	k.say("instead")
	k.save(k.text.String())
	var got outline
	k.must(k.Read(t.Context(), chat.Item{Kind: chat.KindTurn, Ended: time.Unix(1e9+2, 0), Turn: &chat.Turn{Anchor: "on another branch"}}, &got))
	if diff := cmp.Diff(outline{"note terminalRewound", "message instead", "turn stopped"}, got); diff != "" {
		t.Error(diff)
	}
}

// peak is a sink that keeps only the most that the heap held.
type peak struct {
	outline
	items int
	bytes uint64
}

func (p *peak) Item(chat.Item) error {
	if p.items++; p.items%1000 == 1 {
		var now runtime.MemStats
		runtime.ReadMemStats(&now)
		p.bytes = max(p.bytes, now.HeapAlloc)
	}
	return nil
}

func BenchmarkLargeSession(b *testing.B) {
	k := newKept(b, b.TempDir())
	k.say("go")
	k.result(k.call("c", "TodoWrite", `{"todos":[{"content":"all"}]}`), "c", "", `{}`)
	for output := strings.Repeat("a line of output\n", 350); k.text.Len() < 300<<20; {
		k.result(k.call("a", "Bash", `{"command":"make"}`), "a", output, `{}`)
	}
	k.save(k.text.String())
	k.text.Reset()
	b.Run("list", func(b *testing.B) {
		for b.Loop() {
			_, err := k.Archive.List(b.Context(), folder, func(string) bool { return true })
			k.must(err)
		}
	})
	b.Run("read", func(b *testing.B) {
		var sink peak
		for b.Loop() {
			k.must(k.Read(b.Context(), chat.Item{}, &sink))
		}
		b.ReportMetric(float64(sink.bytes>>20), "heap-MB")
	})
}
