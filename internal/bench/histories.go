package bench

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"time"

	"github.com/google/uuid"

	"orca/chat"
	"orca/internal/bench/corpus"
	"orca/internal/bench/streamer"
	"orca/journal"
)

// author writes a profile's chats, the same ones each time.
type author struct {
	*corpus.Writer
	random  *rand.Rand
	ids     *rand.ChaCha8
	journal *journal.Journal
	now     time.Time
	content int64
}

// extent is where a chat ends: at whichever of these it reaches first.
type extent struct {
	bytes int64
	items int
}

// writeChats writes the oldest chat first. The largest is among the oldest, so that its words are deep in the index.
func writeChats(ctx context.Context, j *journal.Journal, p plan, projects []string) manifest {
	a := &author{Writer: get(corpus.Load()).Writer(2), ids: rand.NewChaCha8([32]byte{}), journal: j}
	a.random = rand.New(a.ids)
	m := manifest{Listed: p.listed}
	largest := extent{p.largestBytes, math.MaxInt}
	if p.largestItems > 0 {
		largest = extent{math.MaxInt64, p.largestItems}
	}
	const history = 2 * 365 * 24 * time.Hour
	first, unlisted := time.Now().Add(-history), p.chats-p.listed
	for i := range p.chats {
		must(ctx.Err())
		a.now = first.Add(history / time.Duration(p.chats+1) * time.Duration(i))
		language, left := a.language(), p.chats-i
		record := a.record(projects[a.random.IntN(len(projects))], language)
		// Sizes are log-normal, around what is left for each.
		end := extent{min(a.around(float64(p.bytes-a.content)/float64(left), 1), p.bytes/40), math.MaxInt}
		switch {
		case i == 0:
			record.Name, m.Largest, end, language = largestTitle, record.ID, largest, corpus.English
		case i == 1:
			record.Name, m.CJK, end, language = cjkTitle, record.ID, extent{p.bytes / 20, 5000}, corpus.CJK
		case i == 2:
			record.Name, m.Short, end, language = shortTitle, record.ID, extent{math.MaxInt64, 100}, corpus.English
		case left <= 3:
			m.Cut = append(m.Cut, record.ID)
		case a.random.IntN(left-3) < unlisted:
			record.Listed = false
			unlisted--
		}
		a.chat(record, end, language)
	}
	m.Content = a.content
	return m
}

// language is that of a chat: one in ten is in Chinese, Japanese or Korean.
func (a *author) language() corpus.Language {
	if a.random.IntN(10) == 0 {
		return corpus.CJK
	}
	return corpus.English
}

func (a *author) id() string { return get(uuid.NewRandomFromReader(a.ids)).String() }

// around draws from a log-normal distribution with that mean.
func (a *author) around(mean, spread float64) int64 {
	return 1 + int64(max(mean, 0)*math.Exp(spread*a.random.NormFloat64()-spread*spread/2))
}

func (a *author) length(mean, spread float64) int { return int(min(a.around(mean, spread), 400_000)) }

func (a *author) record(dir string, language corpus.Language) chat.Record {
	options := chat.Options{Model: "large", Effort: "high", Mode: "default"}
	return chat.Record{
		ID: chat.ID(a.id()), Name: a.Title(language), Agent: streamer.Name, Dir: dir, Project: dir, Session: a.id(),
		Reported: options, Usage: chat.Usage{Model: options.Model, CostUSD: a.random.Float64() * 9}, Listed: true, Created: a.now,
	}
}

func (a *author) chat(record chat.Record, end extent, language corpus.Language) {
	must(a.journal.Create(record))
	var batch []chat.Item
	for end.items > 0 && end.bytes > 0 {
		turn := a.turn(record, end, language)
		for _, item := range turn {
			end.bytes -= contentOf(item)
			a.content += contentOf(item)
		}
		end.items -= len(turn)
		if batch = append(batch, turn...); len(batch) < 1000 && end.items > 0 && end.bytes > 0 {
			continue
		}
		must(a.journal.Write(record.ID, journal.Transition{func(tx *journal.Tx) error {
			for _, item := range batch {
				tx.Add(a.key(item), item)
			}
			tx.Backdate(a.now)
			return nil
		}}))
		batch = nil
	}
}

// key is as long as the name that an agent's process gives an item.
func (a *author) key(item chat.Item) string {
	if item.Kind == chat.KindMessage || item.Kind == chat.KindTurn {
		return ""
	}
	return a.id()
}

func contentOf(item chat.Item) int64 {
	bytes := len(item.Text)
	if item.Tool != nil {
		bytes += len(item.Tool.Subject)
		for _, change := range item.Tool.Changes {
			bytes += len(change.Patch)
		}
	}
	return int64(bytes)
}

// turn is a message, some work, a reply and the turn's own item.
func (a *author) turn(record chat.Record, end extent, language corpus.Language) []chat.Item {
	began := a.now
	items := []chat.Item{{Kind: chat.KindMessage, State: chat.Accepted, Began: began, Text: a.Prose(a.length(200, 0.9), language), ClientID: a.id()}}
	add := func(item chat.Item) {
		item.State, item.Began = chat.Done, a.now
		a.now = a.now.Add(time.Duration(a.around(float64(time.Second), 1)))
		item.Ended = a.now
		end.bytes -= contentOf(item)
		items = append(items, item)
	}
	const frame = 3 // items that every turn has
	steps := min(a.random.IntN(20), end.items-frame)
	if rest := end.items - frame - steps; rest < frame {
		steps += rest
	}
	turn := &chat.Turn{Verdict: chat.Completed, Anchor: a.id(), Session: record.Session}
	for ; steps > 0 && end.bytes > 0; steps-- {
		item := a.work(record.Dir, language)
		if item.Tool != nil {
			for _, change := range item.Tool.Changes {
				turn.Files = append(turn.Files, chat.Change{Path: change.Path, Added: change.Added, Removed: change.Removed})
			}
		}
		add(item)
	}
	add(chat.Item{Kind: chat.KindReply, Text: a.Reply(a.length(1500, 0.8), language)})
	return append(items, chat.Item{Kind: chat.KindTurn, State: chat.Done, Began: began, Ended: a.now, Turn: turn})
}

func (a *author) work(dir string, language corpus.Language) chat.Item {
	call := func(tool chat.Tool, output string) chat.Item {
		return chat.Item{Kind: chat.KindTool, Tool: &tool, Text: output}
	}
	path := filepath.Join(dir, a.Path())
	switch n := a.random.IntN(100); {
	case n < 14:
		return chat.Item{Kind: chat.KindReasoning, Text: a.Prose(a.length(700, 0.9), language)}
	case n < 28:
		return chat.Item{Kind: chat.KindReply, Text: a.Prose(a.length(200, 0.6), language)}
	case n < 52:
		return call(chat.Tool{Action: chat.Read, Name: "Read", Subject: path}, a.Code(a.length(7000, 1.1)))
	case n < 62:
		return call(chat.Tool{Action: chat.Search, Name: "Grep", Subject: a.Identifier()}, a.Matches(a.length(1800, 1.1)))
	case n < 84:
		command := fmt.Sprintf("go test ./%s -run %s", filepath.Dir(a.Path()), a.Identifier())
		return call(chat.Tool{Action: chat.Run, Name: "Bash", Subject: command, ExitCode: new(0)}, a.Log(a.length(2500, 1.5)))
	default:
		patch := a.Patch(a.length(1500, 1))
		change := chat.Change{Path: path, Patch: patch, Added: strings.Count(patch, "\n+"), Removed: strings.Count(patch, "\n-")}
		return call(chat.Tool{Action: chat.Edit, Name: "Edit", Subject: path, Changes: []chat.Change{change}}, "")
	}
}
