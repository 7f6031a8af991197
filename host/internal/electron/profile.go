package electron

import (
	"cmp"
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"orca/chat"
	"orca/host/internal/intake"
	"orca/host/internal/oneline"
	"orca/journal"
)

// The newest versions that are known, and the oldest shared file that was released.
const (
	perChatVersion = 2
	sharedVersion  = 4
	recordsVersion = 2
	oldestShared   = 3
)

const keyPrefix = "electron:"

// parts are all that a profile has of one chat. Any may be missing.
type parts struct {
	key       string
	workspace string // its id, hashed
	record    *record
	history   *history
	trouble   error
}

// profile gathers the parts of each chat.
type profile struct {
	chats     map[string]*parts
	snapshots []*snapshot
}

// Source is the [intake.Source] of a profile's folder, or of the shared file or
// the folder of per-chat files in it.
func Source(ctx context.Context, path, scratch string) (*intake.Found, error) {
	if base := filepath.Base(path); (base == sharedName || base == perChatName) && !IsProfile(path) {
		path = filepath.Dir(path)
	}
	if !IsProfile(path) {
		return nil, nil
	}
	p := &profile{chats: map[string]*parts{}}
	found := &intake.Found{Close: p.close}
	// A part that is unusable costs only what it holds.
	for _, trouble := range []error{p.addRecords(path), p.addShared(ctx, path, scratch)} {
		if trouble != nil {
			file := filepath.Base(chat.RefusalOf(trouble).Facts.Path)
			found.Conversations = append(found.Conversations, intake.Conversation{Key: keyPrefix + file, Record: chat.Record{Name: file}, Trouble: trouble})
		}
	}
	for _, file := range Files(path) {
		p.addFile(ctx, file, scratch)
	}
	troubles := len(found.Conversations)
	for _, key := range slices.Sorted(maps.Keys(p.chats)) {
		if c := p.chats[key]; c.history != nil || c.trouble != nil || c.record.handle().session() != "" {
			found.Conversations = append(found.Conversations, c.conversation())
		}
	}
	switch {
	case ctx.Err() != nil:
		p.close()
		return nil, ctx.Err()
	case len(found.Conversations) == 0: // as in one of our own profiles
		p.close()
		return nil, nil
	case troubles == len(found.Conversations):
		p.close()
		return nil, found.Conversations[troubles-1].Trouble
	}
	return found, nil
}

func (p *profile) close() {
	for _, s := range p.snapshots {
		s.close()
	}
}

func (p *profile) chat(key string) *parts {
	if p.chats[key] == nil {
		p.chats[key] = &parts{key: key}
	}
	return p.chats[key]
}

func (p *profile) addRecord(r *record) {
	c := p.chat(keyPrefix + hashed(r.SessionID))
	if c.record == nil || r.UpdatedAt >= c.record.UpdatedAt {
		c.record = r
	}
}

func (p *profile) addRecords(dir string) error {
	records, err := readRecords(filepath.Join(dir, recordsName))
	for _, r := range records {
		p.addRecord(r)
	}
	return err
}

func (p *profile) addShared(ctx context.Context, dir, scratch string) error {
	path := filepath.Join(dir, sharedName)
	if _, err := os.Stat(path); os.IsNotExist(err) {
		return nil
	}
	// The journal of one of our own profiles may be open in this process, whose locks a copy would drop.
	if _, err := os.Stat(filepath.Join(dir, "profile.lock")); err == nil && !journal.IsElectrons(path) {
		return nil
	}
	s, err := takeSnapshot(ctx, path, scratch, false)
	if err != nil {
		return err
	}
	p.snapshots = append(p.snapshots, s)
	epochs, err := s.usableSessions()
	if err != nil {
		return err
	}
	for session, epoch := range epochs {
		c, h := p.chat(keyPrefix+hashed(session)), &history{snapshot: s, session: session, epoch: epoch}
		if c.trouble = h.survey(ctx); c.trouble == nil {
			c.history = h
		}
		var workspace string
		if s.QueryRow("SELECT workspace_id FROM journal_sessions WHERE session_id=?", session).Scan(&workspace) == nil && workspace != "" {
			if c.record == nil {
				c.record = &record{SessionID: session}
			}
			c.record.Location.WorkspaceID = cmp.Or(c.record.Location.WorkspaceID, workspace)
		}
	}
	return p.addSharedRecords(s)
}

func (p *profile) addSharedRecords(s *snapshot) error {
	if !s.tables["agent_session_records"] {
		return nil
	}
	var session string
	var text []byte
	var records []*record
	err := s.each([]any{&session, &text}, func() error {
		records = append(records, decodeRecord(session, text))
		return nil
	}, "SELECT session_id, record_json FROM agent_session_records")
	for _, r := range records {
		r.closed = s.tables["agent_session_tabs"] && s.count("agent_session_tabs", "session_id=?", r.SessionID) == 0
		if known := p.chat(keyPrefix + hashed(r.SessionID)).record; known != nil {
			r.Location.WorkspaceID = cmp.Or(r.Location.WorkspaceID, known.Location.WorkspaceID)
		}
		p.addRecord(r)
	}
	if err != nil {
		return unreadable(s.source, err)
	}
	return nil
}

// addFile prefers, for a chat that is in both forms, the one that was written last.
func (p *profile) addFile(ctx context.Context, file File, scratch string) {
	c := p.chat(file.Key)
	c.workspace = file.workspace
	h, err := file.history(ctx, scratch)
	switch {
	case err != nil:
		c.trouble = err
	case c.history == nil || h.latest > c.history.latest:
		c.history = h
		p.snapshots = append(p.snapshots, h.snapshot)
	default:
		h.close()
	}
	if c.history != nil && c.trouble != nil { // the other form, which may have been the later
		c.history.notes, c.trouble = append(c.history.notes, chat.RefusalOf(c.trouble)), nil
	}
}

// usableSessions is sessions, or why the file is of no use.
func (s *snapshot) usableSessions() (map[string]string, error) {
	epochs, err := s.sessions()
	switch alien := len(s.tables) > 0 && !s.tables["journal_rows"]; {
	case s.newer() && (err != nil || alien):
		return nil, chat.Refuse(chat.ElectronNewer, chat.Facts{Path: s.source})
	case !s.perChat && s.version < oldestShared && s.version > 0 && !s.tables["chats"]:
		return nil, chat.Refuse(chat.ElectronUnreleased, chat.Facts{Path: s.source})
	case alien:
		return nil, chat.Refuse(chat.ImportUnknown, chat.Facts{Path: s.source})
	case err != nil:
		return nil, unreadable(s.source, err)
	}
	return epochs, nil
}

func (s *snapshot) newer() bool {
	return s.version > sharedVersion || s.perChat && s.version > perChatVersion
}

func (c *parts) conversation() intake.Conversation {
	r, h := cmp.Or(c.record, &record{}), cmp.Or(c.history, &history{})
	link := r.handle()
	if r.Provider == "" { // the record is lost, and the epoch's first row is the next best
		link = cmp.Or(link, h.handle)
	}
	workspace := c.workspace
	if id := r.Location.WorkspaceID; id != "" {
		workspace = hashed(id)
	}
	from := intake.Conversation{
		Key: c.key, Stamp: cmp.Or(h.stamp, "none"), Size: h.size, Trouble: c.trouble, Workspace: workspace,
		Active: cmp.Or(milli(float64(h.latest)), milli(r.UpdatedAt)),
		Record: chat.Record{
			Name: cmp.Or(r.Name, h.prompt), Agent: cmp.Or(r.Provider, link.agent()), Session: link.session(), Dir: folderIn(r.Location.WorkspaceID),
			Options: chat.Options{Model: r.Options.Model, Effort: r.Options.Effort}, Listed: !r.closed, Created: milli(r.CreatedAt),
		},
		Read: h.read,
	}
	if c.history == nil {
		from.Read = func(_ context.Context, to intake.Sink) error {
			to.Note(chat.Refuse(chat.ElectronNoHistory, chat.Facts{}))
			return nil
		}
	}
	return from
}

func name(prompt string) string {
	const runes = 60
	return strings.Clone(oneline.Of(prompt, runes))
}
