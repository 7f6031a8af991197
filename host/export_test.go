package host

import (
	"bytes"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/uuid"
	"pgregory.net/rapid"

	"orca/chat"
	"orca/host/internal/exported"
	"orca/internal/agent"
	"orca/internal/hosting"
	"orca/journal"
)

func exportOf(t tester, h hosting.Front, id chat.ID) string {
	t.Helper()
	var file bytes.Buffer
	if err := h.Export(t.Context(), id, true, &file); err != nil {
		t.Fatal(err)
	}
	return file.String()
}

// importExport takes in a file with that content, by way of a folder.
func importExport(t tester, h *Host, folder, content string) (chat.Imported, error) {
	t.Helper()
	path := filepath.Join(folder, "chat.json")
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	found, err := exported.Source(t.Context(), path, "")
	if found == nil {
		return chat.Imported{}, err
	}
	defer found.Close()
	return h.takeIn(t.Context(), found.Conversations[0], "", nil)
}

func (r *rig) wantImported(content string, want chat.Outcome) talk {
	r.Helper()
	result, err := importExport(r, r.Host, r.folder, content)
	if r.must(err); result.Outcome != want {
		r.Fatalf("the import gave %+v, want %s", result, want)
	}
	return talk{r, result.Chat}
}

func TestExportShowsOneMomentAndHoldsUpNothing(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		for i := range 8 {
			c.agent().say(fmt.Sprint(i), strings.Repeat("word ", 10<<10))
		}
		c.agent().do(agent.Text{Key: "last", Kind: chat.KindReply, Delta: "half"})
		r.pass(time.Second)
		want := exportOf(r, r.Front, c.id)
		if !strings.Contains(want, `"text":"half"`) {
			t.Error("the streaming reply is missing")
		}

		var got bytes.Buffer
		r.must(r.Export(r.Context(), c.id, true, writerFunc(func(data []byte) (int, error) {
			if got.Len() == 0 {
				c.agent().say("last", "half and the rest")
				c.agent().finish(chat.Completed)
				c.send("/clear")
				c.wantHistory()
			}
			return got.Write(data)
		})))
		if got.String() != want {
			t.Errorf("the export has %d bytes, and had %d before the chat changed", got.Len(), len(want))
		}
	})
}

func TestExportKeepsWhatThisBuildCannotRead(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().say("a", "spoil me")
		c.agent().say("b", "replace me")
		c.agent().finish(chat.Completed)
		const hologram = `{"kind":"hologram","state":"completed","depth":3}`
		r.tamper(`UPDATE rows SET body=CAST('{"kind' AS BLOB) WHERE CAST(body AS TEXT) LIKE '%spoil me%';
			UPDATE rows SET body=CAST('` + hologram + `' AS BLOB) WHERE CAST(body AS TEXT) LIKE '%replace me%';
			UPDATE chats SET record=CAST(json_set(CAST(record AS TEXT), '$.mood', 'calm') AS BLOB)`)
		file := exportOf(r, r.Front, c.id)
		for _, want := range []string{`"mood":"calm"`, hologram, `{"kind":"unreadable","state":"failed","stored":"eyJraW5k"}`} {
			if !strings.Contains(file, want) {
				t.Errorf("%s is missing from\n%s", want, file)
			}
		}
	})
}

func TestImportingAnExportTwiceOrAtHomeChangesNothing(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().say("a", "busy")
		c.send("next")
		file := exportOf(r, r.Front, c.id)
		r.wantImported(file, chat.Present).wantHistory("message accepted: first", "turn running", "reply completed: busy")

		r.must(r.Delete(r.Context(), c.id))
		r.wantImported(file, chat.Copied)
		r.wantImported(strings.ReplaceAll(file, "\n", "\r\n  "), chat.Present)
		r.wantImported(exportOf(r, r.Front, c.id), chat.Present)
		c.wantHistory("message accepted: first", "reply completed: busy", "turn unconfirmed")
		c.wantQueue(paused, "next")
		r.wantProcesses(1, 0)
	})
}

func TestDamagedExportCostsWhatIsDamagedAndSaysSo(t *testing.T) {
	const head = `{"format":"orca-chat","version":1,"chat":{"listed":true},"items":[` + "\n"
	reply := func(text string) string { return `{"kind":"reply","state":"completed","text":"` + text + `"}` }
	story(t, func(r *rig) {
		r.wantImported(head+reply("a")+",\n"+reply("b")[:20], chat.Copied).
			wantHistory("reply completed: a", "note completed (exportCutShort)")
		r.wantImported(head+`{"kind":7},`+reply("c")+`],"images":[{"id":"other","data":"AA=="}]}`, chat.Copied).
			wantHistory("unreadable failed", "reply completed: c", "note completed (exportPartsLost)")
		r.wantImported(head+reply("d")+"]}"+head, chat.Copied).wantHistory("reply completed: d", "note completed (exportBroken)")

		named := r.wantImported(`{"format":"orca-chat","chat":{"created":"today","id":"kept","listed":true}}`, chat.Copied)
		if named.wantHistory("note completed (exportPartsLost)"); named.id != "kept" {
			t.Errorf("a bad date cost the chat its id: %s", named.id)
		}

		_, err := importExport(r, r.Host, r.folder, `{"items":[],"format":"orca-chat","version":2}`)
		r.wantRefusal(err, chat.ExportNewer)
		_, err = importExport(r, r.Host, r.folder, head[:45])
		r.wantRefusal(err, chat.ExportEmpty)
		if found, err := importExport(r, r.Host, r.folder, `{"items":[`+reply("e")+`]}`); found.Outcome != "" || err != nil {
			t.Errorf("other JSON gave %+v and %v", found, err)
		}
	})
}

var anyText = rapid.OneOf(rapid.String(), rapid.SampledFrom([]string{"", "\"\\\n]}", "\x00\x7f\u009b\ufffd\u2028", "<&>", "日本語"}))

// drawItem returns a finished item, and its stored form with a field from the future.
func drawItem(t *rapid.T, pictures []chat.Image) (chat.Item, []byte) {
	text := func() string { return anyText.Draw(t, "text") }
	item := rapid.SampledFrom([]func() chat.Item{
		func() chat.Item {
			return chat.Item{Kind: chat.KindMessage, State: chat.Accepted, ClientID: uuid.NewString(), Images: pictures}
		},
		func() chat.Item { return chat.Item{Kind: chat.KindReply, State: chat.Done} },
		func() chat.Item { return chat.Item{Kind: "hologram", State: "shimmering"} },
		func() chat.Item { return chat.Item{Kind: chat.KindUnreadable, State: chat.Errored} },
		func() chat.Item { return chat.Item{Kind: chat.KindSubagent, State: chat.Done, Title: text()} },
		func() chat.Item {
			return chat.Item{Kind: chat.KindTool, State: chat.Errored, Tool: &chat.Tool{Subagent: text(), Changes: []chat.Change{{Patch: text()}}}}
		},
		func() chat.Item {
			return chat.Item{Kind: chat.KindMail, State: chat.Accepted, Mail: &chat.Envelope{ID: 4, From: "parent", Task: true}}
		},
		func() chat.Item {
			return chat.Item{Kind: chat.KindTurn, State: chat.Done, Turn: &chat.Turn{Verdict: chat.Completed, Anchor: "a1", Session: "s1"}}
		},
	}).Draw(t, "kind")()
	item.Text, item.Began = text(), time.UnixMilli(rapid.Int64Range(1, 4e12).Draw(t, "began"))
	if item.Tool != nil && rapid.Bool().Draw(t, "clipped") {
		item.Text += strings.Repeat("long\n", 3500)
	}
	if !rapid.Bool().Draw(t, "newer") {
		return item, nil
	}
	stored, _ := json.Marshal(item)
	return item, append(stored[:len(stored)-1], `,"aura":{"of":[12345678901234567890]}}`...)
}

func storeDrawnChat(t *rapid.T, h *Host, folder string) chat.ID {
	id := chat.ID(uuid.NewString())
	j, _ := h.storage.journal()
	stage, err := j.Stage(id)
	var pictures []chat.Image
	for width := range rapid.IntRange(0, 2).Draw(t, "pictures") {
		picture, refused := h.Attach(t.Context(), id, "plot.png", pngOf(width+1, 1))
		pictures, err = append(pictures, picture), errors.Join(err, refused)
	}
	for range rapid.IntRange(1, 6).Draw(t, "items") {
		err = errors.Join(err, stage.Add(drawItem(t, pictures)))
	}
	name := rapid.StringMatching(`\pL{0,9}`).Draw(t, "name")
	draft, waiting := anyText.Draw(t, "draft"), rapid.SliceOfN(anyText, 0, 2).Draw(t, "waiting")
	err = errors.Join(err, stage.Verify(t.Context()), j.Write(id, journal.Transition{func(tx *journal.Tx) error {
		tx.SetDraft(chat.Content{Text: draft, Images: pictures})
		for _, text := range waiting {
			tx.AddFollowUp(uuid.NewString(), chat.Content{Text: text, Images: pictures})
			tx.PutMail(chat.Mail{Envelope: chat.Envelope{From: "peer", Name: name}, Text: text})
		}
		tx.EditRecord(func(record *chat.Record) {
			*record = chat.Record{
				ID: id, Name: name, Agent: puppetAgent, Dir: folder, Project: folder, Session: "s1", Pinned: true,
				Options: chat.Options{Model: "large"}, Usage: chat.Usage{CostUSD: 0.25}, Created: time.Now(),
			}
		})
		return nil
	}}))
	if err != nil {
		t.Fatal(err)
	}
	return id
}

// withoutWhatImportsChange is the part of docs/files/export.md's list that a drawn chat has.
func withoutWhatImportsChange(t *rapid.T, file string) (tree map[string]any) {
	decoder := json.NewDecoder(strings.NewReader(file))
	if decoder.UseNumber(); decoder.Decode(&tree) != nil {
		t.Fatalf("no JSON: %s", file)
	}
	record, queue := tree["chat"].(map[string]any), tree["queue"].(map[string]any)
	for _, field := range []string{"origin", "userPaused", "mailHold"} {
		delete(record, field)
	}
	delete(queue, "paused")
	for _, list := range queue {
		for _, waiting := range list.([]any) {
			delete(waiting.(map[string]any), "id")
		}
	}
	return tree
}

func TestExportImportedElsewhereExportsTheSame(t *testing.T) {
	slowAndDirect(t, "it imports a hundred chats")
	launch := func() *Host {
		h := open(t.TempDir(), seams{launcher: newPuppets(), write: (*journal.Journal).Write, awake: &lamp{}}, nil)
		t.Cleanup(func() { _ = h.Close() })
		if _, err := h.List(t.Context(), false); err != nil {
			t.Fatal(err)
		}
		return h
	}
	here, there := launch(), launch()
	folder, _ := filepath.EvalSymlinks(t.TempDir())
	rapid.Check(t, func(t *rapid.T) {
		id := storeDrawnChat(t, here, folder)
		file := exportOf(t, hosting.Of(here), id)
		for _, want := range []chat.Outcome{chat.Copied, chat.Present} {
			if result, err := importExport(t, there, folder, file); result.Outcome != want || len(result.Notes) > 0 {
				t.Fatalf("the import gave %+v and %v, want %s", result, err, want)
			}
		}
		if diff := cmp.Diff(withoutWhatImportsChange(t, file), withoutWhatImportsChange(t, exportOf(t, hosting.Of(there), id))); diff != "" {
			t.Fatal(diff)
		}
	})
}

func TestRestoredBackupEndsNoProcessAndSendsNothing(t *testing.T) {
	story(t, func(r *rig) {
		lead := r.lead()
		worker := lead.startWorker("")
		worker.agent().begin()
		r.puppets.all()[0].finish(chat.Completed)
		busy := r.workingChat()
		busy.send("follow-up")
		r.must(r.SendMail(r.Context(), "", busy.id, "", "letter"))
		r.must(r.SendLater(r.Context(), busy.id, &chat.Later{At: time.Now().Add(time.Hour), Text: "later"}))
		var backup bytes.Buffer
		r.must(r.Backup(r.Context(), &backup))

		restored := &rig{tester: r.tester, profile: t.TempDir(), folder: r.folder, puppets: r.puppets}
		restored.writeFile(journal.FileName, backup.String())
		restored.launch()
		defer restored.hangUp()
		defer restored.Close()
		r.pass(2 * time.Minute)
		r.wantProcesses(3, 3)
		lead.rig, worker.rig, busy.rig = restored, restored, restored
		worker.wantStatus(chat.Idle, chat.Interrupted)
		busy.wantHistory("message accepted: first", "turn interrupted")
		busy.wantQueue(paused, "follow-up", "later")
		if !lead.summary().HoldsMail() || !busy.summary().HoldsMail() || busy.summary().Later != nil {
			t.Errorf("restored as %+v and %+v", lead.summary(), busy.summary())
		}

		restored.must(restored.Resume(r.Context(), busy.id))
		busy.wantHeard("follow-up")
		var mode string
		db, err := sql.Open("sqlite3", filepath.Join(restored.profile, journal.FileName))
		if r.must(errors.Join(err, db.QueryRow("PRAGMA journal_mode").Scan(&mode), db.Close())); mode != "wal" {
			t.Errorf("the restored journal's mode is %s", mode)
		}
	})
}
