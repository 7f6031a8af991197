package api

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"orca/chat"
	"orca/internal/testrig/actor"
)

func TestHostSaysWhetherItHasAWindow(t *testing.T) {
	r := newRig(t)
	if got, err := r.client.Version(r.ctx); err != nil || got.Window {
		t.Errorf("a headless host: got %+v and %v", got, err)
	}
	r.quit()

	r.serve(Options{Release: "1.2.3", Window: true})
	if got, err := r.client.Version(r.ctx); err != nil || got != (Version{Level: Level, Orca: "1.2.3", Window: true}) {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestAgentsAndTrust(t *testing.T) {
	r := newRig(t)
	if agents, err := r.client.Agents(r.ctx); err != nil || !slices.Contains(agents, chat.Agent{Name: actor.Name, Title: actor.Name}) {
		t.Errorf("agents: %+v", agents)
	}
	if got := r.client.Probe(r.ctx, "claude").Trouble; got == nil || got.Reason != chat.AgentMissing {
		t.Errorf("probe: %v", got)
	}
	r.must(os.WriteFile(filepath.Join(r.folder, ".mcp.json"), []byte(`{"mcpServers": {"x": {"command": "true"}}}`), 0o600))
	if files, err := r.client.Untrusted(r.ctx, "claude", r.folder); len(files) != 1 {
		t.Errorf("before the answer: %q and %v", files, err)
	}
	r.must(r.client.SetTrust(r.ctx, r.folder, true))
	if files, err := r.client.Untrusted(r.ctx, "claude", r.folder); files != nil || err != nil {
		t.Errorf("after the answer: %q and %v", files, err)
	}
}

func TestFilesAreFoundByAFewLetters(t *testing.T) {
	r := newRig(t)
	r.must(os.WriteFile(filepath.Join(r.folder, "日本語 notes.md"), nil, 0o600))
	if found, err := r.client.Files(r.ctx, r.folder, "語nts"); !slices.Equal(found.Paths, []string{"日本語 notes.md"}) {
		t.Errorf("found %+v and %v", found, err)
	}
	_, err := r.client.Files(r.ctx, filepath.Join(r.folder, "gone"), "")
	r.wantRefusal(err, chat.FolderMissing)
}

func TestRecordAndDraftAreChanged(t *testing.T) {
	r := newRig(t)
	id, elsewhere := r.chat(), t.TempDir()
	r.must(r.client.Rename(r.ctx, id, "名前"))
	r.must(r.client.Pin(r.ctx, id, true))
	r.must(r.client.MarkUnread(r.ctx, id, true))
	r.must(r.client.Move(r.ctx, id, elsewhere))
	r.must(r.client.SetAgent(r.ctx, id, "demo"))
	got := r.summary(id).Record
	want := chat.Record{ID: id, Name: "名前", Renamed: true, Agent: "demo", Dir: elsewhere, Project: elsewhere, Listed: true, Pinned: true, Unread: true, Created: got.Created}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
	const draft = "<a>\r\n\t\x00🐋"
	r.must(r.client.SaveDraft(r.ctx, id, chat.Content{Text: draft}))
	if got, err := r.client.Draft(r.ctx, id); got.Text != draft {
		t.Errorf("the draft is %q (%v)", got.Text, err)
	}
}

func TestTurnWithACardAndALongOutput(t *testing.T) {
	r := newRig(t)
	id := r.chat("run 3000\nask ls")
	card, _ := r.await(id, chat.KindApproval, chat.Pending)
	r.wantRefusal(r.client.Answer(r.ctx, id, card.Position, chat.Answer{Choice: "maybe"}), chat.AnswerInvalid)
	if cards, err := r.client.Cards(r.ctx, id); !cmp.Equal(cards, []chat.Item{card}) {
		t.Errorf("the chat waits on %+v (%v)", cards, err)
	}
	r.must(r.client.Answer(r.ctx, id, card.Position, chat.Answer{Choice: card.Card.Choices[1].ID}))
	r.follow(r.client.Watch(id, everything), &chat.History{}, saying("picked once"))

	preview, _ := r.await(id, chat.KindTool, chat.Done)
	whole, err := r.client.Whole(r.ctx, id, preview.Position)
	if !preview.Clipped || strings.Count(whole.Text, "line") != 3000 {
		t.Errorf("%d bytes of preview, %d of the whole (%v)", len(preview.Text), len(whole.Text), err)
	}
	if found, err := r.client.Find(r.ctx, id, "INE", 0); !cmp.Equal(found, []chat.Occurrences{{Position: preview.Position, Count: 3000}}) {
		t.Errorf("found %v (%v)", found, err)
	}
	r.await(id, chat.KindTurn, chat.Done)
	r.must(r.client.StartAfresh(r.ctx, id))
	if note, _ := r.await(id, chat.KindNote, chat.Done); note.Cause.Reason != chat.FreshSession {
		t.Errorf("the note is %v", note.Cause)
	}
}

func TestAllChatsAreStoppedAtOnce(t *testing.T) {
	r := newRig(t)
	ids := []chat.ID{r.chat("say busy\nhang"), r.chat("say busy\nhang")}
	for _, id := range ids {
		r.await(id, chat.KindReply, chat.Running)
	}
	r.must(r.client.StopAll(r.ctx))
	for _, id := range ids {
		if turn, _ := r.await(id, chat.KindTurn, chat.Done); turn.Turn.Verdict != chat.Stopped {
			t.Errorf("the turn is %+v", turn.Turn)
		}
	}
}

func TestQueueIsEditedSteeredAndResumed(t *testing.T) {
	r := newRig(t)
	id := r.chat("say busy\nhang", "say a", "say b", "say c")
	_, history := r.await(id, chat.KindReply, chat.Running)
	queued := history.Queue().FollowUps
	r.must(r.client.Stop(r.ctx, id))
	r.await(id, chat.KindTurn, chat.Done)
	r.must(r.client.EditFollowUp(r.ctx, id, queued[0].ID, chat.Content{Text: "say edited"}))
	r.must(r.client.DeleteFollowUp(r.ctx, id, queued[1].ID))
	r.must(r.client.Steer(r.ctx, id, queued[2].ID))
	r.must(r.client.Resume(r.ctx, id))
	r.follow(r.client.Watch(id, everything), history, saying("edited"))

	var replies []string
	for _, item := range history.Items() {
		if item.Kind == chat.KindReply {
			replies = append(replies, item.Text)
		}
	}
	if want := []string{"busy", "c", "edited"}; !slices.Equal(replies, want) {
		t.Errorf("got %q, want %q", replies, want)
	}
}

func TestMessageThatWasNotSentIsRetried(t *testing.T) {
	r := newRig(t)
	id := r.chat()
	r.must(os.Remove(r.folder))
	r.must(r.client.Send(r.ctx, id, "key", chat.Content{Text: "say here"}))
	message, history := r.await(id, chat.KindMessage, chat.NotSent)
	if message.ClientID != "key" || message.Cause.Facts.Path != r.folder {
		t.Errorf("got %+v because %+v", message, message.Cause)
	}
	r.must(os.Mkdir(r.folder, 0o700))
	r.must(r.client.Retry(r.ctx, id, message.Position))
	r.follow(r.client.Watch(id, everything), history, saying("here"))
}

func TestCloseReopenAndDelete(t *testing.T) {
	r := newRig(t)
	id := r.chat("say hello")
	r.must(r.client.CloseChat(r.ctx, id))
	listed, _ := r.client.List(r.ctx, false)
	if closed, err := r.client.Closed(r.ctx); len(listed) != 0 || len(closed) != 1 || closed[0].ID != id {
		t.Errorf("listed %+v, closed %+v (%v)", listed, closed, err)
	}
	r.wantRefusal(r.client.Send(r.ctx, id, "", chat.Content{Text: "more"}), chat.ChatClosed)
	r.must(r.client.Reopen(r.ctx, id))
	if !r.summary(id).Listed {
		t.Error("not listed again")
	}
	r.must(r.client.Delete(r.ctx, id))
	r.wantRefusal(r.client.Reopen(r.ctx, id), chat.ChatNotFound)
	_, err := r.client.Recover(r.ctx)
	r.wantRefusal(err, chat.NothingToRecover)
}

func TestPictureIsStoredAndGoesWithAMessage(t *testing.T) {
	r := newRig(t)
	id := r.chat()
	var file bytes.Buffer
	r.must(png.Encode(&file, image.NewGray(image.Rect(0, 0, 3, 2))))
	picture, err := r.client.Attach(r.ctx, id, "a.png", file.Bytes())
	r.must(err)
	if data, err := r.client.Image(r.ctx, id, picture.ID); !bytes.Equal(data, file.Bytes()) {
		t.Errorf("read %d bytes (%v)", len(data), err)
	}
	r.must(r.client.Send(r.ctx, id, "", chat.Content{Text: "say seen", Images: []chat.Image{{ID: picture.ID, Name: "a.png"}}}))
	message, _ := r.await(id, chat.KindMessage, chat.Accepted)
	want := chat.Image{ID: picture.ID, Name: "a.png", MediaType: "image/png", Width: 3, Height: 2}
	if !slices.Equal(message.Images, []chat.Image{want}) {
		t.Errorf("got %+v", message.Images)
	}
}

func TestOptionsAndALaterMessageAreStored(t *testing.T) {
	r := newRig(t)
	id := r.chat()
	options, later := chat.Options{Model: "large"}, chat.Later{At: time.Now().Add(time.Hour), Text: "say later"}
	r.must(r.client.SetOptions(r.ctx, id, options))
	r.must(r.client.SendLater(r.ctx, id, &later))
	if got := r.summary(id); got.Options != options || got.Later == nil || got.Later.Text != later.Text {
		t.Errorf("got %+v", got)
	}
	discovered, err := r.client.Discover(r.ctx, id)
	r.must(err)
	offered, err := r.client.Offer(r.ctx, actor.Name, r.folder)
	if _, _, invoked := offered.Invoked("/clear"); !invoked || !cmp.Equal(offered, discovered) {
		t.Errorf("offered %+v (%v), discovered %+v", offered, err, discovered)
	}
}

func TestWhatTheAgentCannotDoIsRefused(t *testing.T) {
	r := newRig(t)
	id := r.chat("say one", "say two")
	var history chat.History
	r.follow(r.client.Watch(id, everything), &history, saying("two"))
	second := history.Items()[slices.IndexFunc(history.Items(), func(item chat.Item) bool { return item.Text == "say two" })]
	_, err := r.client.Fork(r.ctx, id, second.Position, "")
	r.wantRefusal(err, chat.CannotRewind)
	r.wantRefusal(r.client.SetGoal(r.ctx, id, &chat.Goal{Objective: "win"}), chat.AgentUnable)
}
