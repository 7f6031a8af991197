package acp

import (
	"regexp"

	sdk "github.com/coder/acp-go-sdk"

	"orca/chat"
)

// product is what is known of one agent beyond what the protocol lets it say.
type product struct {
	access map[string]chat.Access // by mode
	signIn string                 // the command for that
	// takesForCommand matches what it would keep from its model, offered or not.
	takesForCommand *regexp.Regexp
	// listsCommands says that a list of commands follows each opening of a session.
	listsCommands bool
	// adjustsTurns says that a change of options reaches a turn that is running.
	adjustsTurns bool
	// grant words an "always" choice as what it really grants, or drops it.
	grant func(s *session, asked *call, choice chat.Choice) (worded chat.Choice, offered bool)
}

// blank matches what JavaScript trims.
const blank = `[\s\v\pZ\x{FEFF}]`

var (
	unknown = &product{}
	demo    = &product{access: map[string]chat.Access{"ask": chat.AsksFirst, "edit": chat.Edits, "plan": chat.Plans}, adjustsTurns: true}
	gemini  = &product{
		access:          map[string]chat.Access{"default": chat.AsksFirst, "autoEdit": chat.Edits, "yolo": chat.Unasked, "plan": chat.Plans},
		signIn:          "gemini",
		takesForCommand: regexp.MustCompile(`^` + blank + `*[/$]` + blank + `*[a-z-]+(` + blank + `|$)`),
		listsCommands:   true,
		adjustsTurns:    true,
		grant:           geminiGrant,
	}
	// OpenCode's other modes ask as its configuration says, which it doesn't report.
	openCode = &product{
		access:          map[string]chat.Access{"plan": chat.Plans},
		signIn:          "opencode auth login",
		takesForCommand: regexp.MustCompile(`^` + blank + `*/`),
		listsCommands:   true,
		grant:           openCodeGrant,
	}
)

func productOf(info *sdk.Implementation) *product {
	if info == nil {
		return unknown
	}
	switch info.Name {
	case "gemini-cli":
		return gemini
	case "OpenCode":
		return openCode
	case "orca-demo":
		return demo
	default:
		return unknown
	}
}
