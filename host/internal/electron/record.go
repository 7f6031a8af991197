package electron

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"orca/chat"
)

// record is what the Electron Orca knows of a chat, apart from its history.
type record struct {
	SessionID string  `json:"sessionId"`
	Provider  string  `json:"provider"`
	Name      string  `json:"conversationName"`
	CreatedAt float64 `json:"createdAt"`
	UpdatedAt float64 `json:"updatedAt"`
	// A mode is left behind, so that nothing runs unasked.
	Options  struct{ Model, Effort string } `json:"options"`
	Location struct{ WorkspaceID string }   `json:"location"`
	Chain    []struct {
		handle
		Handle handle `json:"handle"`
	} `json:"providerHandleChain"`

	closed bool
}

// handle is an agent's own name for a conversation.
type handle struct {
	SessionID string `json:"sessionId"`
	ThreadID  string `json:"threadId"`
}

func (h handle) session() string { return cmp.Or(h.ThreadID, h.SessionID) }

func (h handle) agent() string {
	switch {
	case h.ThreadID != "":
		return "codex"
	case h.SessionID != "":
		return "claude"
	default:
		return ""
	}
}

// decodeRecord takes what it can: a field of another type costs only itself.
func decodeRecord(id string, text []byte) *record {
	r := &record{}
	_ = json.Unmarshal(text, r)
	r.SessionID = cmp.Or(id, r.SessionID)
	return r
}

// handle returns the last link of the chain.
func (r *record) handle() handle {
	if len(r.Chain) == 0 {
		return handle{}
	}
	last := r.Chain[len(r.Chain)-1]
	return cmp.Or(last.Handle, last.handle)
}

// readRecords reads the records file, if there is one.
func readRecords(path string) ([]*record, error) {
	file, err := openRegular(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	} else if err != nil {
		return nil, unreadable(path, err)
	}
	defer file.Close()
	var store struct {
		SchemaVersion int                        `json:"schemaVersion"`
		Records       map[string]json.RawMessage `json:"records"`
		Visible       *[]string                  `json:"visibleSessionIds"`
	}
	text, err := io.ReadAll(transform.NewReader(file, unicode.BOMOverride(transform.Nop)))
	if err == nil {
		err = json.Unmarshal(text, &store)
	}
	if store.SchemaVersion > recordsVersion && store.Records == nil {
		return nil, chat.Refuse(chat.ElectronNewer, chat.Facts{Path: path})
	} else if err != nil && store.Records == nil {
		return nil, unreadable(path, err)
	}
	visible := map[string]bool{}
	for id := range slices.Values(*cmp.Or(store.Visible, new([]string))) {
		visible[id] = true
	}
	var records []*record
	for id, text := range store.Records {
		r := decodeRecord(id, text)
		r.closed = store.Visible != nil && !visible[id]
		records = append(records, r)
	}
	return records, nil
}

// hashed is an id as the name of a folder.
func hashed(id string) string {
	sum := sha256.Sum256([]byte(id))
	return hex.EncodeToString(sum[:16])
}

// folderIn returns the folder of this machine that a workspace's id spells out, if any.
func folderIn(workspaceID string) string {
	for part := range strings.SplitSeq(workspaceID, "::") {
		if !filepath.IsAbs(part) {
			continue
		}
		if info, err := os.Stat(part); err == nil && info.IsDir() {
			return filepath.Clean(part)
		}
	}
	return ""
}

// milli gives the zero time for what can't be a date.
func milli(unix float64) time.Time {
	const year9999 = 253370764800000
	if unix <= 0 || unix >= year9999 {
		return time.Time{}
	}
	return time.UnixMilli(int64(unix))
}
