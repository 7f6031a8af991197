package transcript

import (
	"testing"

	"orca/chat"
)

func TestADockedCardIsNotRepeated(t *testing.T) {
	asked := in(chat.Running, tool(chat.Run, "make clean", ""))
	card := chat.Item{Kind: chat.KindApproval, State: chat.Pending, Tool: asked.Tool, Card: &chat.Card{}}
	r := newRig(t, in(chat.Running, tool(chat.Run, "sleep 9", "")), asked, card)
	r.status(chat.Waiting)
	r.Want("sleep 9")
	r.WantNo("make clean", "Waiting for your answer")
	r.status("") // no card is docked then
	r.Want("make clean")
}
