package claude

import (
	"cmp"
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"

	"orca/chat"
	"orca/internal/agent"
	"orca/internal/agent/quote"
	"orca/internal/agent/wire"
)

// replay tells a session's rows through a session that has no process, so that
// they are translated as frames are.
type replay struct {
	*session
	ctx       context.Context
	subagents string // the folder of their files
	at        time.Time
	// ending is how the turn ends unless more follows, and answer the model's last message.
	ending *agent.TurnEnded
	answer string
	// guessed says that no row has told of that ending, so an agent that still runs may be at work.
	guessed bool
	// launched are the titles of the subagents at work in the background, by id.
	launched map[string]string
	// compacted says that the turn so far is a compaction, whose command is recorded behind it.
	compacted bool
	shell     string // the command that the user has just run
}

func (a archive) Replay(ctx context.Context, dir, session string, emit func(time.Time, agent.Event)) error {
	file, err := a.open(session)
	if errors.Is(err, fs.ErrNotExist) {
		return chat.Refuse(chat.SessionLost, chat.Facts{})
	} else if err != nil {
		return err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	written := a.Holders(session) > 0
	lines, err := readTree(ctx, io.NewSectionReader(file, 0, info.Size()), written)
	if err != nil {
		return err
	}
	r := &replay{ctx: ctx, subagents: filepath.Join(filepath.Dir(file.Name()), session, "subagents"), launched: map[string]string{}}
	r.session = newSession(agent.Launch{Dir: dir, Resume: session}, func(event agent.Event) { emit(r.at, event) })
	// In plan mode, or once in it, a file among the account's plans is a draft.
	r.id, r.intro.Styles, r.options.Mode = session, filepath.Join(string(a), "output-styles"), planningMode
	err = wire.ReadRows(ctx, io.NewSectionReader(file, 0, info.Size()), func(line wire.Row) bool {
		if len(lines) == 0 { // the file was written anew meanwhile
			return false
		}
		switch lines[0].fate {
		case told:
			r.tell(wire.Lenient[row](line.Text))
		case damaged:
			r.emit(agent.Lost{})
		}
		lines = lines[1:]
		return true
	})
	if !written || !r.guessed {
		r.close()
	}
	return err
}

func (r *replay) tell(row row) {
	switch row.Type {
	case "assistant":
		r.assistantRow(row)
	case "user":
		r.userRow(row)
	case "system":
		r.systemRow(row)
	case "attachment":
		if row.Attachment.Type == "queued_command" && !row.Attachment.Meta {
			r.steer(row)
		}
	case "progress":
	default:
		r.emit(agent.Lost{})
	}
}

// close ends the turn if it is known to be over.
func (r *replay) close() {
	if r.ending != nil {
		r.emit(*r.ending)
	}
	r.turn, r.ending, r.compacted = turn{}, nil, false
	clear(r.calls)
}

// open begins a turn at a row.
func (r *replay) open(row row) {
	r.close()
	r.reach(row)
}

// reach has a row take part in the turn.
func (r *replay) reach(row row) {
	r.at = cmp.Or(row.time(), r.at)
	r.startTurn()
}

func (r *replay) end(verdict chat.Verdict, cause *chat.Refusal) {
	r.ending, r.guessed = &agent.TurnEnded{Verdict: verdict, Cause: cause}, false
}

func (r *replay) assistantRow(row row) {
	m := row.Message
	if m.Model == "<synthetic>" && !row.Failed { // filler for a turn that was cut short
		return
	}
	if r.ending != nil && m.ID != r.answer && r.answer != "" { // it went on unasked
		r.close()
	}
	r.reach(row)
	if r.answer, r.ending = m.ID, nil; row.Failed {
		r.end(chat.Failed, turn{failure: row.Failure}.cause("", resultFrame{Status: row.Status, Result: m.Content.text()}, time.Time{}))
		return
	}
	r.assistant(envelope{UUID: row.UUID}, assistantFrame{Message: m.message})
	goesOn := m.StopReason == "tool_use" || m.StopReason == "pause_turn" || len(r.calls) > 0
	if !goesOn && (m.StopReason != "" || m.Content.text() != "") {
		r.end(chat.Completed, nil)
		r.guessed = m.StopReason == ""
	}
}

func (r *replay) userRow(row row) {
	blocks := row.Message.Content
	switch said := blocks.said(); {
	case len(blocks) > 0 && blocks[0].Type == "tool_result":
		r.reach(row)
		r.resultRow(row)
		r.anchor(row.UUID)
	case row.hidden():
	case strings.HasPrefix(said.Text, "[Request interrupted by user"):
		r.reach(row)
		r.end(chat.Stopped, nil)
		r.anchor(row.UUID)
	case isMarkup(said.Text):
		r.markup(row, said.Text)
	default:
		r.open(row)
		r.emit(said)
	}
}

func (r *replay) steer(row row) {
	r.reach(row)
	if said := row.Attachment.Prompt.said(); isMarkup(said.Text) {
		r.notified(said.Text)
	} else {
		r.emit(said)
	}
}

func (r *replay) systemRow(row row) {
	switch row.Subtype {
	case "local_command":
		r.markup(row, row.Content)
	case "turn_duration":
		if r.turn.running && (r.ending == nil || r.guessed) {
			r.end(chat.Completed, nil)
		}
	case compactBoundary:
		if r.ending != nil || !r.turn.running {
			r.open(row)
			r.end(chat.Completed, nil)
			r.compacted, r.answer = true, ""
		}
		r.emit(agent.Note{Cause: chat.Refuse(chat.Compacted, chat.Facts{})})
	}
}

// markup tells of a command, its output, or the end of a background task.
func (r *replay) markup(row row, text string) {
	switch typed := command(text); {
	case strings.HasPrefix(text, "<task-notification>"):
		r.open(row)
		r.notified(text)
	case r.compacted && (typed == "" || strings.HasPrefix(typed, "/compact")): // the note has said it
		return
	case typed == "/exit" || typed == "/quit" || typed == "/clear":
		r.close()
		return
	case typed != "":
		r.open(row)
		r.emit(agent.Said{Text: typed})
	case !r.turn.running:
		return
	case strings.HasPrefix(text, "<bash-stdout>"):
		output := strings.Trim(tagged(text, "bash-stdout")+"\n"+tagged(text, "bash-stderr"), "\n")
		r.emit(agent.ToolCall{Key: row.UUID, State: chat.Done, Tool: chat.Tool{Action: chat.Run, Name: "Bash", Subject: r.shell}, Output: output})
	default:
		output := tagged(text, "local-command-stdout") + tagged(text, "local-command-stderr")
		r.emit(agent.TextEnded{Key: row.UUID, Kind: chat.KindReply, Whole: strings.TrimSpace(ansi.Strip(output))})
	}
	r.shell = tagged(text, "bash-input")
	r.answer = "" // the model may yet answer it
	r.end(chat.Completed, nil)
	r.guessed = !strings.HasPrefix(text, "<local-command-")
}

// resultRow also tells of the calls that a card or a subagent's row stands for while the agent runs.
func (r *replay) resultRow(row row) {
	for _, b := range row.Message.Content {
		switch c := r.calls[b.CallID]; {
		case c == nil:
		case c.tool.Name == "AskUserQuestion" || c.tool.Name == "ExitPlanMode":
			if !b.IsError || !strings.HasPrefix(b.Content.text(), "<tool_use_error>") {
				r.emit(decided(c, row, !b.IsError))
				delete(r.calls, b.CallID)
			}
		case c.tool.Action != chat.Delegate || b.IsError:
		case row.Outcome.Status == "async_launched":
			r.launched[row.Outcome.Subagent] = c.tool.Subject
			r.report(b.CallID, c, chat.Done, "")
		default:
			r.subagent(row.Outcome.Subagent, c.tool.Subject, chat.Done, cmp.Or(row.Outcome.Content.text(), b.Content.text()))
		}
	}
	r.toolResults("", row.results())
}

func decided(c *call, row row, allowed bool) (d agent.Decided) {
	d.Kind, d.Card.Questions, d.Card.Choices = chat.KindQuestion, questionsOf(c), []chat.Choice{choice(chat.Deny)}
	d.Answer = &chat.Answer{Choice: string(chat.Deny)}
	if c.tool.Name == "ExitPlanMode" {
		d.Kind, d.Plan, d.Card.Choices = chat.KindPlan, cmp.Or(row.Outcome.Plan, c.input.Plan), []chat.Choice{choice(chat.Allow), choice(chat.Deny)}
	}
	switch {
	case !allowed:
	case d.Kind == chat.KindPlan:
		d.Answer.Choice = string(chat.Allow)
	default:
		d.Answer.Choice = ""
		for _, question := range d.Card.Questions {
			d.Answer.Replies = append(d.Answer.Replies, []string{row.Outcome.Answers[question.Text]})
		}
	}
	return d
}

// notified tells of a background task that has ended.
func (r *replay) notified(text string) {
	id, state := tagged(text, "task-id"), taskState(tagged(text, "status"), chat.Done)
	if title, delegated := r.launched[id]; delegated {
		delete(r.launched, id)
		r.subagent(id, title, state, tagged(text, "result"))
	} else {
		r.emit(agent.Task{Key: taskPrefix + id, Kind: chat.KindTask, State: state, Title: quote.FirstLine(tagged(text, "summary")), Text: tagged(text, "result")})
	}
}

// subagent tells of one that has ended, with what its own file says that it changed and ran.
func (r *replay) subagent(id, title string, state chat.State, result string) {
	t := &task{id: id, key: taskPrefix + id, title: title, kind: chat.KindSubagent, state: state}
	r.tasks[id] = t
	defer delete(r.tasks, id)
	if file, err := os.OpenInRoot(r.subagents, "agent-"+id+".jsonl"); err == nil { // else its result is all that is known
		defer file.Close()
		if wire.ReadRows(r.ctx, file, func(line wire.Row) bool {
			if row := wire.Lenient[row](line.Text); row.Type == "assistant" {
				r.delegate(id, row.Message.message)
			} else if row.Type == "user" {
				r.toolResults(id, row.results())
			}
			return true
		}) != nil {
			r.emit(agent.Lost{})
		}
	}
	t.shown = true
	r.show(t, result)
}
