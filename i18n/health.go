package i18n

import "orca/chat"

// AgentState says in a word or two whether an agent can be used.
func (w *Words) AgentState(agent chat.Agent, health chat.Health) string {
	switch trouble := health.Trouble; {
	case trouble == nil && agent.Scripted:
		return w.Text("welcome.scripted")
	case trouble == nil && health.SignedIn:
		return w.Text("welcome.signedIn")
	case trouble == nil:
		return w.Text("welcome.installed")
	case trouble.Reason == chat.HostUnreachable:
		return w.Text("reach.unknownState")
	case trouble.Reason == chat.AgentMissing:
		return w.Text("welcome.missing")
	case trouble.Reason == chat.AgentSignedOut:
		return w.Text("welcome.signedOut")
	default:
		return w.Text("welcome.unusable")
	}
}
