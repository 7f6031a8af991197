// Package status derives each chat's summary from its history, and feeds the
// summaries to watchers.
package status

import (
	"cmp"
	"slices"
	"strings"

	"orca/chat"
	"orca/host/internal/oneline"
	"orca/host/internal/timeline"
)

// TailLength is how many items from the end of a history Summarize wants.
const TailLength = 12

const lineRunes = 120

// Of returns the status of a chat with these open items.
func Of(open []chat.Item) chat.Status {
	switch {
	case slices.ContainsFunc(open, func(item chat.Item) bool { return item.State == chat.Pending }):
		return chat.Waiting
	case timeline.Busy(open) || timeline.Preparing(open):
		return chat.Working
	default:
		return chat.Idle
	}
}

// Summarize brings a summary up to date with a chat's open items and the end
// of its history. What the tail doesn't reach back to stays as it was.
func Summarize(summary chat.Summary, open, tail []chat.Item) chat.Summary {
	summary.Status, summary.Doing, summary.Cards = Of(open), doing(open), cards(open)
	turn, running := timeline.OpenTurn(open)
	summary.Stopping = running && timeline.Stopping(turn)
	var reply string // the newest, unless a message follows it
	for _, item := range slices.Concat(tail, open) {
		switch {
		case item.Kind == chat.KindNote && timeline.FailsPreparation(item.Cause):
			summary.Trouble = item.Cause
		case item.Cause != nil && item.Cause.Reason == chat.WorktreeReady && timeline.FailsPreparation(summary.Trouble):
			summary.Trouble = nil
		case item.Kind == chat.KindTurn && !item.Open() && item.Turn != nil:
			summary.Verdict, summary.Took, summary.Trouble = item.Turn.Verdict, item.Ended.Sub(item.Began), item.Cause
		case item.Kind == chat.KindMessage:
			summary.Prompt = oneline.Of(item.Text, lineRunes)
			summary.Preview, summary.Trouble, reply = summary.Prompt, item.Cause, ""
		case item.Kind == chat.KindMail:
			summary.Trouble = nil
		case item.Kind == chat.KindNote && item.Mail != nil: // mail came back
			summary.Trouble = item.Cause
		case item.Kind == chat.KindReply && !item.Open():
			reply = cmp.Or(strings.TrimSpace(item.Text), reply)
		}
	}
	summary.Preview = cmp.Or(prose(reply), summary.Preview)
	if summary.Status != chat.Idle {
		summary.Trouble = nil
	}
	return summary
}

func cards(open []chat.Item) (positions []chat.Position) {
	for _, item := range open {
		if item.State == chat.Pending {
			positions = append(positions, item.Position)
		}
	}
	return positions
}

func doing(open []chat.Item) *chat.Doing {
	var newest *chat.Doing
	for _, item := range open {
		if item.State != chat.Pending && item.Tool == nil && item.Kind != chat.KindSubagent && item.Kind != chat.KindTask {
			continue
		}
		newest = &chat.Doing{Kind: item.Kind, Subject: item.Title}
		if item.Tool != nil {
			newest.Action, newest.Subject = item.Tool.Action, cmp.Or(item.Tool.Subject, item.Tool.Name)
		} else if item.Card != nil && len(item.Card.Questions) > 0 {
			newest.Subject = item.Card.Questions[0].Text
		}
		newest.Subject = oneline.Of(newest.Subject, 2*lineRunes) // a path says most at its end
		if item.State == chat.Pending {
			break
		}
	}
	return newest
}
