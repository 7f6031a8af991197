package api

import (
	"bytes"
	"encoding/json"
	"net/http"
	"slices"
	"strconv"

	"orca/chat"
)

// levelHeader carries the [Level] of whoever sent a request or an answer.
const levelHeader = "Orca-Level"

// levelOf returns zero for a sender that names no level, such as curl.
func levelOf(header http.Header) int {
	level, _ := strconv.Atoi(header.Get(levelHeader))
	return level
}

// understood refuses a newer client's request if it has a field that this host
// would ignore, since doing the rest could be doing something else.
func understood[Request any](header http.Header, body []byte) *chat.Refusal {
	if levelOf(header) <= Level || len(body) == 0 {
		return nil
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(new(Request)); err != nil {
		return chat.Refuse(chat.RequestUnknown, chat.Facts{Detail: err.Error()})
	}
	return nil
}

// blame turns a host's failure to understand a request into which side to update.
func (c *Client) blame(refusal *chat.Refusal, hostLevel int) *chat.Refusal {
	switch {
	case hostLevel > Level && is(refusal, chat.RequestUnknown, chat.RequestInvalid):
		return chat.Refuse(chat.ClientTooOld, refusal.Facts)
	case c.name != "" && is(refusal, chat.RequestUnknown):
		return chat.Refuse(chat.HostTooOld, refusal.Facts)
	default:
		return refusal
	}
}

// markUnknown gives ClientTooOld as the trouble of each chat whose status is a
// newer host's, so that no reader takes it for idle and well.
func (c *Client) markUnknown(chats []chat.Summary) []chat.Summary {
	for i, summary := range chats {
		if !slices.Contains([]chat.Status{"", chat.Idle, chat.Working, chat.Waiting}, summary.Status) {
			chats[i].Trouble = chat.Refuse(chat.ClientTooOld, chat.Facts{Host: c.name})
		}
	}
	return chats
}
