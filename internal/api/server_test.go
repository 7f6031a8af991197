package api

import (
	"encoding/json"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"orca/chat"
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
	r.wantRefusal(r.client.Send(r.ctx, r.chat(), "", chat.Content{Text: strings.Repeat("x", chat.MaxMessage+1)}), chat.MessageTooLarge)
}

func TestEveryRouteIsServedAndDocumented(t *testing.T) {
	s := &Server{mux: http.NewServeMux()}
	s.addRoutes()
	sources, _ := filepath.Glob("*.go") // the pattern is sound
	declared := pathsIn(t, slices.DeleteFunc(sources, func(name string) bool { return strings.HasSuffix(name, "_test.go") })...)
	for _, path := range declared {
		request, _ := http.NewRequest(http.MethodPost, "http://orca"+path, nil)
		if _, pattern := s.mux.Handler(request); pattern != path {
			t.Errorf("%s has no handler", path)
		}
	}
	if diff := cmp.Diff(declared, pathsIn(t, "../../docs/api.md")); diff != "" || len(declared) == 0 {
		t.Errorf("of %d routes, -declared +documented:\n%s", len(declared), diff)
	}
}

// pathsIn returns the routes that some files name, sorted.
func pathsIn(t *testing.T, files ...string) (paths []string) {
	path := regexp.MustCompile(`(/v1/[a-z/-]*[a-z])[^a-z/-]`)
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for _, match := range path.FindAllStringSubmatch(string(text), -1) {
			paths = append(paths, match[1])
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}
