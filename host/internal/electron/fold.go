package electron

import (
	"encoding/json"
	"io"
	"net/url"
	"strings"
	"time"
)

// row is any row of a history, or one mutation of a batch.
type row struct {
	Kind            string          `json:"kind"`
	ItemID          string          `json:"itemId"`
	Revision        float64         `json:"revision"`
	Body            json.RawMessage `json:"body"`
	StopEvent       json.RawMessage `json:"stopEvent"`
	QueueResume     json.RawMessage `json:"queueResume"`
	ClientMessageID string          `json:"clientMessageId"`
	State           string          `json:"state"`
	ProviderItemID  string          `json:"providerItemId"`
	Reason          string          `json:"reason"`
	ProviderHandle  handle          `json:"providerHandle"`
	SettlementID    string          `json:"settlementId"`

	Mutations []json.RawMessage `json:"mutations"`
}

// moment is when a row was written, in the order of rows and in Unix milliseconds.
type moment struct{ seq, ts int64 }

func (m moment) time() time.Time { return milli(float64(m.ts)) }

// span is where some bytes are in the spool.
type span struct{ offset, length int64 }

// slot is one item's place in the order. What the item says is in the spool.
type slot struct {
	body        span
	first, last moment
	revision    float64
	removed     bool
	unknown     bool // the body is a whole row that makes no sense

	// A turn has ended, once it has.
	turn  bool
	ended *moment
	// A user's message that was submitted has a delivery.
	fromUser bool
	delivery *delivery
}

type delivery struct {
	state  string
	reason span
}

// fold takes a history's rows in order, and keeps a few words for each item.
type fold struct {
	spool   io.Writer
	spooled int64
	err     error // the spool's first

	slots     []*slot
	byID      map[string]*slot
	submitted map[string]*slot
	settled   map[string]bool
}

func newFold(spool io.Writer) *fold {
	return &fold{spool: spool, byID: map[string]*slot{}, submitted: map[string]*slot{}, settled: map[string]bool{}}
}

// add folds a row in, or else keeps it as it is.
func (f *fold) add(at moment, text []byte) {
	var r row
	if json.Unmarshal(text, &r) != nil || !f.apply(at, r) {
		f.slots = append(f.slots, &slot{body: f.keep(text), first: at, last: at, unknown: true})
	}
}

func (f *fold) apply(at moment, r row) (understood bool) {
	switch {
	case r.Kind == "epoch":
	case r.Kind == "item" && r.ItemID != "" && present(r.Body):
		f.revise(at, r)
	case r.Kind == "tombstone" && (present(r.StopEvent) || present(r.QueueResume)):
	case r.Kind == "tombstone" && r.ItemID != "":
		f.remove(r)
	case r.Kind == "submission" && r.ClientMessageID != "" && present(r.Body):
		f.submit(at, r)
	case r.Kind == "dispatch":
		f.dispatch(r)
	case r.Kind == "lifecycle-batch":
		f.settle(at, r)
	default:
		return false
	}
	return true
}

func present(value json.RawMessage) bool {
	return len(value) > 0 && string(value) != "null" && string(value) != "false"
}

func (f *fold) revise(at moment, r row) {
	s := f.byID[r.ItemID]
	switch {
	case s == nil:
		s = &slot{first: at}
		f.slots, f.byID[r.ItemID] = append(f.slots, s), s
	case s.removed || r.Revision < s.revision:
		return
	}
	if s.revision = r.Revision; s.delivery != nil { // an echo, which says less than what was typed
		return
	}
	var outline struct {
		Kind, Role, State string
		TurnLifecycle     *struct{ State string }
	}
	_ = json.Unmarshal(r.Body, &outline) // its mapping finds what is wrong with it
	if outline.TurnLifecycle != nil {
		outline.Kind, outline.State = "turn", outline.TurnLifecycle.State
	}
	s.body, s.last = f.keep(r.Body), at
	s.turn, s.fromUser = outline.Kind == "turn", outline.Role == "user"
	if s.turn && outline.State != "running" && s.ended == nil {
		s.ended = &at
	}
}

func (f *fold) remove(r row) {
	if s := f.byID[r.ItemID]; s == nil {
		f.byID[r.ItemID] = &slot{removed: true}
	} else if r.Revision >= s.revision {
		s.removed = true
	}
}

func (f *fold) submit(at moment, r row) {
	if f.submitted[r.ClientMessageID] != nil {
		return
	}
	s := &slot{body: f.keep(r.Body), first: at, last: at, fromUser: true, delivery: &delivery{}}
	f.slots, f.submitted[r.ClientMessageID] = append(f.slots, s), s
	f.alias("orca:"+strings.ReplaceAll(url.QueryEscape(r.ClientMessageID), "+", "%20"), s) // as a tombstone names it
}

func (f *fold) dispatch(r row) {
	s := f.submitted[r.ClientMessageID]
	if s == nil {
		return
	}
	if s.delivery.state != "accepted" {
		*s.delivery = delivery{state: r.State, reason: f.keep([]byte(r.Reason))}
	}
	if r.ProviderItemID != "" {
		f.alias(r.ProviderItemID, s)
	}
}

// alias gives a submission another id, whose own item may have come first.
func (f *fold) alias(id string, s *slot) {
	if echo := f.byID[id]; echo != nil && echo != s {
		if echo.delivery != nil { // two messages that the agent took as one
			return
		}
		s.removed, s.revision = s.removed || echo.removed, max(s.revision, echo.revision)
		echo.removed = true
	}
	f.byID[id] = s
}

func (f *fold) settle(at moment, r row) {
	if r.SettlementID != "" && f.settled[r.SettlementID] {
		return
	}
	f.settled[r.SettlementID] = true
	for _, text := range r.Mutations {
		var mutation row
		if json.Unmarshal(text, &mutation) != nil || mutation.Kind != "item" && mutation.Kind != "tombstone" || !f.apply(at, mutation) {
			f.slots = append(f.slots, &slot{body: f.keep(text), first: at, last: at, unknown: true})
		}
	}
}

func (f *fold) keep(text []byte) span {
	kept := span{f.spooled, int64(len(text))}
	if f.spooled += kept.length; f.err == nil {
		_, f.err = f.spool.Write(text)
	}
	return kept
}

// order returns the items that are left. A turn's row comes at its beginning,
// and here moves behind all that the turn wrote.
func (f *fold) order() []*slot {
	var left []*slot
	for _, s := range f.slots {
		if !s.removed {
			left = append(left, s)
		}
	}
	opensTurn := make([]bool, len(left)+1)
	for i := len(left) - 1; i >= 0; i-- {
		opensTurn[i] = left[i].turn || left[i].fromUser && opensTurn[i+1]
	}
	ordered := make([]*slot, 0, len(left))
	var turn *slot
	for i, s := range left {
		if turn != nil && (opensTurn[i] || turn.ended != nil && s.first.seq > turn.ended.seq) {
			ordered, turn = append(ordered, turn), nil
		}
		if s.turn {
			turn = s
		} else {
			ordered = append(ordered, s)
		}
	}
	if turn != nil {
		ordered = append(ordered, turn)
	}
	return ordered
}
