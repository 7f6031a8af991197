package cli

import (
	"errors"
	"fmt"
	"strings"

	"orca/chat"
	"orca/i18n"
	"orca/internal/commandname"
)

// The exit codes.
const (
	exitDone    = 0
	exitRefused = 1 // or the turn did not complete
	exitUsage   = 2
	exitOwned   = 3
	exitWaiting = 4
)

// failure is any end of a command but success.
type failure struct {
	exit   int
	code   chat.Code
	reason chat.Reason
	facts  chat.Facts
	words  func(*i18n.Words) []string
}

func (f *failure) Error() string { return string(f.reason) }

// refuse is a refusal that only the command line has.
func refuse(reason chat.Reason, key string, args i18n.Args) *failure {
	return &failure{exit: exitRefused, code: chat.CodeRequest, reason: reason, words: func(words *i18n.Words) []string {
		return []string{words.Fill(key, args)}
	}}
}

// notice is news for stderr that doesn't change the exit code.
func notice(reason chat.Reason, key string, args i18n.Args) *failure {
	news := refuse(reason, key, args)
	news.code = chat.CodeNotice
	return news
}

func failureOf(err error) *failure {
	if own, is := errors.AsType[*failure](err); is {
		return own
	}
	refusal, exit := *chat.RefusalOf(err), exitRefused
	switch refusal.Reason {
	case chat.ProfileOwned:
		exit = exitOwned
	case chat.HostAbsent:
		if refusal.Facts.Host == "" {
			refusal.Facts.Command = commandname.Get() + " serve"
		}
	case chat.JournalCorrupt:
		refusal.Facts.Command = commandname.On(refusal.Facts.Host) + " journal recover"
	}
	return &failure{exit, refusal.Code, refusal.Reason, refusal.Facts, func(words *i18n.Words) []string { return words.Explain(&refusal) }}
}

// report tells of an error on stderr, and returns the exit code.
func (in *invocation) report(err error) int {
	if err == nil {
		return exitDone
	}
	f := failureOf(err)
	if !in.json {
		_, _ = fmt.Fprintln(in.stderr, plain(strings.Join(f.words(in.words), "\n"))) // there is nowhere else to say it
		return f.exit
	}
	writeJSON(in.stderr, struct {
		Code    chat.Code   `json:"code"`
		Reason  chat.Reason `json:"reason"`
		Message string      `json:"message"`
		Facts   chat.Facts  `json:"facts,omitzero"`
	}{f.code, f.reason, strings.Join(f.words(i18n.New("en")), "\n"), f.facts})
	return f.exit
}
