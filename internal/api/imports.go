package api

import (
	"context"
	"io"
	"net/http"
	"net/url"

	"orca/chat"
)

const (
	importableRoute     route[none, importableResponse]     = "/v1/import/found"
	importRoute         route[importRequest, chat.Import]   = "/v1/import/start"
	importProgressRoute route[importIDRequest, chat.Import] = "/v1/import/progress"
	cancelImportRoute   route[importIDRequest, none]        = "/v1/import/cancel"
	// uploadRoute takes a file as its body, and the rest in its query.
	uploadRoute = "/v1/import/upload"
)

type (
	importableResponse struct {
		Paths []string `json:"paths,omitempty"`
	}
	importRequest struct {
		Path string `json:"path"`
		Dir  string `json:"dir,omitempty"`
	}
	importIDRequest struct {
		ID string `json:"id"`
	}
)

func (s *Server) addImportRoutes() {
	h := s.host
	query(s, importableRoute, func(ctx context.Context, _ none) (importableResponse, error) {
		paths, err := h.Importable(ctx)
		return importableResponse{paths}, err
	})
	query(s, importRoute, func(ctx context.Context, r importRequest) (chat.Import, error) { return h.Import(ctx, r.Path, r.Dir) })
	query(s, importProgressRoute, func(ctx context.Context, r importIDRequest) (chat.Import, error) { return h.ImportProgress(ctx, r.ID) })
	command(s, cancelImportRoute, func(ctx context.Context, r importIDRequest) error { return h.CancelImport(ctx, r.ID) })
	s.mux.HandleFunc(uploadRoute, s.receiveUpload)
}

func (s *Server) receiveUpload(w http.ResponseWriter, r *http.Request) {
	if r.Method != http.MethodPost {
		respond(w, http.StatusBadRequest, chat.Refuse(chat.RequestInvalid, chat.Facts{Expected: http.MethodPost}))
	} else if r.ContentLength > chat.MaxUpload {
		respond(w, http.StatusBadRequest, chat.Refuse(chat.ImportTooLarge, chat.Facts{Limit: chat.MaxUpload}))
	} else if begun, err := s.host.Upload(r.Context(), r.URL.Query().Get("name"), r.Body, r.URL.Query().Get("dir")); err != nil {
		respond(w, http.StatusConflict, chat.RefusalOf(err))
	} else {
		respond(w, http.StatusOK, begun)
	}
}

// Importable is [host.Host.Importable].
func (c *Client) Importable(ctx context.Context) ([]string, error) {
	response, err := ask(ctx, c, importableRoute, none{})
	return response.Paths, err
}

// Import is [host.Host.Import].
func (c *Client) Import(ctx context.Context, path, dir string) (chat.Import, error) {
	return ask(ctx, c, importRoute, importRequest{path, dir})
}

// Upload is [host.Host.Upload].
func (c *Client) Upload(ctx context.Context, name string, file io.Reader, dir string) (chat.Import, error) {
	return ask(ctx, c, route[stream, chat.Import](uploadRoute+"?"+url.Values{"name": {name}, "dir": {dir}}.Encode()), stream{file})
}

// ImportProgress is [host.Host.ImportProgress].
func (c *Client) ImportProgress(ctx context.Context, id string) (chat.Import, error) {
	return ask(ctx, c, importProgressRoute, importIDRequest{id})
}

// CancelImport is [host.Host.CancelImport].
func (c *Client) CancelImport(ctx context.Context, id string) error {
	return tell(ctx, c, cancelImportRoute, importIDRequest{id})
}
