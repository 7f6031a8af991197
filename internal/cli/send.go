package cli

import (
	"cmp"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"orca/chat"
	"orca/host"
	"orca/i18n"
)

// sending is how a message is sent.
type sending struct {
	clientID string
	wait     bool
}

func (in *invocation) sendingFlags(command *cobra.Command, how *sending) *cobra.Command {
	command.Flags().BoolVar(&how.wait, "wait", false, in.words.Text("cli.flagWait"))
	command.Flags().StringVar(&how.clientID, "client-id", "", in.words.Text("cli.flagClientID"))
	return command
}

func (in *invocation) sendCommand() *cobra.Command {
	var how sending
	return in.sendingFlags(in.chatCommand("send ID TEXT|- [--wait] [--client-id KEY]", "cli.send", 2, 2, func(id chat.ID, rest []string) error {
		text, err := in.message(rest[0])
		if err != nil {
			return err
		}
		return in.send(id, text, how)
	}), &how)
}

func (in *invocation) continueCommand() *cobra.Command {
	var how sending
	return in.sendingFlags(in.chatCommand("continue ID [--wait] [--client-id KEY]", "cli.continue", 1, 1, func(id chat.ID, _ []string) error {
		return in.send(id, in.words.Text("cli.continueMessage"), how)
	}), &how)
}

// message returns the argument, or standard input for "-".
func (in *invocation) message(text string) (string, error) {
	if text == "-" {
		decoded := transform.NewReader(in.stdin, unicode.BOMOverride(transform.Nop))
		data, err := io.ReadAll(io.LimitReader(decoded, host.MaxMessage+1))
		if err != nil {
			return "", refuse("inputFailed", "cli.inputFailed", i18n.Args{"Detail": err.Error()})
		}
		text = string(data)
	}
	switch {
	case len(text) > host.MaxMessage:
		return "", chat.Refuse(chat.MessageTooLarge, chat.Facts{Limit: host.MaxMessage})
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0): // as UTF-16 with no mark has
		return "", refuse("messageNotText", "cli.notText", nil)
	default:
		return text, nil
	}
}

func (in *invocation) send(id chat.ID, text string, how sending) error {
	clientID := cmp.Or(how.clientID, uuid.NewString())
	content := chat.Content{Text: text}
	err := in.client.Send(in.ctx, id, clientID, content)
	if err != nil || !how.wait || content.Clears() {
		return in.done(id, err)
	}
	return in.followReply(id, clientID)
}
