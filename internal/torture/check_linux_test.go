package torture

import (
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"orca/chat"
	"orca/internal/testrig/actor"
	"orca/internal/testrig/headless"
	"orca/journal"
)

// findings are broken promises, each after the name of its rule.
type findings []string

func (f *findings) add(rule, format string, args ...any) {
	*f = append(*f, rule+": "+fmt.Sprintf(format, args...))
}

// check holds a host that has just started to all that earlier ones promised.
func (w *world) check() []string {
	found := slices.Concat(w.checkStatuses(), w.checkProcesses(), w.checkFile())
	reached := map[string]int{}
	for _, entry := range actor.Log(w.t, w.Root) {
		if entry.Shared != "" {
			found.add("doubled agent", "two processes had the session %s", entry.Shared)
		} else if reached[entry.Message]++; reached[entry.Message] == 2 {
			found.add("delivered twice", "%q", entry.Message)
		}
	}
	for _, u := range w.users {
		history, err := w.history(u.id)
		if err != nil {
			found.add("unreadable", "%s: %v", u.id, err)
			continue
		}
		found = slices.Concat(found, u.checkSends(history, reached), u.checkShown(history.Items()))
		u.checked, u.earlier = history.Items(), nil
		for _, err := range u.surprises {
			found.add("refused", "%s: %v", u.id, err)
		}
	}
	return found
}

// checkStatuses looks at every update from the first on, until each chat has a status.
func (w *world) checkStatuses() (found findings) {
	ctx, cancel := context.WithTimeout(w.t.Context(), headless.Patience)
	defer cancel()
	known := map[chat.ID]bool{}
	for watch := w.Client.WatchStatuses(); len(known) < len(w.users); {
		update, err := watch.Next(ctx)
		if err != nil || update.Trouble != nil {
			found.add("no status", "only %d chats have one: %v, %v", len(known), err, update.Trouble)
			break
		}
		found = append(found, checkIdle(update.Changed)...)
		for _, summary := range update.Changed {
			if summary.Status != "" {
				known[summary.ID] = true
			}
		}
	}
	return found
}

func (w *world) checkWithNoHost() findings {
	var list []chat.Summary
	w.must(json.Unmarshal([]byte(w.Do("chat", "list", "--json")), &list))
	found := checkIdle(list)
	if len(list) != len(w.users) {
		found.add("no status", "with no host, %d chats are listed", len(list))
	}
	return found
}

func checkIdle(list []chat.Summary) (found findings) {
	for _, summary := range list {
		if summary.Status == chat.Working || summary.Status == chat.Waiting || summary.Stopping {
			found.add("false status", "%s reads %s", summary.ID, summary.Status)
		}
	}
	return found
}

func (w *world) checkProcesses() (found findings) {
	for _, survivor := range w.Survivors(w.patience) {
		found.add("survivor", "%s", survivor)
	}
	return found
}

func (w *world) openJournal(mode string) *sql.DB {
	address := url.URL{Scheme: "file", Path: filepath.Join(w.Profile, journal.FileName), RawQuery: "mode=" + mode}
	db, err := sql.Open("sqlite3", address.String())
	w.must(err)
	return db
}

func (w *world) checkFile() (found findings) {
	db := w.openJournal("ro")
	defer db.Close()
	var verdict string
	if err := db.QueryRow("PRAGMA integrity_check").Scan(&verdict); verdict != "ok" {
		found.add("integrity", "%s (%v)", verdict, err)
	}
	return found
}

func (w *world) history(id chat.ID) (*chat.History, error) {
	history := &chat.History{}
	for watch := w.Client.Watch(id, chat.Range{At: chat.End, Before: 1000}); ; {
		update, err := watch.Next(w.t.Context())
		history.Apply(update)
		from, _ := history.Window()
		if err != nil || from == 0 {
			return history, err
		}
		watch.Load(chat.Range{At: from, Before: 1000})
	}
}

func (u *user) checkSends(history *chat.History, reached map[string]int) (found findings) {
	stored := map[string][]string{}
	for _, followUp := range history.Queue().FollowUps {
		stored[followUp.ClientID] = append(stored[followUp.ClientID], followUp.Text)
		if reached[followUp.Text] > 0 {
			found.add("false state", "%q reached the agent and is still queued", followUp.Text)
		}
	}
	for _, item := range history.Items() {
		if item.Kind != chat.KindMessage {
			continue
		}
		stored[item.ClientID] = append(stored[item.ClientID], item.Text)
		if arrived := reached[item.Text] > 0; item.State != chat.Unknown && arrived != (item.State == chat.Accepted) {
			found.add("false state", "%q is %s, and reached the agent: %t", item.Text, item.State, arrived)
		}
	}
	for clientID, text := range u.acknowledged {
		if !slices.Equal(stored[clientID], []string{text}) {
			found.add("lost send", "%q is stored as %q", text, stored[clientID])
		}
	}
	for clientID := range u.followUps {
		if len(stored[clientID]) != 1 {
			found.add("lost item", "the follow-up %s is stored as %q", clientID, stored[clientID])
		}
	}
	return found
}

// identity outlasts the move of a message or a turn to the end of its history.
func identity(item chat.Item) string {
	switch item.Kind {
	case chat.KindMessage:
		return item.ClientID
	case chat.KindTurn:
		return item.Began.String()
	default:
		return fmt.Sprint(item.Position)
	}
}

func (u *user) checkShown(items []chat.Item) (found findings) {
	stored := map[string]chat.Item{}
	for _, item := range items {
		if stored[identity(item)] = item; item.Open() {
			found.add("false status", "%s has an open %s", u.id, item.Kind)
		}
	}
	for _, shown := range slices.Concat(u.checked, u.earlier) {
		now := stored[identity(shown)]
		if grown := now.Kind == shown.Kind && strings.HasPrefix(now.Text, shown.Text); !grown || !shown.Open() && !reflect.DeepEqual(now, shown) {
			found.add("lost item", "%s showed %.300s and now has %.300s", u.id, fmt.Sprintf("%+v", shown), fmt.Sprintf("%+v", now))
		}
	}
	for _, position := range u.answered {
		if card := stored[fmt.Sprint(position)]; card.State != chat.Answered {
			found.add("lost answer", "the card at %d of %s is %s", position, u.id, card.State)
		}
	}
	return found
}
