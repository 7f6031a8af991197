package cli

import (
	"cmp"
	"io"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/google/uuid"
	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"orca/chat"
	"orca/i18n"
)

// sending is how a message is sent.
type sending struct {
	clientID string
	wait     bool
	images   []string // files
}

func (in *invocation) sendingFlags(command *cobra.Command, how *sending) *cobra.Command {
	command.Flags().BoolVar(&how.wait, "wait", false, in.words.Text("cli.flagWait"))
	command.Flags().StringVar(&how.clientID, "client-id", "", in.words.Text("cli.flagClientID"))
	return command
}

func (in *invocation) imageFlag(command *cobra.Command, how *sending) *cobra.Command {
	command.Flags().StringArrayVar(&how.images, "image", nil, in.words.Text("cli.flagImage"))
	_ = command.MarkFlagFilename("image", "png", "jpg", "jpeg", "gif", "webp") // the flag is there
	return command
}

func (in *invocation) sendCommand() *cobra.Command {
	var how sending
	command := in.chatCommand("send ID TEXT|- [--image FILE] [--wait] [--client-id KEY]", "cli.send", 2, 2, func(id chat.ID, rest []string) error {
		content, err := in.content(id, rest[0], how.images)
		if err != nil {
			return err
		}
		return in.send(id, content, how)
	})
	return in.imageFlag(in.sendingFlags(command, &how), &how)
}

func (in *invocation) continueCommand() *cobra.Command {
	var how sending
	return in.sendingFlags(in.chatCommand("continue ID [--wait] [--client-id KEY]", "cli.continue", 1, 1, func(id chat.ID, _ []string) error {
		return in.send(id, chat.Content{Text: in.words.Text("cli.continueMessage")}, how)
	}), &how)
}

// content reads a message's text, and attaches its pictures to the chat.
func (in *invocation) content(id chat.ID, text string, images []string) (content chat.Content, err error) {
	if len(images) > chat.MaxImages {
		return content, chat.Refuse(chat.TooManyImages, chat.Facts{})
	}
	if content.Text, err = in.message(text); err != nil {
		return content, err
	}
	for _, path := range images {
		data, err := readImage(path)
		if err != nil {
			return content, refuse("inputFailed", "cli.imageUnreadable", i18n.Args{"Detail": visible(err.Error())})
		}
		image, err := in.client.Attach(in.ctx, id, filepath.Base(path), data)
		if err != nil {
			return content, err
		}
		content.Images = append(content.Images, image)
	}
	return content, nil
}

// readImage reads just enough of too large a file for the host to refuse it.
func readImage(path string) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, chat.MaxImageBytes+1))
}

// message returns the argument, or standard input for "-".
func (in *invocation) message(text string) (string, error) {
	if text == "-" {
		decoded := transform.NewReader(in.stdin, unicode.BOMOverride(transform.Nop))
		data, err := io.ReadAll(io.LimitReader(decoded, chat.MaxMessage+1))
		if err != nil {
			return "", refuse("inputFailed", "cli.inputFailed", i18n.Args{"Detail": err.Error()})
		}
		text = string(data)
	}
	switch {
	case len(text) > chat.MaxMessage:
		return "", chat.Refuse(chat.MessageTooLarge, chat.Facts{Limit: chat.MaxMessage})
	case !utf8.ValidString(text) || strings.ContainsRune(text, 0): // as UTF-16 with no mark has
		return "", refuse("messageNotText", "cli.notText", nil)
	default:
		return text, nil
	}
}

func (in *invocation) send(id chat.ID, content chat.Content, how sending) error {
	how.wait = how.wait && !content.Clears()
	return in.deliver(id, how, func(clientID string) error { return in.client.Send(in.ctx, id, clientID, content) })
}

// deliver has a message stored, and follows its reply if that is wanted.
func (in *invocation) deliver(id chat.ID, how sending, store func(clientID string) error) error {
	clientID := cmp.Or(how.clientID, uuid.NewString())
	if err := in.storeOnce(clientID, func() error { return store(clientID) }); err != nil || !how.wait {
		return in.done(id, err)
	}
	return in.followReply(id, clientID)
}
