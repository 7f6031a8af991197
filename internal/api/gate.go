package api

import (
	"net/http"

	"orca/chat"
)

// Unless returns the same client, but that it sends nothing while refuse gives a refusal.
func (c *Client) Unless(refuse func() *chat.Refusal) *Client {
	gated := *c
	gated.transport = gate{c.transport, refuse}
	return &gated
}

type gate struct {
	next   http.RoundTripper
	refuse func() *chat.Refusal
}

func (g gate) RoundTrip(request *http.Request) (*http.Response, error) {
	if refusal := g.refuse(); refusal != nil {
		return nil, refusal
	}
	return g.next.RoundTrip(request)
}
