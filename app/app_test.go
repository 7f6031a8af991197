package app

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/test"

	"orca/chat"
	"orca/i18n"
	"orca/internal/profile"
)

func messages(items []chat.Item) []string {
	var texts []string
	for _, item := range items {
		if item.Kind == chat.KindMessage {
			texts = append(texts, item.Text+": "+string(item.State))
		}
	}
	return texts
}

// allow answers the demo agent's card, and waits for the note that it then writes.
func (r *rig) allow(note string) {
	r.t.Helper()
	r.await("the agent to write "+note, func() bool {
		r.chord(fyne.KeyModifierShift, fyne.KeyY) // a new card ignores it for a moment
		r.release(fyne.KeyY)
		notes, _ := os.ReadFile(filepath.Join(r.project, "orca-demo-notes.md"))
		return bytes.Contains(notes, []byte(note)) && !r.says("Stop")
	})
}

func TestChatCarriesOnAfterARestart(t *testing.T) {
	r := newRig(t)
	r.launch(r.project, filepath.Base(r.project))
	r.enter("first words")
	r.allow("first words")
	r.do(func() { r.typeText("second") })
	r.quit()

	r.launch("", "first words")
	r.enter(" words")
	r.allow("second words")
	r.quit()
	items, draft := r.stored()
	if got, want := messages(items), []string{"first words: accepted", "second words: accepted"}; !slices.Equal(got, want) || draft != "" {
		t.Errorf("stored %q with the draft %q, want %q", got, draft, want)
	}
	if outside, _ := os.ReadDir(r.home); len(outside) > 0 {
		t.Errorf("%s was written outside the profile", outside[0].Name())
	}
}

func TestQuitInterruptsATurnAndKeepsTheDraft(t *testing.T) {
	r := newRig(t)
	r.launch(r.project, filepath.Base(r.project))
	r.enter("hello")
	r.awaitText("Allow")
	r.do(func() {
		r.typeText("half a thought")
		r.toolkit.Quit() // as when Fyne itself hears a signal
	})
	r.end = func() {}
	r.quit()
	items, draft := r.stored()
	if last := items[len(items)-1]; last.Turn == nil || last.Turn.Verdict != chat.Interrupted || draft != "half a thought" {
		t.Errorf("the history ends in %+v, and the draft is %q", last, draft)
	}
}

func TestSecondLaunchExitsWithOneLineInTheProfilesLanguage(t *testing.T) {
	r := newRig(t)
	r.settings(`"language": "ja",`)
	owner, err := profile.AcquireWindow()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = owner.Release() }()
	code := Run(t.Context(), Launch{Stderr: &r.stderr}) // it has no toolkit to start
	line := r.stderr.String()
	want := i18n.New("ja").Refusal(chat.Refuse(chat.ProfileOwned, chat.Facts{Path: r.profile, Name: profile.DesktopVariable}))
	if code != 3 || line != want+"\n" || strings.Contains(want, "\n") || !strings.Contains(line, "ORCA_DEV_USER_DATA_PATH") {
		t.Errorf("exit code %d, and %q", code, line)
	}
}

func TestDamagedJournalAndWindowFileStillOpenAWindow(t *testing.T) {
	r := newRig(t)
	journal := filepath.Join(r.profile, "agent-session-journal.db")
	r.write(journal, strings.Repeat("not a database ", 500))
	r.write(filepath.Join(r.profile, windowFile), `{"width": `)
	r.launch("", i18n.New("en").Refusal(chat.Refuse(chat.JournalCorrupt, chat.Facts{Path: journal})))
}

func TestLastRunsCrashIsReportedOnce(t *testing.T) {
	r := newRig(t)
	r.launch("", "Welcome")
	r.quit()
	r.write(filepath.Join(r.profile, "logs", "crash-pending.log"), "panic: oops")
	r.launch("", filepath.Join(r.profile, "logs", "crash.log"))
	r.quit()
	owned, err := profile.Acquire(profile.DesktopVariable)
	r.must(err)
	report, end := owned.ReportCrashes()
	end()
	r.must(owned.Release())
	if kept, _ := os.ReadFile(filepath.Join(r.profile, "logs", "crash.log")); report != "" || string(kept) != "panic: oops" {
		t.Errorf("reported again as %q; the report holds %q", report, kept)
	}
}

func TestNoNoticeOfALaunchHidesAnother(t *testing.T) {
	r := newRig(t)
	for _, folder := range []string{"logs", filepath.Join("host.sock", "in the way")} {
		r.must(os.MkdirAll(filepath.Join(r.profile, folder), 0o700))
	}
	r.write(filepath.Join(r.profile, "logs", "crash-pending.log"), "panic: oops")
	r.launch("", "Welcome")
	r.await("both notices", func() bool { return r.says("crashed last time") && r.says("couldn’t open its socket") })
}

// blind is a toolkit on a machine with no display.
type blind struct{ fyne.App }

func (blind) Run() { panic("NotInitialized") }

func TestNoDisplayIsSaidInWords(t *testing.T) {
	r := newRig(t)
	code := Run(t.Context(), Launch{Toolkit: func() fyne.App { return blind{test.NewApp()} }, Stderr: &r.stderr})
	if code != 1 || !strings.Contains(r.stderr.String(), "no display") {
		t.Errorf("exit code %d, and %q", code, &r.stderr)
	}
}

func TestFolderThatIsNoneIsNamedBeforeAnythingStarts(t *testing.T) {
	r := newRig(t)
	missing, file := filepath.Join(r.project, "no", "such"), filepath.Join(r.profile, windowFile)
	for dir, want := range map[string]string{missing: "There is no folder " + missing, file: file + " is a file"} {
		r.stderr.Reset()
		if code := Run(t.Context(), Launch{Dir: dir, Stderr: &r.stderr}); code != exitRefused || !strings.HasPrefix(r.stderr.String(), want) {
			t.Errorf("exit code %d: %s", code, &r.stderr)
		}
	}
}

func TestNoHookIsLeftToRaceTheToolkitsShutdown(t *testing.T) {
	r := newRig(t)
	r.launch("", "Welcome")
	r.do(func() {
		if r.toolkit.Lifecycle().(interface{ OnStopped() func() }).OnStopped() != nil {
			t.Error("the toolkit has a stop hook")
		}
	})
}
