package api

import "orca/chat"

// none is an empty object, which can gain fields.
type none struct{}

type (
	agentRequest struct {
		Agent string `json:"agent"`
	}
	folderRequest struct {
		Dir string `json:"dir"`
	}
	typedRequest struct {
		Typed string `json:"typed"`
	}
	findRequest struct {
		Dir   string `json:"dir"`
		Query string `json:"query"`
	}
	launchRequest struct {
		Agent string `json:"agent"`
		Dir   string `json:"dir"`
	}
	trustRequest struct {
		Dir     string `json:"dir"`
		Trusted bool   `json:"trusted"`
	}
	listRequest struct {
		Closed bool `json:"closed"`
	}
	chatRequest struct {
		Chat chat.ID `json:"chat"`
	}
	sendRequest struct {
		Chat     chat.ID `json:"chat"`
		ClientID string  `json:"clientId"`
		chat.Content
	}
	rewindRequest struct {
		sendRequest
		Position chat.Position `json:"position"`
	}
	laterRequest struct {
		Chat  chat.ID     `json:"chat"`
		Later *chat.Later `json:"later"`
	}
	optionsRequest struct {
		Chat    chat.ID      `json:"chat"`
		Options chat.Options `json:"options"`
	}
	goalRequest struct {
		Chat chat.ID    `json:"chat"`
		Goal *chat.Goal `json:"goal"`
	}
	attachRequest struct {
		Chat chat.ID `json:"chat"`
		Name string  `json:"name"`
		Data []byte  `json:"data"`
	}
	imageRequest struct {
		Chat  chat.ID `json:"chat"`
		Image string  `json:"image"`
	}
	itemRequest struct {
		Chat     chat.ID       `json:"chat"`
		Position chat.Position `json:"position"`
	}
	forkRequest struct {
		Chat     chat.ID       `json:"chat"`
		Position chat.Position `json:"position"`
		Name     string        `json:"name,omitempty"`
	}
	answerRequest struct {
		Chat     chat.ID       `json:"chat"`
		Position chat.Position `json:"position"`
		Answer   chat.Answer   `json:"answer"`
	}
	renameRequest struct {
		Chat chat.ID `json:"chat"`
		Name string  `json:"name"`
	}
	pinRequest struct {
		Chat   chat.ID `json:"chat"`
		Pinned bool    `json:"pinned"`
	}
	unreadRequest struct {
		Chat   chat.ID `json:"chat"`
		Unread bool    `json:"unread"`
	}
	moveRequest struct {
		Chat chat.ID `json:"chat"`
		Dir  string  `json:"dir"`
	}
	setAgentRequest struct {
		Chat  chat.ID `json:"chat"`
		Agent string  `json:"agent"`
	}
	draftRequest struct {
		Chat chat.ID `json:"chat"`
		chat.Content
	}
	followUpRequest struct {
		Chat     chat.ID `json:"chat"`
		FollowUp int64   `json:"followUp"`
	}
	editRequest struct {
		Chat     chat.ID `json:"chat"`
		FollowUp int64   `json:"followUp"`
		chat.Content
	}
)

type (
	agentsResponse struct {
		Agents []chat.Agent `json:"agents,omitempty"`
	}
	filesResponse struct {
		Files []string `json:"files,omitempty"`
	}
	listResponse struct {
		Chats []chat.Summary `json:"chats,omitempty"`
	}
	cardsResponse struct {
		Cards []chat.Item `json:"cards,omitempty"`
	}
	closedResponse struct {
		Chats []chat.Record `json:"chats,omitempty"`
	}
	imageResponse struct {
		Data []byte `json:"data"`
	}
)

// A watch is a request that is answered when there is news. It carries how far
// its reader has got, so the server keeps nothing between two of them.
type (
	historyRequest struct {
		Chat  chat.ID     `json:"chat"`
		Since chat.Point  `json:"since,omitzero"`
		Page  *chat.Range `json:"page,omitempty"`
	}
	statusesRequest struct {
		Cursor string `json:"cursor,omitempty"`
	}
	statusesResponse struct {
		chat.Statuses
		Cursor string `json:"cursor"`
		// Fresh says that Changed is the whole list.
		Fresh bool `json:"fresh,omitempty"`
	}
)
