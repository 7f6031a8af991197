package settings

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const space = " \t\r\n"

// with returns the file's text with a value at a path of keys. It is spliced
// in, so that every other byte stays as the user wrote it.
func (f *file) with(path []string, value []byte) []byte {
	found, rest := f.descend(path)
	if _, isObject := found.Value.(*hujson.Object); isObject && len(rest) > 0 {
		return f.appended(found, member(rest, value))
	}
	if len(rest) > 0 { // null stands where an object is needed
		value = slices.Concat([]byte("{"), member(rest, value), []byte("}"))
	}
	return slices.Concat(f.text[:found.StartOffset], value, f.text[found.EndOffset:])
}

// without returns the file's text less one member. Comments beside it stay.
func (f *file) without(path []string) []byte {
	parent, rest := f.descend(path[:len(path)-1])
	members := membersOf(parent)
	i := indexOfKey(members, path[len(path)-1])
	if len(rest) > 0 || i < 0 {
		return f.text
	}
	start, end := members[i].Name.StartOffset, members[i].Value.EndOffset
	before, after := f.text[:start], f.text[end:]
	if i < len(members)-1 || hasTrailingComma(members) {
		after = slices.Concat(members[i].Value.AfterExtra, bytes.TrimLeft(f.text[commaAfter(members[i])+1:], " "))
	} else if i > 0 { // plain JSON stays plain JSON
		comma := commaAfter(members[i-1])
		before = slices.Concat(before[:comma], before[comma+1:])
	}
	line, next, ends := bytes.Cut(after, []byte("\n"))
	if above := bytes.TrimRight(before, " \t"); ends && len(bytes.Trim(line, space)) == 0 && bytes.HasSuffix(above, []byte("\n")) {
		before, after = above, next
	}
	return slices.Concat(before, after)
}

// descend follows a path as far as it leads, and returns the keys that are left.
func (f *file) descend(path []string) (found hujson.Value, rest []string) {
	for found = f.root; len(path) > 0; path = path[1:] {
		members := membersOf(found)
		i := indexOfKey(members, path[0])
		if i < 0 {
			break
		}
		found = members[i].Value
	}
	return found, path
}

// appended adds a last member to an object, laid out as those before it are.
func (f *file) appended(object hujson.Value, added []byte) []byte {
	members, closing := membersOf(object), object.EndOffset-1
	at := len(bytes.TrimRight(f.text[:closing], space))
	before, after := f.text[:at], f.text[at:]
	if hasTrailingComma(members) {
		added = append(added, ',')
	} else if len(members) > 0 {
		end := members[len(members)-1].Value.EndOffset
		before = slices.Concat(f.text[:end], []byte(","), f.text[end:at])
	}
	lineEnd := "\n"
	if bytes.Contains(f.text, []byte("\r\n")) {
		lineEnd = "\r\n"
	}
	outer := f.indentAt(object.StartOffset)
	lead := lineEnd + outer + "  "
	switch oneLine := !bytes.Contains(f.text[object.StartOffset:closing], []byte("\n")); {
	case oneLine && len(members) > 0:
		lead = " "
	case oneLine:
		after = slices.Concat([]byte(lineEnd+outer), f.text[closing:])
	case len(members) > 0:
		lead = lineEnd + f.indentAt(members[len(members)-1].Name.StartOffset)
	}
	return slices.Concat(before, []byte(lead), added, after)
}

func (f *file) indentAt(offset int) string {
	line := f.text[bytes.LastIndexByte(f.text[:offset], '\n')+1 : offset]
	return string(line[:len(line)-len(bytes.TrimLeft(line, " \t"))])
}

func membersOf(value hujson.Value) []hujson.ObjectMember {
	if object, isObject := value.Value.(*hujson.Object); isObject {
		return object.Members
	}
	return nil
}

func indexOfKey(members []hujson.ObjectMember, key string) int {
	return slices.IndexFunc(members, func(m hujson.ObjectMember) bool { return m.Name.Value.(hujson.Literal).String() == key })
}

func hasTrailingComma(members []hujson.ObjectMember) bool {
	return len(members) > 0 && members[len(members)-1].Value.AfterExtra != nil
}

func commaAfter(m hujson.ObjectMember) int { return m.Value.EndOffset + len(m.Value.AfterExtra) }

// member returns `"a": {"b": value}` for the path a, b.
func member(path []string, value []byte) []byte {
	if len(path) > 1 {
		value = slices.Concat([]byte("{"), member(path[1:], value), []byte("}"))
	}
	return slices.Concat(encode(path[0]), []byte(": "), value)
}

// encode returns a value as JSON on one line, spaced as a person would.
func encode(value any) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "\t")
	_ = encoder.Encode(value) // all values are made of strings and booleans
	return []byte(strings.NewReplacer(",\n", ", ", "\n", "", "\t", "").Replace(text.String()))
}
