// Package api is a host's methods as HTTP with JSON, on a socket that only the
// profile's user can open: the server, and a client with the host's methods.
//
// Routes and field names never change or go. docs/api.md lists them.
package api

import (
	"orca/chat"
	"orca/host"
)

// Level grows by one with each release that adds a route or a request's field.
// Such a field is omitzero: an older host refuses a request that has it.
const Level = 1

// maxRequest has room for the longest message at JSON's worst, six bytes for one.
const maxRequest = 6*host.MaxMessage + 1<<20

// route is a path that takes a POST of Request and answers with Response.
type route[Request, Response any] string

const (
	versionRoute    route[none, Version]                = "/v1/version"
	showWindowRoute route[folderRequest, none]          = "/v1/window/show"
	recoverRoute    route[none, chat.Recovered]         = "/v1/journal/recover"
	agentsRoute     route[none, agentsResponse]         = "/v1/agents/list"
	probeRoute      route[agentRequest, chat.Health]    = "/v1/agents/probe"
	offerRoute      route[launchRequest, chat.Offer]    = "/v1/agents/offer"
	untrustedRoute  route[launchRequest, filesResponse] = "/v1/trust/check"
	withheldRoute   route[launchRequest, filesResponse] = "/v1/trust/withheld"
	setTrustRoute   route[trustRequest, none]           = "/v1/trust/set"

	findFilesRoute route[findRequest, chat.Files]    = "/v1/files/find"
	foldersRoute   route[typedRequest, chat.Folders] = "/v1/files/folders"

	listRoute     route[listRequest, listResponse]         = "/v1/chats/list"
	stopAllRoute  route[none, none]                        = "/v1/chats/stop"
	closedRoute   route[none, closedResponse]              = "/v1/chats/closed"
	statusesRoute route[statusesRequest, statusesResponse] = "/v1/chats/watch"
	createRoute   route[launchRequest, chat.Record]        = "/v1/chats/create"

	adoptableRoute route[folderRequest, chat.Adoptables] = "/v1/chats/adoptable"
	adoptRoute     route[adoptRequest, chat.Import]      = "/v1/chats/adopt"

	sendRoute     route[sendRequest, none]          = "/v1/chat/send"
	retryRoute    route[itemRequest, none]          = "/v1/chat/retry"
	answerRoute   route[answerRequest, none]        = "/v1/chat/answer"
	cardsRoute    route[chatRequest, cardsResponse] = "/v1/chat/cards"
	stopRoute     route[chatRequest, none]          = "/v1/chat/stop"
	closeRoute    route[chatRequest, none]          = "/v1/chat/close"
	reopenRoute   route[chatRequest, none]          = "/v1/chat/reopen"
	deleteRoute   route[chatRequest, none]          = "/v1/chat/delete"
	renameRoute   route[renameRequest, none]        = "/v1/chat/rename"
	pinRoute      route[pinRequest, none]           = "/v1/chat/pin"
	unreadRoute   route[unreadRequest, none]        = "/v1/chat/mark-unread"
	moveRoute     route[moveRequest, none]          = "/v1/chat/move"
	setAgentRoute route[setAgentRequest, none]      = "/v1/chat/set-agent"
	afreshRoute   route[chatRequest, none]          = "/v1/chat/start-afresh"
	laterRoute    route[laterRequest, none]         = "/v1/chat/send-later"
	discoverRoute route[chatRequest, chat.Offer]    = "/v1/chat/discover"
	optionsRoute  route[optionsRequest, none]       = "/v1/chat/set-options"
	goalRoute     route[goalRequest, none]          = "/v1/chat/set-goal"
	stopTaskRoute route[itemRequest, none]          = "/v1/chat/stop-task"
	rewindRoute   route[rewindRequest, none]        = "/v1/chat/rewind"
	forkRoute     route[forkRequest, chat.Record]   = "/v1/chat/fork"

	repositoryRoute     route[folderRequest, chat.Repository] = "/v1/worktrees/list"
	setSetupRoute       route[setupRequest, none]             = "/v1/worktrees/set-setup"
	removalRoute        route[removalRequest, chat.Removal]   = "/v1/worktrees/removal"
	removeWorktreeRoute route[removalRequest, none]           = "/v1/worktrees/remove"
	addWorktreeRoute    route[addWorktreeRequest, none]       = "/v1/chat/add-worktree"
	finishWorktreeRoute route[finishWorktreeRequest, none]    = "/v1/chat/finish-worktree"
	moveToWorktreeRoute route[moveToWorktreeRequest, none]    = "/v1/chat/move-to-worktree"

	previewRestoreRoute route[restoreRequest, chat.Restoration]     = "/v1/restore/preview"
	restoreRoute        route[restoreRequest, chat.Restoration]     = "/v1/restore/apply"
	rewindFilesRoute    route[rewindFilesRequest, chat.Restoration] = "/v1/restore/rewind"

	attachRoute route[attachRequest, chat.Image]   = "/v1/image/attach"
	imageRoute  route[imageRequest, imageResponse] = "/v1/image/read"

	historyRoute route[historyRequest, chat.Update] = "/v1/history/watch"
	wholeRoute   route[itemRequest, chat.Item]      = "/v1/history/item"

	searchRoute      route[chat.Query, chat.Results]                = "/v1/history/search"
	occurrencesRoute route[occurrencesRequest, occurrencesResponse] = "/v1/history/find"

	draftRoute     route[chatRequest, chat.Content] = "/v1/draft/read"
	saveDraftRoute route[draftRequest, none]        = "/v1/draft/save"

	steerRoute          route[followUpRequest, none] = "/v1/queue/steer"
	editFollowUpRoute   route[editRequest, none]     = "/v1/queue/edit"
	deleteFollowUpRoute route[followUpRequest, none] = "/v1/queue/delete"
	resumeRoute         route[chatRequest, none]     = "/v1/queue/resume"
)

// Version is what a host says about itself.
type Version struct {
	Level  int    `json:"level"`  // its [Level]
	Orca   string `json:"orca"`   // its release
	Window bool   `json:"window"` // it has one to show
}
