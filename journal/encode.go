package journal

import (
	"bytes"
	"encoding/json"

	quick "github.com/segmentio/encoding/json" // pages, searches and the index all wait for items

	"orca/chat"
)

func decodeItem(body []byte) chat.Item {
	var item chat.Item
	if quick.Unmarshal(body, &item) != nil || item.Kind == "" {
		return chat.Item{Kind: chat.KindUnreadable, State: chat.Errored}
	}
	return item
}

// decode gives the zero value for what is absent or unreadable.
func decode[T any](body []byte) (value T) {
	if json.Unmarshal(body, &value) != nil {
		return *new(T)
	}
	return value
}

// encode panics on a value that JSON can't hold, which fails the step that
// tried to store it.
func encode(value any) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		panic(err)
	}
	return bytes.TrimSuffix(out.Bytes(), []byte("\n"))
}

// encodeOver encodes value, and carries over the fields of its stored form
// that a T has no place for.
func encodeOver[T any](stored []byte, value T) []byte {
	revised := encode(value)
	strict := json.NewDecoder(bytes.NewReader(stored))
	strict.DisallowUnknownFields()
	var known T
	if stored == nil || strict.Decode(new(T)) == nil || json.Unmarshal(stored, &known) != nil {
		return revised
	}
	return carryUnknown(stored, encode(known), revised)
}

// carryUnknown adds to revised the members that stored has and known lacks,
// in nested objects too.
func carryUnknown(stored, known, revised json.RawMessage) json.RawMessage {
	var storedMembers, knownMembers, members map[string]json.RawMessage
	if json.Unmarshal(stored, &storedMembers) != nil || json.Unmarshal(known, &knownMembers) != nil ||
		json.Unmarshal(revised, &members) != nil || members == nil {
		return revised
	}
	for name, value := range storedMembers {
		switch {
		case knownMembers[name] == nil && members[name] == nil:
			members[name] = value
		case knownMembers[name] != nil && members[name] != nil:
			members[name] = carryUnknown(value, knownMembers[name], members[name])
		}
	}
	return encode(members)
}
