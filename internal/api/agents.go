package api

import (
	"context"

	"orca/chat"
)

const (
	agentsRoute    route[none, agentsResponse]         = "/v1/agents/list"
	probeRoute     route[agentRequest, chat.Health]    = "/v1/agents/probe"
	offerRoute     route[launchRequest, chat.Offer]    = "/v1/agents/offer"
	untrustedRoute route[launchRequest, filesResponse] = "/v1/trust/check"
	withheldRoute  route[launchRequest, filesResponse] = "/v1/trust/withheld"
	setTrustRoute  route[trustRequest, none]           = "/v1/trust/set"
)

type (
	agentsResponse struct {
		Agents []chat.Agent `json:"agents,omitempty"`
	}
	agentRequest struct {
		Agent string `json:"agent"`
	}
	filesResponse struct {
		Files []string `json:"files,omitempty"`
	}
	trustRequest struct {
		Dir     string `json:"dir"`
		Trusted bool   `json:"trusted"`
	}
)

func (s *Server) addAgentRoutes() {
	h := s.host
	query(s, agentsRoute, func(ctx context.Context, _ none) (agentsResponse, error) {
		agents, err := h.Agents(ctx)
		return agentsResponse{agents}, err
	})
	query(s, probeRoute, func(ctx context.Context, r agentRequest) (chat.Health, error) { return h.Probe(ctx, r.Agent), nil })
	query(s, offerRoute, func(ctx context.Context, r launchRequest) (chat.Offer, error) { return h.Offer(ctx, r.Agent, r.Dir) })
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

// Offer is [host.Host.Offer].
func (c *Client) Offer(ctx context.Context, agent, dir string) (chat.Offer, error) {
	return ask(ctx, c, offerRoute, launchRequest{agent, dir})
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
