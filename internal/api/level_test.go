package api

import (
	"context"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"orca/chat"
)

type roundTripper func(*http.Request) (*http.Response, error)

func (f roundTripper) RoundTrip(r *http.Request) (*http.Response, error) { return f(r) }

func TestOlderHostDoesWhatItKnowsAndRefusesTheRestWhole(t *testing.T) {
	r := newRig(t)
	newer := NewClientOver("box", func(ctx context.Context) (net.Conn, error) { return Dial(ctx, r.profile) })
	defer newer.Close()
	link := newer.transport
	newer.transport = roundTripper(func(request *http.Request) (*http.Response, error) {
		request.Header.Set(levelHeader, strconv.Itoa(Level+1))
		return link.RoundTrip(request)
	})
	type laterRename struct {
		renameRequest
		DryRun bool `json:"dryRun,omitzero"`
	}
	id, rename := r.chat("say hello"), route[laterRename, none](renameRoute)

	r.must(tell(r.ctx, newer, rename, laterRename{renameRequest{id, "kept"}, false}))
	r.wantRefusal(tell(r.ctx, newer, rename, laterRename{renameRequest{id, "only a trial"}, true}), chat.HostTooOld)
	if name := r.summary(id).Name; name != "kept" {
		t.Errorf("the chat is named %q", name)
	}
	err := tell(r.ctx, newer, route[none, none]("/v1/later"), none{})
	if r.wantRefusal(err, chat.HostTooOld); chat.RefusalOf(err).Facts.Host != "box" {
		t.Errorf("got %#v", err)
	}
}

// newerHost returns a client of a host that gives one answer to everything.
func newerHost(status int, body string) *Client {
	return &Client{name: "box", transport: roundTripper(func(*http.Request) (*http.Response, error) {
		header := http.Header{levelHeader: {strconv.Itoa(Level + 1)}}
		return &http.Response{StatusCode: status, Header: header, Body: io.NopCloser(strings.NewReader(body))}, nil
	})}
}

func TestNewerHostIsUnderstoodOrBlamesThisSide(t *testing.T) {
	r := &rig{T: t, ctx: t.Context()}
	const chats = `[{"id": "a", "status": "idle", "mood": "new"}, {"id": "b", "status": "dreaming"}]`
	client := newerHost(http.StatusOK, `{"chats": `+chats+`, "changed": `+chats+`}`)
	listed, err := client.List(r.ctx, false)
	r.must(err)
	watched, err := client.WatchStatuses().Next(r.ctx)
	r.must(err)
	for _, list := range [][]chat.Summary{listed, watched.Changed} {
		if len(list) != 2 || list[0].Trouble != nil || list[1].Trouble == nil || list[1].Trouble.Reason != chat.ClientTooOld {
			t.Errorf("got %+v", list)
		}
	}

	item, err := newerHost(http.StatusOK, `{"kind": "poem", "state": "rhyming", "text": "kept", "metre": 5}`).Whole(r.ctx, "a", 1)
	if err != nil || item.Kind != "poem" || item.Text != "kept" {
		t.Errorf("got %+v, %v", item, err)
	}
	r.wantRefusal(newerHost(http.StatusConflict, `{"code": "request_refused", "reason": "tooLate", "facts": {"by": 1}}`).Stop(r.ctx, "a"), "tooLate")
	r.wantRefusal(newerHost(http.StatusNotFound, `{"code": "request_refused", "reason": "requestUnknown"}`).Stop(r.ctx, "a"), chat.ClientTooOld)
}
