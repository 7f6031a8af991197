package api

import (
	"context"
	"errors"
	"net/http"
	"os"
	"path/filepath"
)

// A window's program has a socket of its own, since it may not be the host. It
// is only for another launch of that program, and no part of the API.
const (
	windowFolder = "window"

	launchRoute route[Launch, none] = "/launch"
)

// Launch is what a second launch asks of the first: a chat in a folder, the
// window of a machine, or with neither just to be shown.
type Launch struct {
	Dir     string `json:"dir,omitempty"`
	Machine string `json:"machine,omitempty"`
}

// ServeWindow takes launches until stop is called. The caller holds the profile's window lock.
func ServeWindow(profile string, take func(context.Context, Launch) error) (stop func(), err error) {
	folder := filepath.Join(profile, windowFolder)
	made := os.MkdirAll(folder, 0o700)
	place, err := placeOf(folder)
	if err = errors.Join(made, err); err != nil {
		return nil, err
	}
	listener, err := place.listen()
	if err != nil {
		return nil, err
	}
	s := &Server{mux: http.NewServeMux()}
	command(s, launchRoute, take)
	server := &http.Server{Handler: s.mux}
	go func() { _ = server.Serve(listener) }() // it ends with Close
	return func() {
		_ = server.Close() // a launch that is cut off tries again
		place.clear()
	}, nil
}

// HandOver gives a launch to the program that has a profile's window.
func HandOver(ctx context.Context, profile string, launch Launch) error {
	return tell(ctx, NewClient(filepath.Join(profile, windowFolder)), launchRoute, launch)
}

// HasWindow reports whether such a program runs.
func HasWindow(ctx context.Context, profile string) bool {
	conn, err := Dial(ctx, filepath.Join(profile, windowFolder))
	if err == nil {
		_ = conn.Close() // nothing was written
	}
	return err == nil
}
