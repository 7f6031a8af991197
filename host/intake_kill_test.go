package host

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"

	"orca/chat"
	"orca/host/internal/intake"
	"orca/journal"
)

// victimVariable makes the test binary a host that is killed: "STEP RESERVED PROFILE".
const victimVariable = "ORCA_TEST_IMPORT_VICTIM"

// doomedItems take two transactions.
const doomedItems = 520

// doomed is a conversation with some of everything, which calls step between any two of its commits.
func doomed(step func()) intake.Conversation {
	from := fromElsewhere("doomed", "")
	from.Read = func(_ context.Context, to intake.Sink) error {
		step()
		image, err := to.Image("plot.png", pngOf(3, 2))
		for i, item := range replies(doomedItems) {
			if i == 0 || i == doomedItems-1 {
				step()
			}
			if err == nil {
				err = to.Item(item)
			}
		}
		to.Draft(chat.Content{Text: "half", Images: []chat.Image{image}})
		to.Queue(chat.Queue{FollowUps: []chat.FollowUp{{Content: typed("next")}}})
		return err
	}
	return from
}

// importUntilKilled is the victim's part. It returns if the import has fewer steps.
func importUntilKilled(t *testing.T, order []string) {
	left, _ := strconv.Atoi(order[0])
	armed := false
	step := func() {
		if !armed {
			return
		}
		if left--; left < 0 {
			self, _ := os.FindProcess(os.Getpid())
			fmt.Println("killed", self.Kill())
			select {}
		}
	}
	parts := (&rig{puppets: newPuppets()}).seams()
	parts.write = func(j *journal.Journal, id chat.ID, transitions ...journal.Transition) error {
		last := transitions[len(transitions)-1]
		work := last[len(last)-1]
		last[len(last)-1] = func(tx *journal.Tx) error {
			defer step() // inside the transaction, with its work done
			return work(tx)
		}
		step()
		defer step()
		return j.Write(id, transitions...)
	}
	h := open(order[2], parts, nil)
	if order[1] == "true" {
		if err := reserveChat(h, doomed(step)); err != nil {
			t.Fatal(err)
		}
	}
	armed = true
	if _, err := h.takeIn(t.Context(), doomed(step), "", nil); err != nil {
		t.Fatal(err)
	}
	os.Exit(0) // before another run of the tests
}

func TestImportKilledAtEachStepLeavesOneWholeCopy(t *testing.T) {
	if order := os.Getenv(victimVariable); order != "" {
		importUntilKilled(t, strings.SplitN(order, " ", 3))
	}
	slowAndDirect(t, "it starts many processes")
	for _, reserved := range []bool{false, true} {
		seen := map[chat.Outcome]int{}
		for step := 0; seen[chat.Present] == 0; step++ { // after which nothing is left to write
			profile := t.TempDir()
			victim := exec.Command(os.Args[0], "-test.run=^"+t.Name()+"$")
			victim.Env = []string{fmt.Sprint(victimVariable, "=", step, " ", reserved, " ", profile)}
			if output, _ := victim.CombinedOutput(); victim.ProcessState.Success() || strings.Contains(string(output), "FAIL") || strings.Contains(string(output), "panic") {
				t.Fatalf("step %d was no kill: %s", step, output)
			}
			story(t, func(r *rig) { seen[r.afterKill(profile, reserved)]++ })
		}
		if seen[chat.Copied] < 5 {
			t.Errorf("reserved %t: the kills left %v", reserved, seen)
		}
	}
}

// afterKill checks that the chat is whole or absent, and whole once it is imported again.
func (r *rig) afterKill(profile string, reserved bool) chat.Outcome {
	r.crash(func() { r.profile = profile })
	from := doomed(func() {})
	c := talk{r, from.ID()}
	outcome := chat.Copied
	switch list := r.list().Changed; {
	case len(list) == 1 && !list[0].Origin.Owed:
		outcome = chat.Present
	case reserved:
		c.wantHistory()
		if results, err := r.Search(r.Context(), chat.Query{Text: "walrus"}); err != nil || len(results.Hits) > 0 {
			r.Fatalf("the search found %+v, %v", results, err)
		}
	default:
		r.wantStored(0, 0)
	}
	r.arrive(from, outcome)
	r.wantStored(1, 1)
	items := c.items()
	for i, want := range replies(doomedItems) {
		if len(items) != doomedItems || items[i].Text != want.Text {
			r.Fatalf("%d items, of which number %d is not %q", len(items), i, want.Text)
		}
	}
	c.wantQueue(paused, "next")
	draft, err := r.Draft(r.Context(), c.id)
	if r.must(err); draft.Text != "half" || len(draft.Images) != 1 {
		r.Fatalf("the draft is %+v", draft)
	}
	_, err = r.Image(r.Context(), c.id, draft.Images[0].ID)
	r.must(err)
	return outcome
}
