package views

import "orca/chat"

// composeRig is what the rig's host has for the composer.
type composeRig struct {
	offered chat.Offer
}

func (r *rig) compose() Compose {
	return Compose{
		Offer: func(_, _ string, done func(chat.Offer, *chat.Refusal)) { done(r.offered, nil) },
	}
}
