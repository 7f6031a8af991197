package api

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"os"
	"strconv"
	"syscall"

	"orca/chat"
)

const maxResponse = 1 << 30

// Client has the methods of a [host.Host], and is as safe for concurrent use.
// Every error is a *chat.Refusal, or the error of the caller's context.
// [Disconnected] and [InDoubt] tell those of the connection from the host's.
type Client struct {
	transport http.RoundTripper
	name      string
	close     func()
}

// Name is that of the host's machine, and empty for a client of a profile's socket.
func (c *Client) Name() string { return c.name }

// Close ends the connection of a client that keeps one, and fails its calls from then on.
func (c *Client) Close() { c.close() }

// NewClient returns a client of whichever host owns a profile. It creates nothing.
func NewClient(profile string) *Client {
	return NewSocketClient(func(ctx context.Context) (net.Conn, error) { return Dial(ctx, profile) })
}

// NewSocketClient returns a client that dials for each request.
func NewSocketClient(dial func(context.Context) (net.Conn, error)) *Client {
	return &Client{close: func() {}, transport: &http.Transport{
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) { return dial(ctx) },
		// A kept connection may lead to a host that has gone, and would
		// leave in doubt a request that nobody received.
		DisableKeepAlives:  true,
		DisableCompression: true,
	}}
}

// Dial connects to the socket of a profile. It refuses with HostAbsent if no host runs.
func Dial(ctx context.Context, profile string) (conn net.Conn, err error) {
	var path string
	place, err := placeOf(profile)
	if err == nil {
		path, err = place.find()
	}
	if err == nil {
		_, err = os.Lstat(path) // Windows has no one error for dialling a missing file
	}
	if err == nil {
		conn, err = new(net.Dialer).DialContext(ctx, "unix", path)
	}
	switch {
	case err == nil:
		return conn, nil
	case errors.Is(err, os.ErrNotExist) || errors.Is(err, errRefused) || errors.Is(err, syscall.ENOTSOCK):
		return nil, chat.Refuse(chat.HostAbsent, chat.Facts{})
	default:
		return nil, unusable(profile, err)
	}
}

// ask calls a route that has an answer.
func ask[Request, Response any](ctx context.Context, c *Client, path route[Request, Response], request Request) (Response, error) {
	var response, zero Response
	err := c.post(ctx, string(path), request, &response)
	if err == nil {
		return response, nil
	}
	if ctx.Err() != nil {
		return zero, ctx.Err()
	}
	return zero, c.refusalOf(err)
}

// refusalOf takes any failure that is no refusal for a lost connection.
func (c *Client) refusalOf(err error) *chat.Refusal {
	refusal, typed := errors.AsType[*chat.Refusal](err)
	if !typed {
		refusal = chat.Refuse(chat.HostLost, chat.Facts{Detail: err.Error()})
	}
	named := *refusal // all who waited for one connection share its failure
	if Disconnected(refusal) || is(refusal, chat.HostTooOld, chat.ClientTooOld, chat.JournalCorrupt) {
		named.Facts.Host = c.name
	}
	return &named
}

// tell calls a route that only succeeds or is refused.
func tell[Request any](ctx context.Context, c *Client, path route[Request, none], request Request) error {
	_, err := ask(ctx, c, path, request)
	return err
}

func (c *Client) post(ctx context.Context, path string, request, response any) error {
	answer, err := c.send(ctx, path, request)
	if err != nil {
		return err
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(io.LimitReader(answer.Body, maxResponse))
	if err != nil {
		return err
	}
	return json.Unmarshal(body, response)
}

// send returns the answer to a request that was carried out, for the caller to read and close.
func (c *Client) send(ctx context.Context, path string, request any) (*http.Response, error) {
	content, err := contentOf(request)
	if err != nil {
		return nil, err
	}
	question, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://orca"+path, content)
	if err != nil {
		return nil, chat.RefusalOf(err)
	}
	question.Header.Set("Content-Type", "application/json")
	question.Header.Set(levelHeader, strconv.Itoa(Level))
	answer, err := c.transport.RoundTrip(question)
	if err != nil || answer.StatusCode == http.StatusOK {
		return answer, err
	}
	defer answer.Body.Close()
	body, err := io.ReadAll(io.LimitReader(answer.Body, maxResponse))
	if err != nil {
		return nil, err
	}
	var refusal chat.Refusal
	if json.Unmarshal(body, &refusal) != nil || refusal.Code == "" {
		return nil, errors.New(answer.Status)
	}
	return nil, c.blame(&refusal, levelOf(answer.Header))
}

// stream is a request that is sent as it is read. It hides any Close from net/http.
type stream struct{ io.Reader }

func contentOf(request any) (io.Reader, error) {
	if content, is := request.(stream); is {
		return content, nil
	}
	body, err := json.Marshal(request)
	if err != nil {
		return nil, chat.RefusalOf(err)
	}
	if len(body) > maxRequest {
		return nil, tooLarge()
	}
	return bytes.NewReader(body), nil
}
