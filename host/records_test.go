package host

import (
	"path/filepath"
	"testing"

	"orca/chat"
)

func TestCreateRefusesAnUnknownAgentOrFolder(t *testing.T) {
	story(t, func(r *rig) {
		_, err := r.Create(r.Context(), "nobody", r.folder)
		r.wantRefusal(err, chat.AgentUnknown)
		_, err = r.Create(r.Context(), puppetAgent, filepath.Join(r.folder, "nowhere"))
		r.wantRefusal(err, chat.FolderMissing)
	})
}

func TestNamePinAndUnreadSurviveARestart(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().finish(chat.Completed)
		r.must(r.Rename(r.Context(), c.id, " two\nlines "))
		r.must(r.Pin(r.Context(), c.id, true))
		r.must(r.MarkUnread(r.Context(), c.id, false))
		r.restart()
		if got := c.summary(); got.Name != "two lines" || !got.Pinned || got.Unread {
			r.Errorf("summary is %+v", got)
		}
	})
}

func TestNameOrPinKeepsAChatWithNoMessageListed(t *testing.T) {
	story(t, func(r *rig) {
		named, pinned, closed := r.newChat(), r.newChat(), r.newChat()
		r.newChat()
		r.must(r.Rename(r.Context(), named.id, "for tomorrow"))
		r.must(r.Pin(r.Context(), pinned.id, true))
		r.must(r.Rename(r.Context(), closed.id, "never mind"))
		r.must(r.CloseChat(r.Context(), closed.id))
		r.restart()
		named.wantStatus(chat.Idle, "")
		pinned.wantStatus(chat.Idle, "")
		all, err := r.List(r.Context(), true)
		if r.must(err); len(all) != 2 || named.summary().Name != "for tomorrow" {
			r.Errorf("the chats are %+v", all)
		}
	})
}

func TestAgentChangesOnlyUntilItHasASession(t *testing.T) {
	story(t, func(r *rig) {
		c := r.newChat()
		r.must(r.SetAgent(r.Context(), c.id, "other"))
		c.send("hello")
		r.wantRefusal(r.SetAgent(r.Context(), c.id, puppetAgent), chat.ChatBusy)
		c.agent().begin()
		c.agent().finish(chat.Completed)
		r.wantRefusal(r.SetAgent(r.Context(), c.id, puppetAgent), chat.ChatStarted)
		if got := c.summary().Agent; got != "other" {
			r.Errorf("the agent is %q", got)
		}
	})
}

func TestStartAfreshKeepsTheHistoryAndForgetsTheSession(t *testing.T) {
	story(t, func(r *rig) {
		c := r.workingChat()
		c.agent().finish(chat.Completed)
		r.must(r.StartAfresh(r.Context(), c.id))
		c.send("next")
		c.wantHistory("message accepted: first", "turn completed", "note completed (freshSession)", "message sent: next", "turn running")
		r.wantProcesses(2, 1)
		if resume := c.agent().launch.Resume; resume != "" {
			r.Errorf("resumed %q", resume)
		}
	})
}
