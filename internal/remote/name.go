package remote

import (
	"regexp"

	"orca/chat"
	"orca/internal/agent/quote"
)

const (
	longestName = 255
	// No part starts with a dash, and none holds what a shell reads, since ssh
	// hands a name's parts to the ProxyCommand and Match lines of the user's config.
	word = `[\pL\pN_][\pL\pN_.+-]*`
)

var validName = regexp.MustCompile(`^(` +
	`(` + word + `@)*[\pL\pN_:][\pL\pN_.+:-]*(%` + word + `)?` + `|` +
	`ssh://(` + word + `@)?(` + word + `|\[[[:xdigit:]:.]+\])(:\d+)?/?` + `)$`)

// Check refuses with HostNameInvalid all but an alias, a name or an address,
// each with an optional user@, and an ssh:// URI.
func Check(name string) error {
	if len(name) > longestName || !validName.MatchString(name) {
		return chat.Refuse(chat.HostNameInvalid, chat.Facts{Name: quote.Detail(quote.FirstLine(name))})
	}
	return nil
}
