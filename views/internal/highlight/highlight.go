// Package highlight finds the keywords, strings and comments in code. The
// work is slow, so it is done in the background and only for what is asked.
package highlight

import (
	"slices"
	"strings"
)

const (
	// MaxCode is the most bytes that one request may hold.
	MaxCode = 16 << 10

	mostKept    = 96
	mostWaiting = 32
)

// Highlighter remembers the latest results. It belongs to one thread, the one
// that post runs functions on.
type Highlighter struct {
	post    func(func())
	ready   func()
	kept    []job // least recently used first
	waiting []job // oldest first
	running *job
}

type job struct {
	code, language string
	tokens         []Token
}

// New returns a highlighter that calls ready, through post, after each result.
func New(post func(func()), ready func()) *Highlighter {
	return &Highlighter{post: post, ready: ready}
}

// Tokens returns what is known of code, and starts to find out the rest. Code
// that has grown keeps the tokens of its beginning meanwhile. The language is
// a name such as "go", or a file's name.
func (h *Highlighter) Tokens(code, language string) []Token {
	if language == "" || code == "" || len(code) > MaxCode {
		return nil
	}
	wanted := job{code: code, language: language}
	best, at := job{}, -1
	for i, kept := range h.kept {
		if len(kept.code) > len(best.code) && kept.begins(wanted) {
			best, at = kept, i
		}
	}
	if at >= 0 {
		h.kept = append(slices.Delete(h.kept, at, at+1), best)
	}
	if len(best.code) < len(code) {
		h.ask(wanted)
	}
	return best.tokens
}

// begins reports whether other is the same code, perhaps with more at its end.
func (j job) begins(other job) bool {
	return j.language == other.language && strings.HasPrefix(other.code, j.code)
}

func (h *Highlighter) ask(wanted job) {
	if h.running != nil && len(h.running.code) == len(wanted.code) && h.running.begins(wanted) {
		return
	}
	h.waiting = slices.DeleteFunc(h.waiting, func(j job) bool { return j.begins(wanted) })
	h.waiting = appendAtMost(h.waiting, wanted, mostWaiting)
	h.startNext()
}

// startNext takes the newest request: older ones may have scrolled away.
func (h *Highlighter) startNext() {
	last := len(h.waiting) - 1
	if h.running != nil || last < 0 {
		return
	}
	next := h.waiting[last]
	next.code = strings.Clone(next.code) // or it would keep a whole reply alive
	h.waiting, h.running = slices.Delete(h.waiting, last, last+1), &next
	go func() {
		tokens := tokenize(next.code, next.language)
		h.post(func() {
			next.tokens, h.running = tokens, nil
			h.kept = appendAtMost(h.kept, next, mostKept)
			h.ready()
			h.startNext()
		})
	}()
}

func appendAtMost(jobs []job, newest job, limit int) []job {
	return append(slices.Delete(jobs, 0, max(len(jobs)+1-limit, 0)), newest)
}
