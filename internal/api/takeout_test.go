package api

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"orca/chat"
)

func TestChatAndJournalAreDownloaded(t *testing.T) {
	r := newRig(t)
	id := r.chat()
	r.must(r.client.SaveDraft(r.ctx, id, chat.Content{Text: "unsent"}))
	var export, backup strings.Builder
	r.must(r.client.Export(r.ctx, id, true, &export))
	r.must(r.client.Backup(r.ctx, &backup))
	if !strings.Contains(export.String(), `"draft":{"text":"unsent"}`) || !strings.HasPrefix(backup.String(), "SQLite") || !strings.Contains(backup.String(), "unsent") {
		t.Errorf("got %s, and a backup of %d bytes", &export, backup.Len())
	}
	r.wantRefusal(r.client.Export(r.ctx, "gone", true, io.Discard), chat.ChatNotFound)
	reader, writer := io.Pipe()
	reader.CloseWithError(chat.Refuse(chat.DiskFull, chat.Facts{}))
	r.wantRefusal(r.client.Backup(r.ctx, writer), chat.DiskFull)
}

// recording answers from a handler, and lets a test spoil the answer on its way.
type recording struct {
	http.Handler
	spoil func(*http.Response)
}

func (r recording) RoundTrip(question *http.Request) (*http.Response, error) {
	recorder := httptest.NewRecorder()
	r.ServeHTTP(recorder, question)
	answer := recorder.Result()
	r.spoil(answer)
	return answer, nil
}

func TestDownloadThatIsNotWholeNeverSucceeds(t *testing.T) {
	for _, test := range []struct {
		end   error
		spoil func(*http.Response)
		want  chat.Reason
	}{
		{chat.Refuse(chat.JournalCorrupt, chat.Facts{}), func(*http.Response) {}, chat.JournalCorrupt},
		{nil, func(answer *http.Response) { answer.Trailer = nil }, chat.HostLost},
		{nil, func(answer *http.Response) { answer.Body = io.NopCloser(strings.NewReader("stark")) }, chat.HostLost},
	} {
		s := &Server{mux: http.NewServeMux()}
		serveDownload(s, backupRoute, func(_ context.Context, _ none, to io.Writer) error {
			_, _ = io.WriteString(to, "start")
			return test.end
		})
		client := &Client{transport: recording{s.mux, test.spoil}}
		if got := chat.RefusalOf(client.Backup(t.Context(), io.Discard)); got == nil || got.Reason != test.want {
			t.Errorf("got %v, want %s", got, test.want)
		}
	}
}
