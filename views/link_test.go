package views

import (
	"slices"
	"strings"
	"testing"
	"time"

	"fyne.io/fyne/v2"

	"orca/chat"
	"orca/views/internal/card"
	"orca/views/internal/control/controltest"
	"orca/views/internal/describe"
	"orca/views/internal/look"
	"orca/views/internal/overview"
	"orca/views/internal/paint"
)

var (
	onMini   = Link{Machine: "mini"}
	miniLost = Link{Machine: "mini", State: Lost, Cause: chat.Refuse(chat.HostLost, chat.Facts{Detail: "Connection refused"})}
)

func (r *rig) hosts() Hosts {
	known := KnownHosts{Recent: []string{"mini", "build"}, Settings: []string{"build", "gpu"}, SSH: []string{"mini2"}}
	return Hosts{
		Known:   func(found func(KnownHosts)) { r.answers = append(r.answers, func() { found(known) }) },
		Connect: func(machine string, done Done) { r.ask(func() { done(r.refusal) }, "connect", machine) },
		Forget:  func(machine string) { r.ask(nil, "forget", machine) },
		Retry:   func() { r.ask(nil, "retry now") },
		RunHere: func(done Done) { r.ask(func() { done(r.refusal) }, "run here") },
		Close:   func() { r.ask(nil, "close window") },
	}
}

// remoteRig returns a window on the host "mini" that shows the first of those chats.
func remoteRig(t testing.TB, chats ...chat.Summary) *rig {
	r := blankRig(t, State{})
	r.content.SetLink(onMini)
	r.apply(chats...)
	r.asked = nil
	return r
}

// wantRow checks a chat's mark and second line in the sidebar.
func (r *rig) wantRow(id chat.ID, mark paint.Icon, says string) {
	r.t.Helper()
	summary, _ := r.content.list.Chat(id)
	if got, _ := describe.Mark(r.content.kit.Colors, summary); got != mark || r.content.sidebar.Says(summary) != says {
		r.t.Errorf("%s says %q with the mark %q, want %q", id, r.content.sidebar.Says(summary), got, says)
	}
}

func TestConnectingShowsNeitherWelcomeNorAnEmptyList(t *testing.T) {
	r := blankRig(t, State{})
	r.content.SetLink(Link{Machine: "mini", State: Connecting})
	if !r.Says("Connecting to mini…") || r.Says("Welcome") || r.content.complete() {
		t.Errorf("while connecting the window says %q", r.Texts())
	}
	r.content.SetLink(miniLost)
	if r.Says("Connecting") || !r.Says("Connection refused") {
		t.Errorf("after a failed try the window says %q", r.Texts())
	}
	r.content.SetLink(onMini)
	r.content.ApplyAll(chat.Statuses{})
	if !r.Says("Agents on mini") || r.Says("reach") {
		t.Errorf("a host with no chats shows %q", r.Texts())
	}
	if r.content.SetLink(miniLost); r.Says("Welcome") {
		t.Error("a lost host is offered for a first chat")
	}
	if r.content.SetLink(onMini); !r.Says("Welcome") {
		t.Errorf("back again, the window says %q", r.Texts())
	}
}

func TestLostChatsSayOnlyThatAndComeBackAsTheyNowAre(t *testing.T) {
	r := blankRig(t, State{})
	r.content.settings.Notifications = "all"
	r.content.SetLink(onMini)
	r.history.Page.Items = []chat.Item{approval(1)}
	r.history.Open = r.history.Page.Items
	asking := r.asking("a", approval(1))
	r.apply(asking, with(idle("b"), working), idle("c"))
	r.content.open("a")
	r.answer()
	r.Wait(card.SettleTime)
	if r.asked, r.notes = nil, nil; r.content.pane.Cards().Empty() || len(r.needs) != 1 {
		t.Fatal("the card doesn't wait")
	}

	r.content.SetLink(miniLost)
	for _, id := range []chat.ID{"a", "b", "c"} {
		r.wantRow(id, look.IconUnreached, "Can’t reach mini")
	}
	if !r.content.pane.Cards().Empty() || len(r.needs) != 0 || r.content.board.Count(overview.Veiled) != 3 || r.content.Standing() != "Can’t reach mini" {
		t.Errorf("a card or a count outlives the link: %v", r.needs)
	}
	r.typeText("go on")
	r.key(fyne.KeyReturn)
	r.key(fyne.KeyEscape)
	r.chord(modShift, fyne.KeyY)
	r.chord(mod, fyne.KeyW)
	r.chord(mod, fyne.KeyN)
	r.wantComposer("a", "go on")
	if r.wantAsked(); !r.Says("Nothing was done") {
		t.Errorf("the window says %q", r.Texts())
	}

	r.content.SetLink(onMini)
	r.content.ApplyAll(chat.Statuses{Changed: []chat.Summary{asking, with(with(idle("b"), finished), func(s *chat.Summary) { s.Preview = "Done." })}})
	r.answer()
	r.wantRow("b", look.IconDone, "Done.")
	if _, listed := r.content.list.Chat("c"); listed || r.content.pane.Cards().Empty() || len(r.needs) != 1 || r.Says("reach") {
		t.Errorf("back again, the window says %q and counts %v", r.Texts(), r.needs)
	}
	if want := []string{"withdraw c", "b: Done."}; !slices.Equal(r.notes, want) {
		t.Errorf("notified %q, want only what happened meanwhile: %q", r.notes, want)
	}
	r.key(fyne.KeyReturn)
	r.wantAsked("send a go on")
}

func TestHistoryOutlivesAWatchThatFailsWithTheLink(t *testing.T) {
	for _, watchFirst := range []bool{true, false} {
		r := remoteRig(t, idle("a"))
		if watchFirst {
			r.watcher.Failed(miniLost.Cause)
		}
		if r.content.SetLink(miniLost); !watchFirst {
			r.watcher.Failed(miniLost.Cause)
		}
		if r.Says("can’t be loaded") || r.Says("This chat will appear") {
			t.Errorf("the history is hidden: %q", r.Texts())
		}
	}
}

func TestAChatThatWasOpenStaysReadableWithoutItsHost(t *testing.T) {
	r := blankRig(t, State{})
	r.content.SetLink(onMini)
	r.history.Page.Items = []chat.Item{{Position: 1, Kind: chat.KindReply, State: chat.Done, Text: "Read before."}}
	r.apply(idle("a"), idle("b"))
	r.content.SetLink(miniLost)
	for _, id := range []chat.ID{"b", "a"} {
		r.content.open(id)
		r.watcher.Opened(func() chat.Content { return chat.Content{} })
		r.watcher.Failed(miniLost.Cause)
		history := r.content.pane.History()
		if read := id == "a"; r.Says("This chat will appear") == read || read && history.Items()[0].Text != "Read before." {
			t.Errorf("%s shows %q", id, r.Texts())
		}
	}
}

func TestTheBannerRetriesAndTakesOverALocalHost(t *testing.T) {
	r := newRig(t, idle("a"))
	lost := Link{Served: true, State: Lost}
	r.content.SetLink(lost)
	if !r.Says("Background host") || !r.Says("Can’t reach the background host") {
		t.Errorf("the window says %q", r.Texts())
	}
	retry := r.Button("Retry now")
	r.Click("Retry now")
	lost.Retrying = true
	if r.content.SetLink(lost); r.Button("Trying…") != retry {
		t.Error("a try replaces the button under the keyboard")
	}
	r.Click("Run chats in this window")
	r.wantAsked("retry now", "run here")
	if r.content.SetLink(Link{}); r.Says("ackground host") {
		t.Errorf("the window's own host is named: %q", r.Texts())
	}
}

func TestOnlyWhatNeedsNoHostIsOfferedWhileItIsLost(t *testing.T) {
	r := remoteRig(t, with(idle("a"), working))
	r.content.SetLink(miniLost)
	var on []string
	for _, m := range r.content.table()[:2] {
		for _, c := range m.commands {
			if !c.off {
				on = append(on, c.key)
			}
		}
	}
	on = slices.DeleteFunc(on, func(key string) bool { return key == quitKey })
	if want := []string{settingsKey, "preferences.openFile", connectKey, retryKey, closeWindowKey, revealKey}; !slices.Equal(on, want) {
		t.Errorf("offered %q, want %q", on, want)
	}
}

func TestANewerHostsStatusIsUnknownAndNeverIdle(t *testing.T) {
	r := remoteRig(t, with(idle("a"), func(s *chat.Summary) { s.Status = "hibernating" }), with(idle("b"), func(s *chat.Summary) { s.Verdict = "vetoed" }))
	r.wantRow("a", look.IconUnknown, "Status unknown. Update Orca to see it")
	r.wantRow("b", look.IconWarning, r.content.kit.Words.Text("verdict.unconfirmed"))
	if r.content.showOverview(); !r.Says("1 with unknown status") {
		t.Errorf("the overview says %q", r.Texts())
	}
}

func TestAHostsClockThatIsAheadGivesNoNegativeTime(t *testing.T) {
	r := overviewRig(t)
	early := approval(1)
	early.Began = began.Add(time.Hour)
	r.apply(r.asking("a", early), with(with(idle("b"), working), func(s *chat.Summary) { s.Since, s.Active = early.Began, early.Began }))
	if !slices.Contains(r.Texts(), "now") || slices.ContainsFunc(r.Texts(), func(said string) bool { return strings.Contains(said, "-") }) {
		t.Errorf("the overview says %q", r.Texts())
	}
}

func TestAHostsClockThatIsBehindMakesNoChatQuiet(t *testing.T) {
	r := remoteRig(t, idle("a"))
	r.Wait(time.Since(r.Now()))
	there := r.Now().Add(-time.Hour)
	r.apply(with(with(idle("a"), working), func(s *chat.Summary) { s.Since, s.Active = there, there }))
	r.wantRow("a", look.IconWorking, "Demo · Working")
	r.tick(3*time.Minute + time.Second)
	r.wantRow("a", look.IconWorking, "Demo · Quiet for 3 min")
	if r.content.showOverview(); !r.Says("· 3m · quiet for 3 min") {
		t.Errorf("the overview says %q", r.Texts())
	}
}

func TestEachOfSeveralWindowsKeepsItsOwnKeyboard(t *testing.T) {
	first := newRig(t, idle("a"), idle("b"))
	second := &rig{Window: &controltest.Window{Window: fyne.CurrentApp().NewWindow("")}, t: t, history: first.history, drafts: map[chat.ID]chat.Content{}}
	second.content = New(second.Window, settingsIn("fr"), State{}, Intents{
		Terminal: noTerminal,
		Chats:    second.chats(), Compose: second.compose(), Review: second.review(), Worktrees: second.worktrees(), Desktop: second.desktop(), Hosts: second.hosts(),
	})
	second.Resize(fyne.NewSize(720, 520))
	second.content.SetLink(onMini)
	second.apply(idle("x"))
	first.chord(mod, fyne.Key2)
	first.answer()
	first.typeText("here")
	second.typeText("there")
	second.content.SetLink(miniLost)
	first.wantComposer("b", "here")
	second.wantComposer("x", "there")
	first.wantRow("a", look.IconIdle, "Demo")
}
