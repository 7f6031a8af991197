// Package toolserver is the MCP server that gives one chat's agent the tools for
// workers and mail. It keeps no state: the host checks and stores every call.
//
// Its words are for a model, and so are in English.
package toolserver

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"orca"
	"orca/chat"
	"orca/i18n"
	"orca/internal/agent"
	"orca/internal/api"
)

const waitForMail = " Never poll, sleep or wait for an answer: end your turn. Mail arrives only between turns, as a new message, and wakes you."

// Serve speaks MCP for a chat of the profile's host, until the input ends.
func Serve(ctx context.Context, profile string, id chat.ID, in io.Reader, out io.Writer) error {
	t := tools{host: api.NewClient(profile), self: id}
	server := mcp.NewServer(&mcp.Implementation{Name: agent.OwnServer, Version: orca.About().Details.Version}, nil)
	add(server, t.startWorker, &mcp.Tool{
		Name: agent.StartWorkerTool,
		Description: fmt.Sprintf("Start a worker: another coding agent, in a chat of its own that the user can see, with no wider permissions than yours. "+
			"It knows nothing but the task. This returns at once, and the worker's final reply, or word that it failed or was stopped, is mailed to you. "+
			"You can start %d for each message of the user's.", chat.MaxWorkers) + waitForMail,
	})
	add(server, t.sendMail, &mcp.Tool{
		Name: agent.SendMailTool,
		Description: fmt.Sprintf("Send mail to another chat, which reads it once it is idle. Use it to give one of your workers more to do; "+
			"its final reply is mailed to you each time. If you are a worker, your own final reply goes to your parent without this. "+
			"You can send %d for each message of the user's, so send no thanks or acknowledgements.", chat.MaxLetters) + waitForMail,
	})
	add(server, t.listChats, &mcp.Tool{
		Name:        agent.ListChatsTool,
		Description: "List the open chats with their ids, and the agents that a worker can use." + waitForMail,
		Annotations: &mcp.ToolAnnotations{ReadOnlyHint: true},
	})
	err := server.Run(ctx, &mcp.IOTransport{Reader: io.NopCloser(in), Writer: unclosed{out}})
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// add offers a tool that answers in text. A refusal becomes an error that the model reads.
func add[Input any](server *mcp.Server, call func(context.Context, Input) (string, error), tool *mcp.Tool) {
	mcp.AddTool(server, tool, func(ctx context.Context, _ *mcp.CallToolRequest, input Input) (*mcp.CallToolResult, any, error) {
		text, err := call(ctx, input)
		if refusal, refused := errors.AsType[*chat.Refusal](err); refused {
			text = strings.Join(i18n.New("en").Explain(refusal), "\n")
		} else if err != nil {
			text = err.Error()
		}
		return &mcp.CallToolResult{IsError: err != nil, Content: []mcp.Content{&mcp.TextContent{Text: text}}}, nil, nil
	})
}

type unclosed struct{ io.Writer }

func (unclosed) Close() error { return nil }
