package api

import (
	"encoding/json"
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"

	"orca/chat"
	"orca/host"
)

func TestBadRequestsGetTypedRefusals(t *testing.T) {
	r := newRig(t)
	for _, test := range []struct {
		method, path, body string
		status             int
		reason             chat.Reason
	}{
		{"POST", "/v1/version", "", 200, ""},
		{"POST", "/v1/chats/list", `{"fromALaterOrca": 1}`, 200, ""},
		{"GET", "/v1/version", "", 400, chat.RequestInvalid},
		{"POST", "/v1/chat/send", `{"chat": `, 400, chat.RequestInvalid},
		{"POST", "/v1/chat/send", `{"text": 7}`, 400, chat.RequestInvalid},
		{"POST", "/v9/later", "{}", 404, chat.RequestUnknown},
		{"POST", "/v1/chat/send", `{"chat": "nobody", "text": "hi"}`, 409, chat.ChatNotFound},
		{"POST", "/v1/history/watch", `{"chat": "nobody"}`, 409, chat.ChatNotFound},
		{"POST", "/v1/chats/create", `{"agent": "demo"}`, 409, chat.FolderMissing},
	} {
		request, err := http.NewRequestWithContext(r.ctx, test.method, "http://orca"+test.path, strings.NewReader(test.body))
		r.must(err)
		response, err := r.client.transport.RoundTrip(request)
		r.must(err)
		var got chat.Refusal
		r.must(json.NewDecoder(response.Body).Decode(&got))
		r.must(response.Body.Close())
		if response.StatusCode != test.status || got.Reason != test.reason {
			t.Errorf("%+v got %d %s", test, response.StatusCode, got.Reason)
		}
	}
}

func TestMessageOverTheLimitIsRefused(t *testing.T) {
	r := newRig(t)
	r.wantRefusal(r.client.Send(r.ctx, r.chat(), "", chat.Content{Text: strings.Repeat("x", host.MaxMessage+1)}), chat.MessageTooLarge)
}

func TestEveryRouteIsServedAndDocumented(t *testing.T) {
	source, err := os.ReadFile("routes.go")
	if err != nil {
		t.Fatal(err)
	}
	manual, err := os.ReadFile("../../docs/api.md")
	if err != nil {
		t.Fatal(err)
	}
	s := &Server{mux: http.NewServeMux()}
	s.addRoutes()
	paths := regexp.MustCompile(`/v1/[a-z/-]+`).FindAllString(string(source), -1)
	for _, path := range paths {
		request, _ := http.NewRequest(http.MethodPost, "http://orca"+path, nil)
		if _, pattern := s.mux.Handler(request); pattern != path {
			t.Errorf("%s has no handler", path)
		}
		if !strings.Contains(string(manual), "`"+path+"`") {
			t.Errorf("docs/api.md lacks %s", path)
		}
	}
	if len(paths) == 0 {
		t.Error("found no route")
	}
}
