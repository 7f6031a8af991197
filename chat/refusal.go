package chat

import (
	"errors"
	"time"
)

// Refusal is a typed "no", and the content of a note. It is never a sentence:
// each reader words it in its own language, by Reason or else by Code.
type Refusal struct {
	Code   Code   `json:"code"`
	Reason Reason `json:"reason"`
	Facts  Facts  `json:"facts,omitzero"`
}

// Facts fill in the words of a refusal.
type Facts struct {
	Agent    string    `json:"agent,omitempty"` // its title; the host fills it in
	Path     string    `json:"path,omitempty"`
	Looked   []string  `json:"looked,omitempty"`  // folders that were searched
	Command  string    `json:"command,omitempty"` // what to run in a terminal to fix it
	Name     string    `json:"name,omitempty"`    // of a model, setting or variable
	Line     int       `json:"line,omitempty"`
	Attempt  int       `json:"attempt,omitempty"`
	Attempts int       `json:"attempts,omitempty"`
	Limit    int       `json:"limit,omitempty"` // bytes
	Count    int       `json:"count,omitempty"` // a limit that is no size
	Until    time.Time `json:"until,omitzero"`
	// Home is the home folder where the search of Looked was made.
	Home string `json:"home,omitempty"`
	// Host names the other machine that was being reached.
	Host string `json:"host,omitempty"`
	// Expected is what a setting should look like, written as JSON.
	Expected string `json:"expected,omitempty"`
	// Undone is what did not happen for want of an exit's proof.
	Undone Operation `json:"undone,omitempty"`
	// Detail is what the agent or the system said, untranslated and bounded.
	Detail string `json:"detail,omitempty"`
}

// Operation is a command that would reach a chat's agent.
type Operation string

// The operations.
const (
	Answering    Operation = "answer"
	Changing     Operation = "change" // how the agent starts, its options or its goal
	Rewinding    Operation = "rewind"
	StoppingTask Operation = "stopTask"
	Deleting     Operation = "delete"
)

// Code is the broad class of a refusal.
type Code string

// The codes.
const (
	CodeRequest   Code = "request_refused"
	CodeStorage   Code = "storage_failed"
	CodeProfile   Code = "profile_unusable"
	CodeStart     Code = "agent_start_failed"
	CodeTurn      Code = "turn_failed"
	CodeDelivery  Code = "message_not_sent"
	CodeOwnership Code = "agent_session_ownership_unknown"
	CodeNotice    Code = "notice" // nothing went wrong, or not yet
)

// Reason is the exact cause of a refusal.
type Reason string

// The reasons. A comment names the facts that a reason needs; any may have Detail.
const (
	ChatNotFound     Reason = "chatNotFound"
	ChatClosed       Reason = "chatClosed"
	ChatBusy         Reason = "chatBusy"
	ChatStarted      Reason = "chatStarted"
	ItemNotFound     Reason = "itemNotFound"
	CardClosed       Reason = "cardClosed"
	AnswerInvalid    Reason = "answerInvalid"
	MessageEmpty     Reason = "messageEmpty"
	MessageTooLarge  Reason = "messageTooLarge" // Limit
	ClearIsNoMessage Reason = "clearIsNoMessage"
	FollowUpGone     Reason = "followUpGone"
	QueueFull        Reason = "queueFull"
	QueryTooLong     Reason = "queryTooLong"  // Limit
	ImageInvalid     Reason = "imageInvalid"  // Name
	ImageTooLarge    Reason = "imageTooLarge" // Name, Limit
	TooManyImages    Reason = "tooManyImages"
	AgentUnable      Reason = "agentUnable"  // Agent
	CannotRewind     Reason = "cannotRewind" // Agent
	HostAbsent       Reason = "hostAbsent"   // Command
	NothingToRecover Reason = "nothingToRecover"
	HostClosed       Reason = "hostClosed"
	InternalFault    Reason = "internalFault"

	GitMissing    Reason = "gitMissing"    // Looked
	GitFailed     Reason = "gitFailed"     // Detail
	GitUntrusted  Reason = "gitUntrusted"  // Path names programs
	NotRepository Reason = "notRepository" // Path

	TooMuchUntracked   Reason = "tooMuchUntracked" // Path holds the most
	FileUnchanged      Reason = "fileUnchanged"    // Path
	FileConflicted     Reason = "fileConflicted"   // Path
	RevertBlocked      Reason = "revertBlocked"    // Path is in the way
	CannotUndoRevert   Reason = "cannotUndoRevert" // Path
	NothingToCommit    Reason = "nothingToCommit"
	CommitMessageEmpty Reason = "commitMessageEmpty"
	CommitMessageLong  Reason = "commitMessageLong" // Limit
	CommitNeedsAll     Reason = "commitNeedsAll"    // Path
	GitUnfinished      Reason = "gitUnfinished"     // Name is the command
	GitSlow            Reason = "gitTimedOut"
	NoBranch           Reason = "noBranch"
	NoRemote           Reason = "noRemote"

	BranchInvalid        Reason = "branchInvalid"  // Name
	BranchInUse          Reason = "branchInUse"    // Name, Path
	BranchStranded       Reason = "branchStranded" // Name, Path
	BranchExists         Reason = "branchExists"   // Name
	BaseUnknown          Reason = "baseUnknown"    // Name
	SetupInvalid         Reason = "setupInvalid"   // Limit
	WorktreeTooLate      Reason = "worktreeTooLate"
	WorktreeForeign      Reason = "worktreeForeign"      // Path
	WorktreeHoldsAnother Reason = "worktreeHoldsAnother" // Path is the other
	WorktreeUnfinished   Reason = "worktreeUnfinished"   // Path
	WorktreeBusy         Reason = "worktreeBusy"
	WorktreeChanged      Reason = "worktreeChanged"

	// The making of a worktree. Name is its branch.
	WorktreeMaking    Reason = "worktreeMaking"
	WorktreeCopying   Reason = "worktreeCopying"
	WorktreeCopied    Reason = "worktreeCopied" // Detail
	WorktreeSettingUp Reason = "worktreeSettingUp"
	WorktreeReady     Reason = "worktreeReady" // Path
	WorktreeFailed    Reason = "worktreeFailed"
	IncludeInvalid    Reason = "includeInvalid" // Path, Limit
	CopyFailed        Reason = "copyFailed"
	CopyTooLarge      Reason = "copyTooLarge"  // Limit
	HookUntrusted     Reason = "hookUntrusted" // Path
	SetupUntrusted    Reason = "setupUntrusted"
	SetupFailed       Reason = "setupFailed"

	HostLost       Reason = "hostLost"       // the request may have been carried out
	RequestUnknown Reason = "requestUnknown" // Name is the route
	RequestInvalid Reason = "requestInvalid"

	// Another machine, named by Host. After these the request was not carried out.
	HostNameInvalid Reason = "hostNameInvalid" // Name, and no Host
	HostUnreachable Reason = "hostUnreachable"
	HostKeyUnknown  Reason = "hostKeyUnknown" // Command
	HostKeyChanged  Reason = "hostKeyChanged"
	HostDenied      Reason = "hostDenied"    // Command
	DialerMissing   Reason = "dialerMissing" // Name is ssh or the configured program; Looked
	OrcaMissing     Reason = "orcaMissing"
	HostTooOld      Reason = "hostTooOld"
	ClientTooOld    Reason = "clientTooOld"

	// Conversations begun in a terminal. Each has Agent.
	SessionInUse      Reason = "sessionInUse"
	SessionUnknown    Reason = "sessionUnknown"   // Name and Path instead
	SessionAmbiguous  Reason = "sessionAmbiguous" // Name instead
	ArchiveUnreadable Reason = "archiveUnreadable"
	TerminalRunning   Reason = "terminalRunning"
	TerminalRewound   Reason = "terminalRewound"
	TerminalUnread    Reason = "terminalUnread"
	PictureGone       Reason = "pictureGone"

	NoTurnYet         Reason = "noTurnYet"
	NoCheckpoint      Reason = "noCheckpoint"
	NoRestore         Reason = "noRestore"
	FolderBusy        Reason = "folderBusy" // Name is the chat that works there
	PreviewOutdated   Reason = "previewOutdated"
	RestoreUnfinished Reason = "restoreUnfinished"
	CheckpointSlow    Reason = "checkpointSlow"
	CheckpointFailed  Reason = "checkpointFailed"
	CheckpointCrowded Reason = "checkpointCrowded" // Path
	RestoringFiles    Reason = "restoringFiles"
	FilesRestored     Reason = "filesRestored" // Name is the start of the message; Detail names the files
	RestoreUndone     Reason = "restoreUndone" // Detail names the files

	ImportUnknown    Reason = "importUnknown"    // Path
	ImportUnreadable Reason = "importUnreadable" // Path
	ImportTooLarge   Reason = "importTooLarge"   // Limit
	ImportNotFound   Reason = "importNotFound"
	ImportMismatch   Reason = "importMismatch"
	ImportChanged    Reason = "importChanged"
	ImportedUnsent   Reason = "importedUnsent"
	SessionShared    Reason = "sessionShared" // Name is the chat that runs it

	WorkersOff      Reason = "workersOff"
	TooManyWorkers  Reason = "tooManyWorkers" // Count
	WorkersTooDeep  Reason = "workersTooDeep" // Count
	TooManyLetters  Reason = "tooManyLetters" // Count
	MailboxFull     Reason = "mailboxFull"    // Count
	MailToSelf      Reason = "mailToSelf"
	WiderThanParent Reason = "widerThanParent"
	NoNarrowMode    Reason = "noNarrowMode" // Agent
	WorkerNarrowed  Reason = "workerNarrowed"

	JournalCorrupt     Reason = "journalCorrupt" // Path
	JournalUnavailable Reason = "journalUnavailable"
	JournalNewer       Reason = "journalWrittenByNewerOrca"
	CannotSave         Reason = "cannotSave"

	FileExists      Reason = "fileExists"      // Path
	FileIsJournal   Reason = "fileIsJournal"   // Path
	NotAFile        Reason = "notAFile"        // Path
	FileNotWritten  Reason = "fileNotWritten"  // Path
	DiskFull        Reason = "diskFull"        // Path
	BackupFailed    Reason = "backupFailed"    // Path is the temporary folder
	NothingToBackUp Reason = "nothingToBackUp" // Path
	ExportNewer     Reason = "exportNewer"     // Path
	ExportEmpty     Reason = "exportEmpty"     // Path, Line
	ExportCutShort  Reason = "exportCutShort"  // Line
	ExportBroken    Reason = "exportBroken"    // Line
	ExportPartsLost Reason = "exportPartsLost" // Count, Line of the first

	JournalIsElectrons Reason = "journalIsElectrons" // Path

	// A file of the Electron Orca that is of no use. Each has Path.
	ElectronUnreadable Reason = "electronUnreadable"
	ElectronUnreleased Reason = "electronUnreleased"
	ElectronNewer      Reason = "electronNewer"
	ElectronBusy       Reason = "electronBusy"

	ElectronFileGone Reason = "electronFileGone"

	// Notes in a history of the Electron Orca.
	ElectronCopying     Reason = "electronCopying"    // Count is the percentage
	ElectronDamaged     Reason = "electronDamaged"    // Path
	ElectronPartlyRead  Reason = "electronPartlyRead" // Path
	ElectronQueueLeft   Reason = "electronQueueLeft"  // Path, Count
	ElectronRowsLeft    Reason = "electronRowsLeft"   // Path, Count
	ElectronRepaired    Reason = "electronRepaired"
	ElectronNoHistory   Reason = "electronNoHistory"
	ElectronKeptStart   Reason = "electronKeptStart"   // Limit is the whole size
	ElectronPictureGone Reason = "electronPictureGone" // Path
	ElectronWarned      Reason = "electronWarned"      // Detail
	ElectronNotSent     Reason = "electronNotSent"

	ProfileOwned    Reason = "profileOwned"    // Path; Name is the variable that picks another
	ProfileUnusable Reason = "profileUnusable" // Path
	SettingsInvalid Reason = "settingsInvalid" // Path, Line; Name when one setting is at fault

	AgentUnknown     Reason = "agentUnknown"     // Agent
	AgentUnsupported Reason = "agentUnsupported" // Agent; Name is its protocol
	AgentMissing     Reason = "agentMissing"     // Agent, Path, Looked; Command where known
	AgentSignedOut   Reason = "agentSignedOut"
	AgentStartFailed Reason = "agentStartFailed"
	AgentStartSlow   Reason = "agentStartTimedOut"
	FolderMissing    Reason = "folderMissing" // Path
	SessionLost      Reason = "sessionLost"
	ImagesRefused    Reason = "imagesRefused"
	ImagesTooLarge   Reason = "imagesTooLarge" // Limit

	AgentExited    Reason = "agentExited"
	AgentError     Reason = "agentError"
	FrameTooLarge  Reason = "frameTooLarge" // Limit
	RateLimited    Reason = "rateLimited"   // Until where known
	Overloaded     Reason = "overloaded"
	Offline        Reason = "offline"
	Billing        Reason = "billing"
	ModelNotFound  Reason = "modelNotFound"
	PromptTooLong  Reason = "promptTooLong"
	TurnLimit      Reason = "turnLimit"
	ModelDeclined  Reason = "modelDeclined"
	StoppedFirst   Reason = "stoppedFirst"
	ClosedFirst    Reason = "closedFirst"
	SteerDropped   Reason = "steerDropped"
	OrcaRestarted  Reason = "orcaRestarted"
	ExitUnverified Reason = "previousExitUnverifiable"

	RetryingRateLimited Reason = "retryingRateLimited" // Attempt, Attempts
	RetryingOverloaded  Reason = "retryingOverloaded"  // Attempt, Attempts
	RetryingOffline     Reason = "retryingOffline"     // Attempt, Attempts
	OptionRefused       Reason = "optionRefused"       // Name
	Compacting          Reason = "compacting"
	Compacted           Reason = "compacted"
	FreshSession        Reason = "freshSession"
	CommandDropsText    Reason = "commandDropsText"   // Name
	CommandDropsImages  Reason = "commandDropsImages" // Name
	AgentSays           Reason = "agentSays"          // Detail

	// Detail names the background work that ended with a process, one on a line.
	TasksEnded         Reason = "tasksEnded"
	TasksEndedByStop   Reason = "tasksEndedByStop"
	TasksEndedByClear  Reason = "tasksEndedByClear"
	TasksEndedByRewind Reason = "tasksEndedByRewind"
	TasksEndedByChange Reason = "tasksEndedByChange"

	// Detail is the objective.
	GoalWasSet     Reason = "goalWasSet"
	GoalWasPaused  Reason = "goalWasPaused"
	GoalWasResumed Reason = "goalWasResumed"
	GoalWasCleared Reason = "goalWasCleared"
)

// Refuse returns a refusal of the code that goes with reason.
func Refuse(reason Reason, facts Facts) *Refusal {
	return &Refusal{Code: reason.code(), Reason: reason, Facts: facts}
}

// RefusalOf returns the refusal that err is or wraps. Any other error becomes
// an InternalFault, and nil stays nil.
func RefusalOf(err error) *Refusal {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*Refusal](err); ok {
		return refusal
	}
	return Refuse(InternalFault, Facts{Detail: err.Error()})
}

// Error is for logs. People get the words of package i18n.
func (r *Refusal) Error() string {
	text := string(r.Code) + ": " + string(r.Reason)
	if r.Facts.Detail != "" {
		text += ": " + r.Facts.Detail
	}
	return text
}

// code is CodeRequest for every reason that is not named here.
func (r Reason) code() Code {
	switch r {
	case JournalCorrupt, JournalUnavailable, JournalNewer, CannotSave, JournalIsElectrons:
		return CodeStorage
	case ProfileOwned, ProfileUnusable, SettingsInvalid:
		return CodeProfile
	case AgentUnknown, AgentUnsupported, AgentMissing, AgentSignedOut, AgentStartFailed, AgentStartSlow, FolderMissing, SessionLost,
		ImagesRefused, ImagesTooLarge, NoNarrowMode,
		WorktreeFailed, IncludeInvalid, CopyFailed, CopyTooLarge, SetupUntrusted, SetupFailed,
		SessionShared, SessionInUse:
		return CodeStart
	case AgentExited, AgentError, FrameTooLarge, RateLimited, Overloaded, Offline, Billing,
		ModelNotFound, PromptTooLong, TurnLimit, ModelDeclined:
		return CodeTurn
	case ElectronNotSent, StoppedFirst, ClosedFirst, SteerDropped, OrcaRestarted, ImportedUnsent:
		return CodeDelivery
	case ExitUnverified:
		return CodeOwnership
	case ElectronCopying, ElectronNoHistory, ElectronKeptStart, ElectronPictureGone,
		CheckpointSlow, CheckpointFailed, CheckpointCrowded, RestoringFiles, FilesRestored, RestoreUndone,
		WorktreeMaking, HookUntrusted, WorktreeCopying, WorktreeCopied, WorktreeSettingUp, WorktreeReady,
		ImportChanged, ExportCutShort, ExportBroken, ExportPartsLost,
		TerminalRunning, TerminalRewound, TerminalUnread, PictureGone,
		RetryingRateLimited, RetryingOverloaded, RetryingOffline, OptionRefused, Compacting, Compacted, FreshSession, AgentSays,
		TasksEnded, TasksEndedByStop, TasksEndedByClear, TasksEndedByRewind, TasksEndedByChange, WorkerNarrowed,
		GoalWasSet, GoalWasPaused, GoalWasResumed, GoalWasCleared, CommandDropsText, CommandDropsImages:
		return CodeNotice
	default:
		return CodeRequest
	}
}
