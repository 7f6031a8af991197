package chatpane

import "orca/chat"

// Can returns what the open chat's agent is known to be able to do.
func (p *Pane) Can() chat.Abilities { return p.can }

// learnAbilities asks again whenever the answer may differ from the one for the
// summary before. Another chat may have stored it, which a new status brings in.
func (p *Pane) learnAbilities(before chat.Summary) {
	now := p.summary
	if now.Agent != before.Agent || now.Dir != before.Dir {
		p.setAbilities(chat.Abilities{})
	} else if now.ID == before.ID && now.Offers == before.Offers && now.Status == before.Status {
		return
	}
	p.offersAsked++
	asked := p.offersAsked
	p.intents.Offer(now.Agent, now.Dir, func(offer chat.Offer, refusal *chat.Refusal) {
		if asked == p.offersAsked && refusal == nil {
			p.composer.SetOffer(offer)
		}
		if asked == p.offersAsked && offer.Can != nil {
			p.setAbilities(*offer.Can)
		}
	})
}

func (p *Pane) setAbilities(can chat.Abilities) {
	p.can = can
	p.transcript.SetAbilities(can)
}
