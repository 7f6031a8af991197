package timeline

import (
	"cmp"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/internal/agent"
	"orca/journal"
)

// recordEdit returns what an event changes in its chat's record, or nil if the
// event is not about the record.
func recordEdit(tx *journal.Tx, event agent.Event) func(*chat.Record) {
	switch event := event.(type) {
	case agent.Identified:
		if event.Session != Adopted(tx.Entry().Record) {
			tx.AddSession(event.Session)
		}
		return func(record *chat.Record) { record.Session, record.Until = event.Session, "" }
	case agent.Used:
		return func(record *chat.Record) {
			record.Usage = merged(record.Usage, event.Usage)
			charge(record, event.CostUSD)
		}
	case agent.Tallied:
		return func(record *chat.Record) { record.CostOffset = record.Usage.CostUSD - event.CostUSD }
	case agent.Limited:
		return func(record *chat.Record) { record.Limits = event.Limits }
	case agent.GoalChanged:
		return func(record *chat.Record) { record.Goal = event.Goal }
	case agent.Offered:
		return func(record *chat.Record) {
			if tx.SetOffer(record.Agent, record.Dir, event.Offer) {
				record.Offers++
			}
		}
	case agent.Configured:
		_, running := OpenTurn(tx.Open())
		return func(record *chat.Record) {
			record.Reported = event.Or(record.Reported)
			if event.ByItself {
				record.Options, record.Held = event.Or(record.Options), event.Or(record.Held).Unlike(record.Reported)
			} else if running {
				record.Held = event.Held
			}
		}
	case agent.Titled:
		return func(record *chat.Record) {
			if !record.Renamed && !beganWithMail(tx) {
				record.Name, record.StandIn = cmp.Or(oneline.Of(event.Title, oneline.LongestName), record.Name), false
			}
		}
	}
	return nil
}

func merged(old, report chat.Usage) chat.Usage {
	return chat.Usage{
		Model:       cmp.Or(report.Model, old.Model),
		ContextUsed: cmp.Or(report.ContextUsed, old.ContextUsed),
		ContextSize: cmp.Or(report.ContextSize, old.ContextSize),
		CostUSD:     old.CostUSD,
	}
}

// costRounding is more than the arithmetic on a cost loses, and less than any call costs.
const costRounding = 1e-9

// charge takes an agent's running total. One that has fallen has started again from zero.
func charge(record *chat.Record, total float64) {
	if total <= 0 {
		return
	}
	cost := record.Usage.CostUSD
	if record.CostOffset+total < cost-costRounding {
		record.CostOffset = cost
	}
	record.Usage.CostUSD = max(cost, record.CostOffset+total)
}

func pauseGoal(tx *journal.Tx) {
	if goal := tx.Entry().Record.Goal; goal != nil && goal.State == chat.GoalActive {
		goal.State = chat.GoalPaused
		tx.EditRecord(func(record *chat.Record) { record.Goal = goal })
	}
}

func releaseOptions(tx *journal.Tx) {
	if tx.Entry().Record.Held != (chat.Options{}) {
		tx.EditRecord(func(record *chat.Record) { record.Held = chat.Options{} })
	}
}

func markUnread(tx *journal.Tx) {
	tx.EditRecord(func(record *chat.Record) { record.Unread = true })
}
