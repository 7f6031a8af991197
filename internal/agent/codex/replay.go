package codex

import (
	"cmp"
	"context"
	"encoding/base64"
	"encoding/json"
	"errors"
	"os"
	"path"
	"path/filepath"
	"strings"
	"time"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
	"orca/internal/agent/wire"
	"orca/internal/smallfile"
)

// replay tells a stored thread's items through a session that has opened none.
type replay struct {
	*session
	at time.Time
	// damage counts the unreadable lines of each turn, which Codex passes over in silence.
	damage map[string]int
}

type storedTurn struct {
	turnState
	StartedAt, CompletedAt int64
	Items                  []lenient[storedItem]
}

type storedItem struct {
	item
	Kind                       string
	StartedAtMs, CompletedAtMs int64
}

// historyQuery asks for a thread's turns, or a turn's items, oldest first.
type historyQuery struct {
	threadRef
	Turn   string `json:"turnId,omitempty"`
	Items  string `json:"itemsView,omitempty"`
	Order  string `json:"sortDirection"`
	Limit  int    `json:"limit"`
	Cursor string `json:"cursor,omitempty"`
}

func (a archive) Replay(ctx context.Context, dir, id string, emit func(time.Time, agent.Event)) error {
	return a.visit(ctx, func(agent.Event) {}, func(server *session) error {
		var read struct{ Thread storedThread }
		if err := server.conn.Call(ctx, "thread/read", threadRef{id}, &read); err != nil {
			return err
		}
		r := &replay{damage: damageIn(ctx, read.Thread.Path, a.Holders(id) > 0)}
		r.session = newSession(agent.Launch{Dir: dir}, func(event agent.Event) { emit(r.at, event) })

		turns := &historyQuery{threadRef: threadRef{id}, Items: "notLoaded", Order: "asc", Limit: 100}
		paginated := read.Thread.HistoryMode == "paginated"
		if !paginated { // an older thread's items come only with their turns
			turns.Items, turns.Limit = "full", 10
		}
		return pages(ctx, server, "thread/turns/list", turns, &turns.Cursor, func(turn storedTurn) (err error) {
			r.beginTurn(turn)
			if paginated {
				items := &historyQuery{threadRef: threadRef{id}, Turn: turn.ID, Order: "asc", Limit: 16}
				err = pages(ctx, server, "thread/items/list", items, &items.Cursor, func(entry struct{ Item storedItem }) error {
					r.tell(entry.Item)
					return nil
				})
			}
			r.endTurn(turn)
			return err
		})
	})
}

func (r *replay) advance(to time.Time) {
	if to.Unix() > 0 && to.After(r.at) {
		r.at = to
	}
}

func (r *replay) beginTurn(turn storedTurn) {
	r.advance(time.Unix(turn.StartedAt, 0))
	r.emit(agent.TurnStarted{})
	for _, it := range turn.Items {
		r.tell(it.value)
	}
}

func (r *replay) endTurn(turn storedTurn) {
	for range r.damage[turn.ID] {
		r.emit(agent.Lost{})
	}
	r.advance(time.Unix(turn.CompletedAt, 0))
	r.emit(agent.Anchored{Anchor: turn.ID})
	switch {
	case turn.Status == "completed":
		r.emit(agent.TurnEnded{Verdict: chat.Completed})
	case turn.Status == "failed":
		r.emit(agent.TurnEnded{Verdict: chat.Failed, Cause: r.cause(turn.Error)})
	case turn.CompletedAt != 0: // one that runs in another process may read as interrupted too
		r.emit(agent.TurnEnded{Verdict: chat.Stopped})
	}
}

func (r *replay) tell(it storedItem) {
	r.advance(time.UnixMilli(cmp.Or(it.CompletedAtMs, it.StartedAtMs)))
	switch tool, isCall := it.tool(r.launch.Dir); {
	case isCall && it.Status == "inProgress":
		r.report(&call{key: r.newKey(), tool: tool}, chat.Running, it.output())
	case isCall:
		r.endCall(r.main, it.item)
	default:
		r.tellWords(it)
	}
}

func (r *replay) tellWords(it storedItem) {
	switch it.Type {
	case "userMessage":
		r.emit(said(wire.Lenient[[]input](it.Content), r.launch.Dir))
	case "agentMessage", "plan":
		r.endText(it.ID, chat.KindReply, it.Text)
	case "reasoning", "contextCompaction":
		r.itemCompleted("", it.item)
	case "subAgentActivity":
		if it.Kind == "completed" {
			r.emit(agent.Task{Key: r.newKey(), Kind: chat.KindSubagent, State: chat.Done, Title: quote.FirstLine(path.Base(it.AgentPath))})
		}
	case "collabAgentToolCall":
		if it.Prompt != "" {
			r.report(&call{key: r.newKey(), tool: chat.Tool{Action: chat.Delegate, Name: it.Tool, Subject: it.Prompt}}, it.state(), "")
		}
	case "dynamicToolCall":
		r.report(&call{key: r.newKey(), tool: chat.Tool{Action: chat.Other, Name: it.Tool, Input: indented(it.Arguments)}}, it.state(), "")
	case "hookPrompt", "functionCallOutput", "enteredReviewMode", "exitedReviewMode": // a live chat shows none of these
	default:
		r.emit(agent.Lost{})
	}
}

func said(inputs []input, dir string) (message agent.Said) {
	var texts []string
	for _, in := range inputs {
		switch in.Type {
		case "text":
			texts = append(texts, in.Text)
		case "image":
			_, encoded, _ := strings.Cut(in.URL, ";base64,")
			data, _ := base64.StdEncoding.DecodeString(encoded) // a damaged one is no picture
			message.Images = append(message.Images, agent.Image{Data: data})
		case "localImage":
			if !filepath.IsAbs(in.Path) {
				in.Path = filepath.Join(dir, in.Path)
			}
			data, _ := smallfile.Read(in.Path, chat.MaxImageBytes) // else it counts as gone
			message.Images = append(message.Images, agent.Image{Data: data})
		}
	}
	message.Text = strings.Join(texts, "\n")
	return message
}

// damageIn counts a rollout's unreadable lines by turn. An unended last line is
// none while the file is being written.
func damageIn(ctx context.Context, rollout string, written bool) map[string]int {
	if filepath.Ext(rollout) != ".jsonl" {
		return nil
	}
	file, err := os.Open(rollout)
	if err != nil { // it runs out of sight, as in a container
		return nil
	}
	defer file.Close()
	damage, turn := map[string]int{}, ""
	_ = wire.ReadRows(ctx, file, func(line wire.Row) bool { // Codex tells of a file that can't be read
		var row struct {
			Payload struct {
				Turn string `json:"turn_id"`
			}
		}
		if _, broken := errors.AsType[*json.SyntaxError](json.Unmarshal(line.Text, &row)); broken && (!written || !line.Unended) {
			damage[turn]++
		}
		turn = cmp.Or(row.Payload.Turn, turn)
		return true
	})
	return damage
}
