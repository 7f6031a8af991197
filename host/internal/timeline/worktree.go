package timeline

import (
	"slices"
	"time"

	"orca/chat"
	"orca/journal"
)

// Preparing reports whether a worktree is being made, which an open note says throughout.
func Preparing(open []chat.Item) bool {
	return slices.ContainsFunc(open, func(item chat.Item) bool {
		return item.Kind == chat.KindNote && among(item.Cause, chat.WorktreeMaking, chat.WorktreeCopying, chat.WorktreeSettingUp)
	})
}

// FailsPreparation reports whether a cause is one for which the making of a worktree fails.
func FailsPreparation(cause *chat.Refusal) bool {
	return among(cause, chat.WorktreeFailed, chat.CopyFailed, chat.CopyTooLarge, chat.IncludeInvalid, chat.SetupFailed,
		chat.BaseUnknown, chat.FolderMissing, chat.NotRepository, chat.GitMissing, chat.GitFailed, chat.GitUntrusted)
}

// RequeueUnprepared queues the last message again, if only its worktree kept it from being sent.
func RequeueUnprepared(tx *journal.Tx) error {
	const reach = 10 // more items than one attempt writes
	for _, item := range slices.Backward(tx.Last(reach)) {
		if item.Kind != chat.KindMessage {
			continue
		}
		if item.State == chat.NotSent && FailsPreparation(item.Cause) {
			return Requeue(tx, item.Position, time.Now())
		}
		break
	}
	return nil
}

func among(cause *chat.Refusal, reasons ...chat.Reason) bool {
	return cause != nil && slices.Contains(reasons, cause.Reason)
}
