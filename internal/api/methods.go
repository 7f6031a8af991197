package api

import (
	"context"

	"orca/chat"
)

// Version asks the host about itself. It is also the way to learn that one runs.
func (c *Client) Version(ctx context.Context) (Version, error) {
	return ask(ctx, c, versionRoute, none{})
}

// ShowWindow has the host show its window and, unless dir is empty, open that
// folder, given as an absolute path. A host with no window refuses with HostHeadless.
func (c *Client) ShowWindow(ctx context.Context, dir string) error {
	return tell(ctx, c, showWindowRoute, folderRequest{dir})
}

// Agents is [host.Host.Agents].
func (c *Client) Agents(ctx context.Context) ([]chat.Agent, error) {
	response, err := ask(ctx, c, agentsRoute, none{})
	return response.Agents, err
}

// Probe is [host.Host.Probe]. A host that can't be reached is the trouble.
func (c *Client) Probe(ctx context.Context, agent string) chat.Health {
	health, err := ask(ctx, c, probeRoute, agentRequest{agent})
	if err != nil {
		health.Trouble = chat.RefusalOf(err)
	}
	return health
}

// Recover is [host.Host.Recover].
func (c *Client) Recover(ctx context.Context) (chat.Recovered, error) {
	return ask(ctx, c, recoverRoute, none{})
}

// Untrusted is [host.Host.Untrusted].
func (c *Client) Untrusted(ctx context.Context, agent, dir string) ([]string, error) {
	response, err := ask(ctx, c, untrustedRoute, launchRequest{agent, dir})
	return response.Files, err
}

// Withheld is [host.Host.Withheld].
func (c *Client) Withheld(ctx context.Context, agent, dir string) ([]string, error) {
	response, err := ask(ctx, c, withheldRoute, launchRequest{agent, dir})
	return response.Files, err
}

// SetTrust is [host.Host.SetTrust].
func (c *Client) SetTrust(ctx context.Context, dir string, trusted bool) error {
	return tell(ctx, c, setTrustRoute, trustRequest{dir, trusted})
}

// List is [host.Host.List].
func (c *Client) List(ctx context.Context, closed bool) ([]chat.Summary, error) {
	response, err := ask(ctx, c, listRoute, listRequest{closed})
	return c.markUnknown(response.Chats), err
}

// Closed is [host.Host.Closed].
func (c *Client) Closed(ctx context.Context) ([]chat.Record, error) {
	response, err := ask(ctx, c, closedRoute, none{})
	return response.Chats, err
}

// Create is [host.Host.Create].
func (c *Client) Create(ctx context.Context, agent, dir string) (chat.Record, error) {
	return ask(ctx, c, createRoute, launchRequest{agent, dir})
}

// Send is [host.Host.Send].
func (c *Client) Send(ctx context.Context, id chat.ID, clientID string, content chat.Content) error {
	return tell(ctx, c, sendRoute, sendRequest{id, clientID, content})
}

// Retry is [host.Host.Retry].
func (c *Client) Retry(ctx context.Context, id chat.ID, position chat.Position) error {
	return tell(ctx, c, retryRoute, itemRequest{id, position})
}

// Answer is [host.Host.Answer].
func (c *Client) Answer(ctx context.Context, id chat.ID, position chat.Position, answer chat.Answer) error {
	return tell(ctx, c, answerRoute, answerRequest{id, position, answer})
}

// Stop is [host.Host.Stop].
func (c *Client) Stop(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, stopRoute, chatRequest{id})
}

// StopAll is [host.Host.StopAll].
func (c *Client) StopAll(ctx context.Context) error { return tell(ctx, c, stopAllRoute, none{}) }

// CloseChat is [host.Host.CloseChat].
func (c *Client) CloseChat(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, closeRoute, chatRequest{id})
}

// Reopen is [host.Host.Reopen].
func (c *Client) Reopen(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, reopenRoute, chatRequest{id})
}

// Delete is [host.Host.Delete].
func (c *Client) Delete(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, deleteRoute, chatRequest{id})
}

// StartAfresh is [host.Host.StartAfresh].
func (c *Client) StartAfresh(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, afreshRoute, chatRequest{id})
}

// Rename is [host.Host.Rename].
func (c *Client) Rename(ctx context.Context, id chat.ID, name string) error {
	return tell(ctx, c, renameRoute, renameRequest{id, name})
}

// Pin is [host.Host.Pin].
func (c *Client) Pin(ctx context.Context, id chat.ID, pinned bool) error {
	return tell(ctx, c, pinRoute, pinRequest{id, pinned})
}

// MarkUnread is [host.Host.MarkUnread].
func (c *Client) MarkUnread(ctx context.Context, id chat.ID, unread bool) error {
	return tell(ctx, c, unreadRoute, unreadRequest{id, unread})
}

// Move is [host.Host.Move].
func (c *Client) Move(ctx context.Context, id chat.ID, dir string) error {
	return tell(ctx, c, moveRoute, moveRequest{id, dir})
}

// SetAgent is [host.Host.SetAgent].
func (c *Client) SetAgent(ctx context.Context, id chat.ID, agent string) error {
	return tell(ctx, c, setAgentRoute, setAgentRequest{id, agent})
}

// Whole is [host.Host.Whole].
func (c *Client) Whole(ctx context.Context, id chat.ID, position chat.Position) (chat.Item, error) {
	return ask(ctx, c, wholeRoute, itemRequest{id, position})
}

// Cards is [host.Host.Cards].
func (c *Client) Cards(ctx context.Context, id chat.ID) ([]chat.Item, error) {
	response, err := ask(ctx, c, cardsRoute, chatRequest{id})
	return response.Cards, err
}

// Draft is [host.Host.Draft].
func (c *Client) Draft(ctx context.Context, id chat.ID) (chat.Content, error) {
	return ask(ctx, c, draftRoute, chatRequest{id})
}

// SaveDraft is [host.Host.SaveDraft].
func (c *Client) SaveDraft(ctx context.Context, id chat.ID, draft chat.Content) error {
	return tell(ctx, c, saveDraftRoute, draftRequest{id, draft})
}

// Steer is [host.Host.Steer].
func (c *Client) Steer(ctx context.Context, id chat.ID, followUp int64) error {
	return tell(ctx, c, steerRoute, followUpRequest{id, followUp})
}

// EditFollowUp is [host.Host.EditFollowUp].
func (c *Client) EditFollowUp(ctx context.Context, id chat.ID, followUp int64, content chat.Content) error {
	return tell(ctx, c, editFollowUpRoute, editRequest{id, followUp, content})
}

// DeleteFollowUp is [host.Host.DeleteFollowUp].
func (c *Client) DeleteFollowUp(ctx context.Context, id chat.ID, followUp int64) error {
	return tell(ctx, c, deleteFollowUpRoute, followUpRequest{id, followUp})
}

// Resume is [host.Host.Resume].
func (c *Client) Resume(ctx context.Context, id chat.ID) error {
	return tell(ctx, c, resumeRoute, chatRequest{id})
}

// Offer is [host.Host.Offer].
func (c *Client) Offer(ctx context.Context, agent, dir string) (chat.Offer, error) {
	return ask(ctx, c, offerRoute, launchRequest{agent, dir})
}

// Files is [host.Host.Files].
func (c *Client) Files(ctx context.Context, dir, query string) (chat.Files, error) {
	return ask(ctx, c, findFilesRoute, findRequest{dir, query})
}

// Folders is [host.Host.Folders].
func (c *Client) Folders(ctx context.Context, typed string) (chat.Folders, error) {
	return ask(ctx, c, foldersRoute, typedRequest{typed})
}

// Discover is [host.Host.Discover].
func (c *Client) Discover(ctx context.Context, id chat.ID) (chat.Offer, error) {
	return ask(ctx, c, discoverRoute, chatRequest{id})
}

// SetOptions is [host.Host.SetOptions].
func (c *Client) SetOptions(ctx context.Context, id chat.ID, options chat.Options) error {
	return tell(ctx, c, optionsRoute, optionsRequest{id, options})
}

// SetGoal is [host.Host.SetGoal].
func (c *Client) SetGoal(ctx context.Context, id chat.ID, goal *chat.Goal) error {
	return tell(ctx, c, goalRoute, goalRequest{id, goal})
}

// StopTask is [host.Host.StopTask].
func (c *Client) StopTask(ctx context.Context, id chat.ID, position chat.Position) error {
	return tell(ctx, c, stopTaskRoute, itemRequest{id, position})
}

// SendLater is [host.Host.SendLater].
func (c *Client) SendLater(ctx context.Context, id chat.ID, later *chat.Later) error {
	return tell(ctx, c, laterRoute, laterRequest{id, later})
}

// Rewind is [host.Host.Rewind].
func (c *Client) Rewind(ctx context.Context, id chat.ID, position chat.Position, clientID string, content chat.Content) error {
	return tell(ctx, c, rewindRoute, rewindRequest{sendRequest{id, clientID, content}, position})
}

// Fork is [host.Host.Fork].
func (c *Client) Fork(ctx context.Context, id chat.ID, position chat.Position, name string) (chat.Record, error) {
	return ask(ctx, c, forkRoute, forkRequest{id, position, name})
}

// Attach is [host.Host.Attach].
func (c *Client) Attach(ctx context.Context, id chat.ID, name string, data []byte) (chat.Image, error) {
	return ask(ctx, c, attachRoute, attachRequest{id, name, data})
}

// Image is [host.Host.Image].
func (c *Client) Image(ctx context.Context, id chat.ID, image string) ([]byte, error) {
	response, err := ask(ctx, c, imageRoute, imageRequest{id, image})
	return response.Data, err
}
