// Package api is a host's methods as HTTP with JSON, on a socket that only the
// profile's user can open: the server, and a client with the host's methods.
//
// Routes and field names never change or go. docs/api.md lists them. Each subject
// has one file, with its routes, their bodies, the handlers and the client's methods.
package api

import (
	"context"
	"net/http"

	"orca/chat"
)

// Level grows by one with each release that adds a route or a request's field.
// Such a field is omitzero: an older host refuses a request that has it.
const Level = 1

// maxRequest has room for the longest message at JSON's worst, six bytes for one.
const maxRequest = 6*chat.MaxMessage + 1<<20

// route is a path that takes a POST of Request and answers with Response.
type route[Request, Response any] string

// none is an empty object, which can gain fields.
type none struct{}

// The bodies that several subjects have.
type (
	chatRequest struct {
		Chat chat.ID `json:"chat"`
	}
	itemRequest struct {
		Chat     chat.ID       `json:"chat"`
		Position chat.Position `json:"position"`
	}
	folderRequest struct {
		Dir string `json:"dir"`
	}
	launchRequest struct {
		Agent string `json:"agent"`
		Dir   string `json:"dir"`
	}
	listResponse struct {
		Chats []chat.Summary `json:"chats,omitempty"`
	}
)

func (s *Server) addRoutes() {
	s.addInspectRoute()
	s.addProfileRoutes()
	s.addAgentRoutes()
	s.addFileRoutes()
	s.addChatRoutes()
	s.addConversationRoutes()
	s.addDraftRoutes()
	s.addQueueRoutes()
	s.addWatchRoutes()
	s.addSearchRoutes()
	s.addChangesRoutes()
	s.addRestoreRoutes()
	s.addWorktreeRoutes()
	s.addMailRoutes()
	s.addTakeoutRoutes()
	s.addImportRoutes()
	s.addTerminalRoutes()
	s.mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		respond(w, http.StatusNotFound, chat.Refuse(chat.RequestUnknown, chat.Facts{Name: r.URL.Path}))
	})
}

// onChat is the handler of a command that takes nothing but a chat.
func onChat(run func(context.Context, chat.ID) error) func(context.Context, chatRequest) error {
	return func(ctx context.Context, r chatRequest) error { return run(ctx, r.Chat) }
}
