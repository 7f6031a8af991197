package journal

import (
	"slices"
	"testing"

	"orca/chat"
)

func TestLiveEntriesLeaveOutOnlyClosedChatsAtRest(t *testing.T) {
	j := openWithChat(t)
	edit := func(change func(*chat.Record)) func(*Tx) { return func(tx *Tx) { tx.EditRecord(change) } }
	store := func(record string) func(*Tx) {
		return func(tx *Tx) {
			tx.history.exec("UPDATE chats SET record=? WHERE number=?", []byte(record), tx.history.number)
		}
	}
	for id, change := range map[chat.ID]func(*Tx){
		"closed":        edit(func(r *chat.Record) { r.Name, r.Origin = `"listed":true`, &chat.Origin{Key: "copied"} }),
		"closed, amiss": store(`{"listed":false,"created":7}`),
		"listed":        edit(func(r *chat.Record) { r.Listed = true }),
		"later":         edit(func(r *chat.Record) { r.Later = &chat.Later{} }),
		"owed":          edit(func(r *chat.Record) { r.Origin = &chat.Origin{Owed: true} }),
		"leased":        func(tx *Tx) { tx.SetLease([]byte("process")) },
		"unfinished":    func(tx *Tx) { tx.Add("", reply(chat.Running, "")) },
		"unreadable":    store(`{"listed":fal`),
	} {
		must(t, j.Create(chat.Record{ID: id}))
		must(t, j.Write(id, Transition{add("said"), step(change)}))
	}
	all, err := j.Entries(t.Context())
	must(t, err)
	live, err := j.LiveEntries(t.Context())
	must(t, err)
	var left []chat.ID
	for _, entry := range all {
		if !slices.ContainsFunc(live, func(e Entry) bool { return e.Record.ID == entry.Record.ID }) {
			if left = append(left, entry.Record.ID); entry.Record.Listed {
				t.Errorf("%q is in neither list", entry.Record.ID)
			}
		}
	}
	if slices.Sort(left); !slices.Equal(left, []chat.ID{"closed", "closed, amiss"}) {
		t.Errorf("left out %q", left)
	}
}

func TestMistypedFieldCostsARecordNoOtherField(t *testing.T) {
	got := decodeRecord("id", []byte(`{"name":7,"agent":"demo","dir":"/work","session":"s","listed":true}`))
	if got.Agent != "demo" || got.Dir != "/work" || got.Session != "s" || !got.Listed {
		t.Errorf("it was read as %+v", got)
	}
}
