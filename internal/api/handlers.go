package api

import (
	"cmp"
	"context"
	"net/http"
	"strconv"
	"strings"

	"orca/chat"
)

func (s *Server) addRoutes() {
	s.addProfileRoutes()
	s.addInspectRoute()
	s.addSearchRoutes()
	s.addReadingRoutes()
	s.addChatRoutes()
	s.addChangesRoutes()
	s.addWorktreeRoutes()
	s.addTakeoutRoutes()
	s.addMailRoutes()
	s.addConversationRoutes()
	s.addRestoreRoutes()
	s.addImportRoutes()
	s.addTerminalRoutes()
	s.addOlderRoutes()
	s.mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		respond(w, http.StatusNotFound, chat.Refuse(chat.RequestUnknown, chat.Facts{Name: r.URL.Path}))
	})
}

func (s *Server) addProfileRoutes() {
	h := s.host
	query(s, versionRoute, func(context.Context, none) (Version, error) {
		return Version{Level: Level, Orca: s.options.Release, Window: s.options.ShowWindow != nil}, nil
	})
	command(s, showWindowRoute, func(ctx context.Context, r folderRequest) error {
		if s.options.ShowWindow == nil {
			return chat.Refuse(chat.HostHeadless, chat.Facts{})
		}
		return s.options.ShowWindow(ctx, r.Dir)
	})
	query(s, recoverRoute, func(ctx context.Context, _ none) (chat.Recovered, error) { return h.Recover(ctx) })
	query(s, agentsRoute, func(ctx context.Context, _ none) (agentsResponse, error) {
		agents, err := h.Agents(ctx)
		return agentsResponse{agents}, err
	})
	query(s, probeRoute, func(ctx context.Context, r agentRequest) (chat.Health, error) { return h.Probe(ctx, r.Agent), nil })
	query(s, untrustedRoute, func(ctx context.Context, r launchRequest) (filesResponse, error) {
		files, err := h.Untrusted(ctx, r.Agent, r.Dir)
		return filesResponse{files}, err
	})
	query(s, withheldRoute, func(ctx context.Context, r launchRequest) (filesResponse, error) {
		files, err := h.Withheld(ctx, r.Agent, r.Dir)
		return filesResponse{files}, err
	})
	command(s, setTrustRoute, func(ctx context.Context, r trustRequest) error { return h.SetTrust(ctx, r.Dir, r.Trusted) })
}

func (s *Server) addReadingRoutes() {
	h := s.host
	query(s, listRoute, func(ctx context.Context, r listRequest) (listResponse, error) {
		chats, err := h.List(ctx, r.Closed)
		return listResponse{chats}, err
	})
	query(s, closedRoute, func(ctx context.Context, _ none) (closedResponse, error) {
		chats, err := h.Closed(ctx)
		return closedResponse{chats}, err
	})
	query(s, draftRoute, func(ctx context.Context, r chatRequest) (chat.Content, error) { return h.Draft(ctx, r.Chat) })
	query(s, offerRoute, func(ctx context.Context, r launchRequest) (chat.Offer, error) { return h.Offer(ctx, r.Agent, r.Dir) })
	query(s, findFilesRoute, func(ctx context.Context, r findRequest) (chat.Files, error) { return h.Files(ctx, r.Dir, r.Query) })
	query(s, foldersRoute, func(ctx context.Context, r typedRequest) (chat.Folders, error) { return h.Folders(ctx, r.Typed) })
	query(s, imageRoute, func(ctx context.Context, r imageRequest) (imageResponse, error) {
		data, err := h.Image(ctx, r.Chat, r.Image)
		return imageResponse{data}, err
	})
	query(s, wholeRoute, func(ctx context.Context, r itemRequest) (chat.Item, error) { return h.Whole(ctx, r.Chat, r.Position) })
	query(s, cardsRoute, func(ctx context.Context, r chatRequest) (cardsResponse, error) {
		cards, err := h.Cards(ctx, r.Chat)
		return cardsResponse{cards}, err
	})
	query(s, queueingRoute, s.answerQueueing)
	query(s, statusesRoute, s.nextStatuses)
	query(s, historyRoute, s.nextUpdate)
}

func (s *Server) addChatRoutes() {
	h := s.host
	query(s, createRoute, func(ctx context.Context, r launchRequest) (chat.Record, error) { return h.Create(ctx, r.Agent, r.Dir) })
	for path, run := range map[route[chatRequest, none]]func(context.Context, chat.ID) error{
		stopRoute: h.Stop, closeRoute: h.CloseChat, reopenRoute: h.Reopen, deleteRoute: h.Delete,
		afreshRoute: h.StartAfresh, resumeRoute: h.Resume,
	} {
		command(s, path, func(ctx context.Context, r chatRequest) error { return run(ctx, r.Chat) })
	}
	command(s, stopAllRoute, func(ctx context.Context, _ none) error { return h.StopAll(ctx) })
	command(s, sendRoute, func(ctx context.Context, r sendRequest) error { return h.Send(ctx, r.Chat, r.ClientID, r.Content) })
	command(s, retryRoute, func(ctx context.Context, r itemRequest) error { return h.Retry(ctx, r.Chat, r.Position) })
	command(s, answerRoute, func(ctx context.Context, r answerRequest) error { return h.Answer(ctx, r.Chat, r.Position, r.Answer) })
	command(s, renameRoute, func(ctx context.Context, r renameRequest) error { return h.Rename(ctx, r.Chat, r.Name) })
	command(s, pinRoute, func(ctx context.Context, r pinRequest) error { return h.Pin(ctx, r.Chat, r.Pinned) })
	command(s, unreadRoute, func(ctx context.Context, r unreadRequest) error { return h.MarkUnread(ctx, r.Chat, r.Unread) })
	command(s, moveRoute, func(ctx context.Context, r moveRequest) error { return h.Move(ctx, r.Chat, r.Dir) })
	command(s, setAgentRoute, func(ctx context.Context, r setAgentRequest) error { return h.SetAgent(ctx, r.Chat, r.Agent) })
	command(s, saveDraftRoute, func(ctx context.Context, r draftRequest) error { return h.SaveDraft(ctx, r.Chat, r.Content) })
	command(s, steerRoute, func(ctx context.Context, r followUpRequest) error { return h.Steer(ctx, r.Chat, r.FollowUp) })
	command(s, editFollowUpRoute, func(ctx context.Context, r editRequest) error {
		return h.EditFollowUp(ctx, r.Chat, r.FollowUp, r.Content)
	})
	command(s, deleteFollowUpRoute, func(ctx context.Context, r followUpRequest) error {
		return h.DeleteFollowUp(ctx, r.Chat, r.FollowUp)
	})
}

func (s *Server) addConversationRoutes() {
	h := s.host
	query(s, discoverRoute, func(ctx context.Context, r chatRequest) (chat.Offer, error) { return h.Discover(ctx, r.Chat) })
	query(s, forkRoute, func(ctx context.Context, r forkRequest) (chat.Record, error) {
		return h.Fork(ctx, r.Chat, cmp.Or(r.Position, chat.End), r.Name)
	})
	query(s, attachRoute, func(ctx context.Context, r attachRequest) (chat.Image, error) {
		return h.Attach(ctx, r.Chat, r.Name, r.Data)
	})
	command(s, laterRoute, func(ctx context.Context, r laterRequest) error { return h.SendLater(ctx, r.Chat, r.Later) })
	command(s, optionsRoute, func(ctx context.Context, r optionsRequest) error { return h.SetOptions(ctx, r.Chat, r.Options) })
	command(s, goalRoute, func(ctx context.Context, r goalRequest) error { return h.SetGoal(ctx, r.Chat, r.Goal) })
	command(s, stopTaskRoute, func(ctx context.Context, r itemRequest) error { return h.StopTask(ctx, r.Chat, r.Position) })
	command(s, rewindRoute, func(ctx context.Context, r rewindRequest) error {
		return h.Rewind(ctx, r.Chat, r.Position, r.ClientID, r.Content)
	})
}

func (s *Server) nextStatuses(ctx context.Context, r statusesRequest) (statusesResponse, error) {
	var version uint64
	if digits, known := strings.CutPrefix(r.Cursor, s.instance+"."); known {
		version, _ = strconv.ParseUint(digits, 10, 64) // a spoilt cursor starts afresh
	}
	watch := s.host.WatchStatusesSince(version)
	statuses, err := untilClosed(ctx, s, watch.Next)
	cursor := s.instance + "." + strconv.FormatUint(watch.Version(), 10)
	return statusesResponse{Statuses: statuses, Cursor: cursor, Fresh: version == 0}, err
}

func (s *Server) nextUpdate(ctx context.Context, r historyRequest) (chat.Update, error) {
	watch := s.host.WatchSince(r.Chat, r.Since)
	if r.Page != nil {
		watch.Load(*r.Page)
	}
	return untilClosed(ctx, s, watch.Next)
}

// untilClosed waits for news for as long as both the client and the server last.
func untilClosed[News any](ctx context.Context, s *Server, next func(context.Context) (News, error)) (News, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(s.watching, cancel)()
	news, err := next(ctx)
	if err != nil && s.watching.Err() != nil {
		err = chat.Refuse(chat.HostClosed, chat.Facts{})
	}
	return news, err
}
