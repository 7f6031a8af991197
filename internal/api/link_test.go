package api

import (
	"context"
	"errors"
	"io"
	"net"
	"testing"
	"testing/synctest"
	"time"

	"orca/chat"
)

// silentClient is connected to something that hears all and never answers.
func silentClient(t *testing.T) *Client {
	client := NewClientOver("box", func(context.Context) (net.Conn, error) {
		ours, theirs := net.Pipe()
		go func() { _, _ = io.Copy(io.Discard, theirs) }()
		return ours, nil
	})
	t.Cleanup(client.Close)
	return client
}

func TestSilentLinkIsLostAfterFifteenSeconds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		began := time.Now()
		_, err := silentClient(t).WatchStatuses().Next(t.Context())
		if took := time.Since(began); !InDoubt(err) || chat.RefusalOf(err).Facts.Host != "box" || took != 15*time.Second {
			t.Errorf("got %v after %v", err, took)
		}
	})
}

func TestACallAndCloseDoNotWaitForADialThatHangs(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		client := NewClientOver("box", func(ctx context.Context) (net.Conn, error) {
			<-ctx.Done()
			return nil, ctx.Err()
		})
		brief, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := client.Agents(brief); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("got %v", err)
		}
		client.Close()
		if _, err := client.Agents(t.Context()); !Disconnected(err) || InDoubt(err) {
			t.Errorf("got %v", err)
		}
	})
}

func TestPersistNeverForgetsADoubt(t *testing.T) {
	lost, unreached, denied := chat.Refuse(chat.HostLost, chat.Facts{}), chat.Refuse(chat.HostUnreachable, chat.Facts{}), chat.Refuse(chat.HostDenied, chat.Facts{})
	full := chat.Refuse(chat.QueueFull, chat.Facts{})
	for _, test := range []struct {
		attempts []error
		want     error
	}{
		{[]error{unreached, lost, nil}, nil},
		{[]error{lost, full}, full},
		{[]error{denied}, denied},
		{[]error{lost, denied}, lost},
		{[]error{lost, unreached, unreached}, lost},
		{[]error{unreached, unreached, unreached}, unreached},
	} {
		synctest.Test(t, func(t *testing.T) {
			made := 0
			err := Persist(t.Context(), func(*chat.Refusal) bool { return made < 3 }, func() error {
				made++
				return test.attempts[made-1]
			})
			if !errors.Is(err, test.want) || made != len(test.attempts) {
				t.Errorf("%v: got %v after %d", test.attempts, err, made)
			}
		})
	}
}
