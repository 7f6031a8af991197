package torture

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"
	"time"

	"orca/chat"
	"orca/internal/api"
)

// user drives one chat at random, and remembers all that a host promised or showed.
type user struct {
	client *api.Client
	id     chat.ID

	sent, repeats int
	acknowledged  map[string]string // texts by client id
	inDoubt       *message          // the host died before it answered
	answered      []chat.Position
	checked       []chat.Item // the whole history at the last check

	mu        sync.Mutex
	shown     *chat.History
	earlier   []chat.Item     // shown since the last check, by hosts before this one
	followUps map[string]bool // the client id of each that was shown
	surprises []error
}

type message struct{ clientID, text string }

// message makes a text unique, so that the agents' log tells it from all others.
func (u *user) message(script string) message {
	u.sent++
	clientID := fmt.Sprintf("%s/%d", u.id, u.sent)
	return message{clientID, clientID + "\n" + script}
}

func (u *user) send(ctx context.Context, m message) error {
	err := u.client.Send(ctx, u.id, m.clientID, chat.Content{Text: m.text})
	if u.inDoubt = nil; err == nil {
		u.acknowledged[m.clientID] = m.text
	} else if hostGone(err) {
		u.inDoubt = &m
	}
	return err
}

func hostGone(err error) bool {
	return err != nil && slices.Contains([]chat.Reason{chat.HostLost, chat.HostAbsent}, chat.RefusalOf(err).Reason)
}

// goesOn reports whether there is still a host, and notes a refusal that no race explains.
func (u *user) goesOn(err error) bool {
	if err == nil || slices.Contains([]chat.Reason{chat.CardClosed, chat.FollowUpGone}, chat.RefusalOf(err).Reason) {
		return true
	}
	if !hostGone(err) {
		u.mu.Lock()
		defer u.mu.Unlock()
		u.surprises = append(u.surprises, err)
	}
	return false
}

func (u *user) watch(ctx context.Context, published chan<- struct{}) {
	history := &chat.History{}
	for watch := u.client.Watch(u.id, chat.Range{At: chat.End, Before: 10}); ; {
		update, err := watch.Next(ctx)
		if !u.goesOn(err) {
			break
		}
		u.mu.Lock()
		history.Apply(update)
		u.shown = history
		for _, followUp := range history.Queue().FollowUps {
			u.followUps[followUp.ClientID] = true
		}
		u.mu.Unlock()
		select {
		case published <- struct{}{}:
		default:
		}
	}
	u.mu.Lock()
	defer u.mu.Unlock()
	u.earlier, u.shown = append(u.earlier, history.Items()...), nil
}

func (u *user) work(ctx context.Context, random *rand.Rand, stubborn bool) {
	var err error
	if u.inDoubt != nil {
		u.repeats++
		err = u.send(ctx, *u.inDoubt)
	}
	for u.goesOn(err) {
		time.Sleep(time.Duration(random.IntN(200)) * time.Millisecond)
		err = u.act(ctx, random, stubborn)
	}
}

func (u *user) act(ctx context.Context, random *rand.Rand, stubborn bool) error {
	card, followUps := u.look()
	switch dice := random.IntN(20); {
	case dice < 2:
		return u.client.Stop(ctx, u.id)
	case dice < 3 && followUps != nil:
		return u.client.Steer(ctx, u.id, followUps[random.IntN(len(followUps))].ID)
	case dice < 14 && card != nil:
		choice := card.Card.Choices[random.IntN(len(card.Card.Choices))]
		err := u.client.Answer(ctx, u.id, card.Position, chat.Answer{Choice: choice.ID})
		if err == nil {
			u.answered = append(u.answered, card.Position)
		}
		return err
	case len(followUps) > random.IntN(4):
		return u.client.Resume(ctx, u.id)
	default:
		return u.send(ctx, u.message(script(random, stubborn)))
	}
}

func (u *user) look() (card *chat.Item, followUps []chat.FollowUp) {
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.shown == nil {
		return nil, nil
	}
	for _, item := range u.shown.Open() {
		if item.State == chat.Pending {
			card = &item
		}
	}
	return card, u.shown.Queue().FollowUps
}

// script is a few of the actor's lines. Stubborn ones make processes that only SIGKILL ends.
func script(random *rand.Rand, stubborn bool) (text string) {
	lines := []string{"stream 10", "stream 40", "stream 150", "ask ls", "ask rm", "run 5", "run 2000", "say ok", "spawn", "linger"}
	if stubborn {
		lines = append(lines, "cling")
	}
	for range 1 + random.IntN(3) {
		text += lines[random.IntN(len(lines))] + "\n"
	}
	endings := []string{"hang", "freeze", "fail"}
	if i := random.IntN(25); i < len(endings) {
		text += endings[i]
	}
	return text
}
