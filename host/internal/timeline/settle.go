package timeline

import (
	"fmt"
	"slices"
	"time"

	"orca/chat"
	"orca/journal"
)

// Evidence is what is known about how some work ended.
type Evidence struct {
	Verdict chat.Verdict
	Cause   *chat.Refusal
	At      time.Time
	// ProcessEnded also ends what may outlive a turn.
	ProcessEnded bool
}

// Settle ends the turn and all that it left open, in one step. A turn's end,
// Stop, an agent's exit and startup all come here. Settling twice changes nothing.
func Settle(evidence Evidence) journal.Step {
	return func(tx *journal.Tx) error {
		var open []chat.Item
		for _, head := range tx.Open() {
			if item, found := tx.Item(head.Position); found {
				open = append(open, item)
			}
		}
		if evidence.ProcessEnded {
			pauseGoal(tx)
		}
		return writeEnds(tx, settlement(open, evidence))
	}
}

// settlement returns the ended form of each open item that the evidence ends.
func settlement(open []chat.Item, evidence Evidence) []chat.Item {
	if turn, running := OpenTurn(open); running && Stopping(turn) && evidence.Verdict != chat.Unconfirmed {
		// Agents report a cancelled turn as anything from done to failed.
		evidence.Verdict, evidence.Cause = chat.Stopped, nil
	}
	var ended []chat.Item
	for _, item := range open {
		if item.State == chat.Queued || outlivesTurn(item, evidence.Verdict) && !evidence.ProcessEnded {
			continue
		}
		ended = append(ended, Ended(item, evidence))
	}
	return ended
}

// AsSettled returns a page's items as startup will leave them, for a reader who
// can't settle them.
func AsSettled(page chat.Page, open []chat.Item, evidence Evidence) (items []chat.Item) {
	for _, item := range page.Items {
		switch {
		case !item.Open():
		case item.Kind == chat.KindNote || item.Kind == chat.KindTurn || item.Kind == chat.KindMail && item.State == chat.Queued:
			continue
		case item.State == chat.Queued:
			item.State, item.Cause = chat.NotSent, chat.Refuse(chat.OrcaRestarted, chat.Facts{})
		default:
			item = Ended(item, evidence)
		}
		items = append(items, item)
	}
	if turn, running := OpenTurn(open); running && page.To == chat.End {
		turn.Position = chat.End - 1
		items = append(items, settlement([]chat.Item{turn}, evidence)...)
	}
	return items
}

// Unconfirmed returns the ended form of an item that was open in a history from
// elsewhere, where nothing proves how it ended.
func Unconfirmed(item chat.Item, at time.Time) chat.Item {
	return Ended(item, Evidence{Verdict: chat.Unconfirmed, At: at, ProcessEnded: true})
}

func outlivesTurn(item chat.Item, verdict chat.Verdict) bool {
	if unansweredSteer(item) { // it may open a turn of its own
		return verdict == chat.Completed
	}
	return item.Kind == chat.KindSubagent || item.Kind == chat.KindTask || item.Card != nil && item.Card.Background
}

// Ended returns an open item as the evidence ends it.
func Ended(item chat.Item, evidence Evidence) chat.Item {
	item.Ended = evidence.At
	if item.Ended.Before(item.Began) {
		item.Ended = item.Began
	}
	switch {
	case item.State == chat.Sent:
		item.State = chat.Unknown
	case item.Kind == chat.KindTurn:
		turn := turnOf(item)
		turn.Verdict = evidence.Verdict
		item.State, item.Turn, item.Cause = chat.Done, &turn, evidence.Cause
	case item.Kind == chat.KindChecklist:
		item.State, item.Steps = chat.Done, pauseSteps(item.Steps)
	case item.Kind == chat.KindReply || item.Kind == chat.KindReasoning:
		item.State = chat.Done
	case item.Kind == chat.KindTool && evidence.Verdict != chat.Stopped && evidence.Verdict != chat.Completed:
		item.State = chat.Errored
	default:
		item.State, item.Steps = chat.Cancelled, pauseSteps(item.Steps)
	}
	return item
}

func pauseSteps(steps []chat.Step) []chat.Step {
	steps = slices.Clone(steps)
	for i := range steps {
		if steps[i].State == chat.Running {
			steps[i].State = chat.Pending
		}
	}
	return steps
}

func writeEnds(tx *journal.Tx, ended []chat.Item) error {
	seen := map[chat.Position]bool{}
	for _, item := range ended {
		if seen[item.Position] {
			return fmt.Errorf("settle: item %d is listed twice", item.Position)
		}
		seen[item.Position] = true
		switch item.Kind {
		case chat.KindNote:
			if item.Checkpoint == 0 { // an open note only passes
				tx.Remove(item.Position)
			} else { // but that of a restore is the way back
				item.State, item.Cause = chat.Done, chat.Refuse(chat.RestoreUnfinished, chat.Facts{})
				tx.Revise(item)
			}
		case chat.KindTurn:
			tx.MoveToEnd(item)
			releaseOptions(tx)
			if item.Turn.Verdict == chat.Failed {
				pause(tx)
				holdAfterFailure(tx)
			}
			if item.Turn.Verdict != chat.Stopped {
				markUnread(tx)
			}
		default:
			tx.Revise(item)
		}
	}
	if turn, found := OpenTurn(ended); found {
		reportTurn(tx, turn)
	}
	return nil
}
