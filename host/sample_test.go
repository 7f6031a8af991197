package host

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"orca/chat"
	"orca/host/internal/saved"
	"orca/internal/agent"
	"orca/journal"
)

var newSample = flag.String("sample", "", "the name of a new sample profile to store in testdata")

const (
	samples       = "testdata/profiles"
	sampleProject = "/home/me/project"
	sampleHolds   = "holds.json"
)

// holdings is all that can be read of a profile.
type holdings struct {
	Chats   []heldChat
	Trusted bool
}

type heldChat struct {
	Summary  chat.Summary
	Items    []chat.Item
	Queue    chat.Queue
	Draft    chat.Content
	Pictures [][]byte // of the draft
}

func (r *rig) holdings() (all holdings) {
	list, err := r.List(r.Context(), true)
	r.must(err)
	for _, summary := range list {
		c := talk{r, summary.ID}
		held := heldChat{Summary: summary, Queue: c.queue()}
		held.Draft, err = r.Draft(r.Context(), c.id)
		r.must(err)
		for _, image := range held.Draft.Images {
			data, err := r.Image(r.Context(), c.id, image.ID)
			r.must(err)
			held.Pictures = append(held.Pictures, data)
		}
		for _, preview := range c.items() {
			item, err := r.Whole(r.Context(), c.id, preview.Position)
			r.must(err)
			held.Items = append(held.Items, item)
		}
		all.Chats = append(all.Chats, held)
	}
	all.Trusted, _, err = r.storage.current.Trust(r.Context(), sampleProject)
	r.must(err)
	return all
}

// A sample is a profile as a crash left it, and is never changed once stored.
func TestEveryStoredProfileOpensWhole(t *testing.T) {
	if *newSample != "" {
		story(t, func(r *rig) { storeSample(r, filepath.Join(samples, *newSample)) })
	}
	stored, _ := filepath.Glob(filepath.Join(samples, "*"))
	if len(stored) == 0 {
		t.Fatal("no sample is stored")
	}
	for _, sample := range stored {
		story(t, func(r *rig) {
			r.crash(func() {
				r.profile = t.TempDir()
				r.must(os.CopyFS(r.profile, os.DirFS(sample)))
			})
			var want holdings
			decoder := json.NewDecoder(strings.NewReader(r.file(sampleHolds)))
			decoder.DisallowUnknownFields()
			r.must(decoder.Decode(&want))
			for i, held := range want.Chats {
				want.Chats[i].Summary.Drafted = !held.Draft.Empty() // which a sample may be too old to say
			}
			if diff := cmp.Diff(want, r.holdings(), cmpopts.EquateEmpty()); diff != "" {
				r.Errorf("%s (-want +got):\n%s", sample, diff)
			}

			c := talk{r, want.Chats[0].Summary.ID}
			r.must(r.Move(r.Context(), c.id, r.folder))
			c.send("And now?")
			if launch := c.agent().launch; launch.Resume != want.Chats[0].Summary.Session {
				r.Errorf("%s resumed %q", sample, launch.Resume)
			}
		})
	}
}

func storeSample(r *rig, dir string) {
	r.must(os.Mkdir(dir, 0o750))
	keep := func(names ...string) {
		for _, name := range names {
			r.must(os.WriteFile(filepath.Join(dir, name), []byte(r.file(name)), 0o600))
		}
	}
	for _, c := range sampleChats(r) {
		r.must(r.edit(r.Context(), c.id, func(record *chat.Record) { record.Dir, record.Project = sampleProject, sampleProject }))
	}
	r.must(r.storage.current.SetTrust(sampleProject, true))
	r.crash(func() {
		r.puppets.releaseAll()
		r.tamper("VACUUM") // which drops the scratch folder's name
		keep(journal.FileName, saved.FileName)
	})
	holds, err := json.MarshalIndent(r.holdings(), "", "\t")
	r.must(err)
	r.writeFile(sampleHolds, string(holds)+"\n")
	keep(sampleHolds)
}

// sampleChats hold one of everything.
func sampleChats(r *rig) []talk {
	done := r.workingChat()
	change := chat.Change{Path: sampleProject + "/main.go", Patch: "@@ -1 +1 @@\n-old\n+new\n", Added: 1, Removed: 1}
	question := chat.Question{Text: "Which?", Options: []chat.Option{{Label: "This"}, {Label: "That"}}}
	done.agent().do(
		agent.TextEnded{Key: "think", Kind: chat.KindReasoning, Whole: "Hm."},
		agent.Checklist{Steps: []chat.Step{{Text: "Edit", State: chat.Done}}},
		agent.ToolCall{Key: "edit", State: chat.Done, Tool: chat.Tool{Action: chat.Edit, Subject: change.Path, Changes: []chat.Change{change}}},
		agent.ToolCall{Key: "run", State: chat.Errored, Tool: chat.Tool{Action: chat.Run, Subject: "make", ExitCode: new(2)}, Output: strings.Repeat("a long log ", 1500)},
		agent.Task{Key: "sub", Kind: chat.KindSubagent, State: chat.Done, Title: "Look around", Text: "Found it."},
		agent.Note{Cause: chat.Refuse(chat.Compacted, chat.Facts{})},
		agent.Used{Usage: chat.Usage{Model: "model", ContextUsed: 1200, ContextSize: 200000, CostUSD: 0.25}},
		agent.Asked{Key: "which", Kind: chat.KindQuestion, Card: chat.Card{Questions: []chat.Question{question}}})
	r.must(r.Answer(r.Context(), done.id, done.last(chat.KindQuestion).Position, chat.Answer{Replies: [][]string{{"That"}}}))
	r.pass(time.Minute)
	done.agent().do(agent.TextEnded{Key: "reply", Kind: chat.KindReply, Whole: "**Done**: 日本語, שלום, 🐋"}, agent.TurnEnded{Verdict: chat.Completed, Anchor: "anchor"})
	r.must(r.Pin(r.Context(), done.id, true))
	picture := done.attach("plot.png", 3, 2)
	r.must(r.SaveDraft(r.Context(), done.id, chat.Content{Text: "half a\r\nthought", Images: []chat.Image{picture}}))
	r.must(r.SetOptions(r.Context(), done.id, chat.Options{Model: "large", Mode: "plan"}))

	closed := r.workingChat()
	closed.agent().do(agent.TurnEnded{Verdict: chat.Failed, Cause: chat.Refuse(chat.RateLimited, chat.Facts{Until: time.Now().Add(time.Hour)})})
	r.must(r.CloseChat(r.Context(), closed.id))
	r.must(r.SetWorkers(r.Context(), done.id, true))
	r.must(r.SendMail(r.Context(), done.id, closed.id, "", "For when you are back"))

	cut := queuedChat(r, "A", "B")
	for _, piece := range []string{"Half a ", "sentence"} {
		cut.agent().do(agent.Text{Key: "reply", Kind: chat.KindReply, Delta: piece})
		r.pass(time.Second)
	}
	cut.agent().ask()
	return []talk{done, closed, cut}
}
