package host

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"
	"time"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/host/internal/terminal"
	"orca/host/internal/timeline"
	"orca/journal"
)

// listingLimit bounds how long an agent may take to list its conversations.
const listingLimit = 30 * time.Second

// Adoptable lists the conversations that were begun in a folder outside Orca, as
// in a terminal, and have no chat. An agent that isn't installed has none.
func (h *Host) Adoptable(ctx context.Context, folder string) (chat.Adoptables, error) {
	dir, _, err := findFolder(folder)
	if err != nil {
		return chat.Adoptables{}, err
	}
	taken, err := h.ownSessions(ctx)
	if err != nil {
		return chat.Adoptables{}, err
	}
	return h.adoptable(ctx, h.launcher.Agents(), dir, func(session string) bool { return !taken[session] })
}

// ownSessions returns the sessions that a chat has, or that Orca began.
func (h *Host) ownSessions(ctx context.Context) (map[string]bool, error) {
	j, err := h.storage.journal()
	if err != nil {
		if nothingStored(err) {
			err = nil
		}
		return nil, err
	}
	own, err := j.Sessions(ctx)
	if err != nil {
		return nil, err
	}
	entries, err := j.Entries(ctx)
	for _, entry := range entries {
		own[entry.Record.Session], own[timeline.Adopted(entry.Record)] = true, true
	}
	return own, err
}

func (h *Host) adoptable(ctx context.Context, agents []chat.Agent, dir string, wanted func(string) bool) (chat.Adoptables, error) {
	found, troubles := make([][]chat.Adoptable, len(agents)), make([]error, len(agents))
	err := h.attended(ctx, func(ctx context.Context) error {
		var listing sync.WaitGroup
		for i, known := range agents {
			listing.Go(func() {
				troubles[i] = try(func() (err error) {
					found[i], err = h.keptBy(ctx, known.Name, dir, wanted)
					return err
				})
			})
		}
		listing.Wait()
		return ctx.Err()
	})
	all, seen := chat.Adoptables{Conversations: []chat.Adoptable{}}, map[string]bool{}
	for i, known := range agents {
		if troubles[i] != nil {
			all.Troubles = append(all.Troubles, unreadable(chat.ArchiveUnreadable, known.Title, troubles[i]))
		}
		for _, conversation := range found[i] {
			if !seen[conversation.Session] { // two agents may share an account
				seen[conversation.Session] = true
				all.Conversations = append(all.Conversations, conversation)
			}
		}
	}
	slices.SortStableFunc(all.Conversations, func(a, b chat.Adoptable) int { return b.Active.Compare(a.Active) })
	return all, err
}

func (h *Host) keptBy(ctx context.Context, name, dir string, wanted func(string) bool) (found []chat.Adoptable, err error) {
	archive, _ := h.launcher.Archive(name) // what keeps an agent from starting is told elsewhere
	if archive == nil {
		return nil, nil
	}
	ctx, cancel := context.WithTimeout(ctx, listingLimit)
	defer cancel()
	kept, err := archive.List(ctx, dir, wanted)
	for _, k := range kept {
		found = append(found, chat.Adoptable{
			Agent: name, Session: k.Session, Dir: dir, Title: oneline.Of(k.Title, nameRunes), Active: k.Active, Running: archive.Holders(k.Session) > 0,
		})
	}
	return found, err
}

func unreadable(reason chat.Reason, agent string, err error) *chat.Refusal {
	return chat.Refuse(reason, chat.Facts{Agent: agent, Detail: chat.RefusalOf(err).Facts.Detail})
}

// Adopt begins to make a chat of one of a folder's [Host.Adoptable] conversations, which goes
// on in the same session. The start of the session's id will do, and without an agent each is
// asked. If a chat has the session already, that one is listed. It goes on as [Host.Import]
// does, and once it is done has one outcome.
func (h *Host) Adopt(_ context.Context, agent, folder, session string) (chat.Import, error) {
	j, err := h.storage.writable()
	if err != nil {
		return chat.Import{}, err
	}
	job, err := h.imports.Add(h.lifetime, folder)
	if err != nil {
		return chat.Import{}, err
	}
	return h.runJob(job, func() error {
		return job.RunOne(func(ctx context.Context, progress func(float64)) (chat.Imported, error) {
			result, err := chatWith(ctx, j, session)
			if err == nil && result.Chat == "" {
				result, err = h.adopt(ctx, j, agent, folder, session, progress)
			}
			if err == nil {
				err = h.Reopen(h.lifetime, result.Chat)
			}
			if err == nil {
				_ = h.catchUp(ctx, result.Chat, onOpening) // the history tells of a failure
			}
			return result, err
		})
	}), nil
}

// chatWith returns the chat that has a session, or else the one that was begun as it, if any.
func chatWith(ctx context.Context, j *journal.Journal, session string) (found chat.Imported, err error) {
	if session == "" {
		return found, chat.Refuse(chat.SessionUnknown, chat.Facts{})
	}
	entries, err := j.Entries(ctx)
	for _, entry := range entries {
		record := entry.Record
		has := record.Session == session && record.Until == ""
		if has || timeline.Adopted(record) == session {
			found = chat.Imported{Chat: record.ID, Key: timeline.TerminalKey + session, Name: record.Name, Outcome: chat.Present}
		}
		if has {
			break
		}
	}
	return found, err
}

func (h *Host) adopt(ctx context.Context, j *journal.Journal, agent, folder, session string, progress func(float64)) (result chat.Imported, err error) {
	found, err := h.findAdoptable(ctx, agent, folder, session)
	if err == nil {
		result, err = chatWith(ctx, j, found.Session)
	}
	if err != nil || result.Chat != "" {
		return result, err
	}
	archive, err := h.launcher.Archive(found.Agent)
	if archive == nil {
		return result, cmp.Or(err, error(chat.Refuse(chat.AgentUnable, chat.Facts{Agent: h.title(found.Agent)})))
	}
	from := terminal.Conversation{Archive: archive, Agent: h.title(found.Agent), Dir: found.Dir, Session: found.Session, Running: found.Running}
	source, read := from.Source(found), 0
	result, err = h.takeIn(ctx, source, "", func(bytes int) {
		read += bytes
		progress(min(0.99, float64(read)/float64(max(1, source.Size))))
	})
	if err != nil && ctx.Err() == nil && chat.RefusalOf(err).Code != chat.CodeStorage {
		err = unreadable(chat.ArchiveUnreadable, from.Agent, err)
	}
	return result, err
}

func (h *Host) findAdoptable(ctx context.Context, agent, folder, start string) (none chat.Adoptable, err error) {
	dir, _, err := findFolder(folder)
	agents := h.launcher.Agents()
	if err == nil && agent != "" {
		agents = make([]chat.Agent, 1)
		agents[0], err = h.agent(agent)
	}
	if err != nil {
		return none, err
	}
	all, err := h.adoptable(ctx, agents, dir, func(session string) bool { return strings.HasPrefix(session, start) })
	switch facts := (chat.Facts{Name: oneline.Of(start, nameRunes), Path: dir}); {
	case err != nil:
		return none, err
	case len(all.Conversations) == 1:
		return all.Conversations[0], nil
	case len(all.Conversations) > 1:
		return none, chat.Refuse(chat.SessionAmbiguous, facts)
	case len(all.Troubles) > 0:
		return none, all.Troubles[0]
	default:
		return none, chat.Refuse(chat.SessionUnknown, facts)
	}
}
