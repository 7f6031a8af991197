package timeline

import (
	"slices"

	"orca/chat"
)

// Preparing reports whether a worktree is being made, which an open note says throughout.
func Preparing(open []chat.Item) bool {
	return slices.ContainsFunc(open, func(item chat.Item) bool {
		return noteOf(item, chat.WorktreeMaking, chat.WorktreeCopying, chat.WorktreeSettingUp)
	})
}

// Prepared reports whether an item says how the making of a worktree ended, and why it failed if it did.
func Prepared(item chat.Item) (failure *chat.Refusal, ended bool) {
	if noteOf(item, chat.WorktreeFailed, chat.CopyFailed, chat.CopyTooLarge, chat.IncludeInvalid, chat.SetupFailed,
		chat.BaseUnknown, chat.FolderMissing, chat.NotRepository, chat.GitMissing, chat.GitFailed) {
		return item.Cause, true
	}
	return nil, noteOf(item, chat.WorktreeReady)
}

func noteOf(item chat.Item, reasons ...chat.Reason) bool {
	return item.Kind == chat.KindNote && item.Cause != nil && slices.Contains(reasons, item.Cause.Reason)
}
