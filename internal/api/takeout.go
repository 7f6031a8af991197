package api

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"io"
	"net/http"

	"orca/chat"
)

// download is a path that takes a POST of Request and answers with a file.
type download[Request any] string

const (
	exportRoute download[exportRequest] = "/v1/chat/export"
	backupRoute download[none]          = "/v1/journal/backup"
)

// A download's body is followed by one of these trailers.
const (
	digestTrailer  = "Orca-Sha256"
	refusalTrailer = "Orca-Refusal"
)

type exportRequest struct {
	Chat     chat.ID `json:"chat"`
	Pictures bool    `json:"pictures,omitempty"`
}

func (s *Server) addTakeoutRoutes() {
	serveDownload(s, exportRoute, func(ctx context.Context, r exportRequest, to io.Writer) error {
		return s.host.Export(ctx, r.Chat, r.Pictures, to)
	})
	serveDownload(s, backupRoute, func(ctx context.Context, _ none, to io.Writer) error { return s.host.Backup(ctx, to) })
}

// Export is [host.Host.Export].
func (c *Client) Export(ctx context.Context, id chat.ID, pictures bool, to io.Writer) error {
	return fetch(ctx, c, exportRoute, exportRequest{id, pictures}, to)
}

// Backup is [host.Host.Backup].
func (c *Client) Backup(ctx context.Context, to io.Writer) error {
	return fetch(ctx, c, backupRoute, none{}, to)
}

func serveDownload[Request any](s *Server, path download[Request], write func(context.Context, Request, io.Writer) error) {
	s.mux.HandleFunc(string(path), func(w http.ResponseWriter, r *http.Request) {
		var request Request
		if refusal := decode(w, r, &request); refusal != nil {
			respond(w, http.StatusBadRequest, refusal)
			return
		}
		w.Header().Set("Content-Type", "application/octet-stream")
		w.Header().Set("Trailer", digestTrailer+", "+refusalTrailer)
		body, digest := &notedWriter{to: w}, sha256.New()
		switch err := write(r.Context(), request, io.MultiWriter(body, digest)); {
		case err == nil:
			w.Header().Set(digestTrailer, hex.EncodeToString(digest.Sum(nil)))
		case body.used:
			refusal, _ := json.Marshal(chat.RefusalOf(err)) // plain data
			w.Header().Set(refusalTrailer, string(refusal))
		default:
			w.Header().Del("Trailer")
			respond(w, http.StatusConflict, chat.RefusalOf(err))
		}
	})
}

// fetch succeeds only if all that the host wrote has arrived unchanged. The writer's error is returned as it is.
func fetch[Request any](ctx context.Context, c *Client, path download[Request], request Request, to io.Writer) error {
	file := &notedWriter{to: to}
	err := c.receive(ctx, string(path), request, file)
	if err == nil {
		return nil
	}
	if own := cmp.Or(file.err, ctx.Err()); own != nil {
		return own
	}
	return c.refusalOf(err)
}

func (c *Client) receive(ctx context.Context, path string, request any, to io.Writer) error {
	answer, err := c.send(ctx, path, request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	digest := sha256.New()
	if _, err := io.Copy(io.MultiWriter(to, digest), answer.Body); err != nil {
		return err
	}
	if answer.Trailer.Get(digestTrailer) == hex.EncodeToString(digest.Sum(nil)) {
		return nil
	}
	var refusal chat.Refusal
	if json.Unmarshal([]byte(answer.Trailer.Get(refusalTrailer)), &refusal) != nil {
		return errors.New("the file changed on its way")
	}
	return &refusal
}

// notedWriter remembers whether it was used, and its failure.
type notedWriter struct {
	to   io.Writer
	used bool
	err  error
}

func (w *notedWriter) Write(data []byte) (n int, err error) {
	w.used = true
	n, w.err = w.to.Write(data)
	return n, w.err
}
