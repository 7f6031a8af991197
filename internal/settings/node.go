package settings

import (
	"bytes"
	"iter"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"

	"orca/chat"
)

const commandShape = `["program", "argument", …]`

// node is one value of a file. Reading it as the wrong type notes a mistake in
// the file and gives a zero value, so that callers check once, at the end.
type node struct {
	file  *file
	name  string // such as "agents.mine.command"
	value hujson.Value
}

// refuse notes the file's first mistake. What was expected is put as JSON,
// which needs no translation. The value is left out: it may be a secret.
func (n node) refuse(expected string) {
	if n.file.mistake == nil {
		line := 1 + bytes.Count(n.file.text[:n.value.StartOffset], []byte("\n"))
		n.file.mistake = chat.Refuse(chat.SettingsInvalid, chat.Facts{Path: n.file.path, Line: line, Name: n.name, Expected: expected})
	}
}

// members yields an object's members in order, but for those that are null.
func (n node) members() iter.Seq2[string, node] {
	return func(yield func(string, node) bool) {
		object, ok := n.value.Value.(*hujson.Object)
		if !ok {
			n.refuse("{…}")
			return
		}
		seen := map[string]bool{}
		for _, member := range object.Members {
			key := node{n.file, n.name, member.Name}.text()
			child := node{n.file, strings.TrimPrefix(n.name+"."+key, "."), member.Value}
			if seen[key] {
				child.refuse(`1 × "` + key + `"`)
			}
			seen[key] = true
			if member.Value.Value.Kind() != 'n' && !yield(key, child) {
				return
			}
		}
	}
}

func (n node) text() string {
	literal, _ := n.value.Value.(hujson.Literal)
	switch {
	case n.value.Value.Kind() != '"' || strings.ContainsRune(literal.String(), 0):
		n.refuse(`"…"`)
	case !utf8.Valid(literal):
		n.refuse("UTF-8")
	default:
		return literal.String()
	}
	return ""
}

func (n node) oneOf(allowed ...string) string {
	literal, _ := n.value.Value.(hujson.Literal)
	if !slices.Contains(allowed, literal.String()) {
		n.refuse(alternatives(allowed...))
	}
	return literal.String()
}

func (n node) boolean() bool {
	kind := n.value.Value.Kind()
	if kind != 't' && kind != 'f' {
		n.refuse("true | false")
	}
	return kind == 't'
}

func (n node) count() int {
	literal, _ := n.value.Value.(hujson.Literal)
	count, err := strconv.Atoi(string(literal))
	if err != nil || count < 0 {
		n.refuse("0, 1, 2, …")
	}
	return count
}

func (n node) command() []string {
	var words []string
	if array, ok := n.value.Value.(*hujson.Array); ok {
		for _, element := range array.Elements {
			words = append(words, node{n.file, n.name, element}.text())
		}
	}
	if len(words) == 0 || words[0] == "" {
		n.refuse(commandShape)
	}
	return words
}

func (n node) variables() map[string]string {
	vars := map[string]string{}
	for name, value := range n.members() {
		if name == "" || strings.Contains(name, "=") {
			node{n.file, n.name, value.value}.refuse(`"NAME": "value"`)
		}
		vars[name] = value.text()
	}
	return vars
}

func alternatives(values ...string) string { return `"` + strings.Join(values, `" | "`) + `"` }
