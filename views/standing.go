package views

import (
	"cmp"
	"maps"
	"slices"
	"time"

	"orca/chat"
	"orca/i18n"
	"orca/views/internal/chatpane"
	"orca/views/internal/control"
	"orca/views/internal/look"
	"orca/views/internal/veil"
)

// standing is what the window keeps while its host is out of reach.
type standing struct {
	link Link
	// lastKnown holds the summaries that are veiled meanwhile.
	lastKnown map[chat.ID]chat.Summary
	// probes wait for the host.
	probes     []func()
	retryNow   *control.Button // of the banner
	read       []readHistory   // the latest first
	skew       time.Duration   // by how much the host's clock is ahead
	catchingUp bool            // the update in hand tells what happened at any time
}

// name is what the host is called in a sentence.
func (l Link) name(words *i18n.Words) string {
	return cmp.Or(l.Machine, words.Text("hosts.theBackground"))
}

func (l Link) fill(words *i18n.Words, key string) string {
	return words.Fill(key, i18n.Args{"Host": l.name(words)})
}

// own reports whether the window runs its chats itself.
func (l Link) own() bool { return l.Machine == "" && !l.Served }

func (l Link) says(words *i18n.Words) string {
	switch l.State {
	case Connecting:
		return l.fill(words, "reach.connecting")
	case Lost:
		return l.fill(words, "reach.lost")
	default:
		return ""
	}
}

func (w *Window) reached() bool { return w.link.State == Reached }

// complete reports whether the list is known to hold every chat.
func (w *Window) complete() bool { return w.listKnown && w.trouble == nil && w.reached() }

// veil returns the summaries of an update as they may be shown.
func (w *Window) veil(statuses chat.Statuses) []chat.Summary {
	for _, id := range statuses.Removed {
		delete(w.lastKnown, id)
	}
	shown := make([]chat.Summary, len(statuses.Changed))
	for i, summary := range statuses.Changed {
		if shown[i] = veil.Understood(summary); !w.reached() {
			w.lastKnown[summary.ID], shown[i] = shown[i], veil.Unreached(summary, w.link.name(w.kit.Words))
		}
	}
	return shown
}

// lose veils every chat.
func (w *Window) lose() {
	w.lastKnown = map[chat.ID]chat.Summary{}
	w.restate(w.veil(chat.Statuses{Changed: slices.Collect(w.board.Every())}))
	w.keepHistory()
}

// regain puts back what was last known, against which the next update tells its news.
func (w *Window) regain() {
	summaries, probes := slices.Collect(maps.Values(w.lastKnown)), w.probes
	w.lastKnown, w.probes = nil, nil
	w.restate(summaries)
	w.pane.ShowTrouble(nil)
	for _, probe := range probes {
		probe()
	}
}

// restate shows the chats in another light, which is no news of them.
func (w *Window) restate(summaries []chat.Summary) {
	w.list.Apply(chat.Statuses{Changed: summaries})
	w.sidebar.Changed(w.complete())
	w.board.Apply(chat.Statuses{Changed: summaries})
	w.showSummary(summaries)
}

// probe answers twice while the host is out of reach: with that, and later with what the host says.
func (w *Window) probe(agent string, found func(chat.Health)) {
	if w.reached() {
		w.chats.Probe(agent, found)
		return
	}
	w.probes = append(w.probes, func() { w.chats.Probe(agent, found) })
	unknown := chat.Health{Trouble: chat.Refuse(chat.HostUnreachable, chat.Facts{Host: w.link.name(w.kit.Words)})}
	w.desktop.Post(func() { found(unknown) })
}

// showHost marks the sidebar with a host that isn't the window's own.
func (w *Window) showHost() {
	name := cmp.Or(w.link.Machine, w.kit.Words.Text("hosts.background"))
	switch colors := w.kit.Colors; {
	case w.link.own():
		w.sidebar.SetHost("", "", colors.Muted)
	case w.link.State == Lost:
		w.sidebar.SetHost(name, look.IconUnreached, colors.Attention)
	default:
		w.sidebar.SetHost(name, look.IconHost, colors.Muted)
	}
}

// showAbsence fills a window that has no chat to show for as long as its host is out of reach.
func (w *Window) showAbsence() {
	words := w.kit.Words
	switch {
	case !w.reached() && (w.frame.main == nil || w.frame.welcome != nil || w.frame.absence != nil):
		icon, advice := look.IconHost, "reach.connectingMeans"
		if w.link.State == Lost {
			icon, advice = look.IconUnreached, "reach.lostMeans"
		}
		if w.frame.absence == nil {
			w.window.Canvas().Unfocus()
			w.frame.show(chatpane.NewAbsence(w.kit))
		}
		w.frame.absence.Say(icon, w.link.says(words), words.Text(advice))
	case w.frame.absence == nil:
	case w.listKnown && !w.expecting:
		w.showWelcome()
	default:
		w.frame.show(nil)
	}
}

// lostBanner says why the host is out of reach, and what the user can do.
func (w *Window) lostBanner(cause *chat.Refusal) *banner {
	w.retryNow = w.button("reach.retry", w.hosts.Retry)
	buttons := []*control.Button{w.retryNow}
	if w.link.Served {
		buttons = append(buttons, w.button(runHereKey, w.runHere))
	}
	title, words := w.link.says(w.kit.Words), w.kit.Words.Refusal(cause)
	switch stopped := cause.Reason == chat.HostAbsent || cause.Reason == chat.HostClosed; {
	case cause.Reason == chat.HostUnreachable: // whose words begin with the same
		title = ""
	case stopped && w.link.Served: // a refusal's words are about a command
		words = w.kit.Words.Text("reach.gone")
	case stopped:
		words = w.kit.Words.Text("reach.stopped")
	}
	b := newBannerSaying(w.kit, title, words, w.kit.Words.Particulars(cause), buttons...)
	b.label.Lines = 8 // ssh says what matters last
	return b
}

// showRetrying changes only the button's words, so that it keeps the keyboard from one try to the next.
func (w *Window) showRetrying() {
	label := w.kit.Words.Text("reach.retry")
	if w.link.Retrying {
		label = w.kit.Words.Text("reach.retrying")
	}
	if w.link.State == Lost && w.retryNow.Label() != label {
		w.retryNow.SetLabel(label)
		w.frame.banners[0].Refresh()
		w.frame.Refresh()
	}
}

func (w *Window) runHere() { w.hosts.RunHere(w.report("")) }

// lostCause is why the link is lost, and nil unless it is.
func (w *Window) lostCause() *chat.Refusal {
	if w.link.State != Lost {
		return nil
	}
	return cmp.Or(w.link.Cause, chat.Refuse(chat.HostLost, chat.Facts{}))
}

// whyUnreached is what to tell someone who asks for what needs the host.
func (w *Window) whyUnreached() string { return w.link.fill(w.kit.Words, "reach.notNow") }

// unreached tells the user so if the host is out of reach, and reports whether it is.
func (w *Window) unreached() bool {
	if !w.reached() {
		w.Tell(w.whyUnreached())
		w.tieToast(w.shown)
	}
	return !w.reached()
}
