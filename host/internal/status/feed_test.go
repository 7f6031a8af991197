package status

import (
	"strconv"
	"testing"

	"orca/chat"
)

func listed(id string, status chat.Status) chat.Summary {
	return chat.Summary{Record: chat.Record{ID: chat.ID(id), Listed: true}, Status: status}
}

func TestStatusesThatArriveTogetherAreOneUpdate(t *testing.T) {
	var feed Feed
	for _, status := range []chat.Status{chat.Working, chat.Idle} {
		for i := range 247 {
			feed.Publish(listed(strconv.Itoa(i), status))
		}
	}
	update, version, _ := feed.Since(0)
	if len(update.Changed) != 247 || update.Changed[0].Status != chat.Idle {
		t.Errorf("the update has %d statuses", len(update.Changed))
	}
	feed.Publish(listed("0", chat.Idle))
	if _, _, changed := feed.Since(version); changed == nil {
		t.Error("the same status again made an update")
	}
}

func TestRestoredStatusNeverReplacesALiveOne(t *testing.T) {
	var feed Feed
	feed.Publish(listed("a", chat.Working))
	feed.Restore([]chat.Summary{listed("a", chat.Idle)})
	if update, _, _ := feed.Since(0); update.Changed[0].Status != chat.Working {
		t.Errorf("the chat is %s", update.Changed[0].Status)
	}
}

func TestUnlistedChatIsRemoved(t *testing.T) {
	var feed Feed
	feed.Publish(listed("a", chat.Idle))
	_, version, _ := feed.Since(0)
	_, _, changed := feed.Since(version)
	feed.Publish(chat.Summary{Record: chat.Record{ID: "a"}})
	<-changed
	if update, _, _ := feed.Since(version); len(update.Changed) != 0 || len(update.Removed) != 1 {
		t.Errorf("the update is %+v", update)
	}
}
