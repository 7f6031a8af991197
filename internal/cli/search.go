package cli

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
)

// nameColumns is the most of a line that a hit's chat takes from its snippet.
const nameColumns = 32

func (in *invocation) searchCommand() *cobra.Command {
	var only string
	var query chat.Query
	var command *cobra.Command
	command = in.command("search TEXT [--chat ID] [--limit N]", "search.command", 1, math.MaxInt, func(args []string) error {
		query.Text = strings.Join(args, " ")
		if query.Limit < 1 || query.Limit > chat.MaxHits {
			return misuse(command, "search.badLimit", i18n.Args{"Most": strconv.Itoa(chat.MaxHits)})
		}
		return in.read(func(r reader) (err error) {
			if command.Flags().Changed("chat") {
				if query.Chat, err = r.resolve(only); err != nil {
					return err
				}
			}
			results, err := r.Search(in.ctx, query)
			if err == nil {
				in.printResults(results)
			}
			return err
		})
	})
	command.Flags().StringVar(&only, "chat", "", in.words.Text("search.flagChat"))
	command.Flags().IntVar(&query.Limit, "limit", chat.DefaultHits, in.words.Text("search.flagLimit"))
	return command
}

func (in *invocation) printResults(results chat.Results) {
	var rows [][]string
	for _, hit := range results.Hits {
		age := in.words.Age(time.Since(hit.At))
		if hit.Closed {
			age += " · " + in.words.Text("cli.closed")
		}
		name := ansi.Truncate(oneLine(in.name(chat.Record{Name: hit.Name})), nameColumns, "…")
		rows = append(rows, []string{short(hit.Chat), age, name, hit.Snippet})
	}
	in.result(append([]chat.Hit{}, results.Hits...), tableOrNothing(rows)...)
	if results.More && !in.json {
		_, _ = fmt.Fprintln(in.stderr, in.words.Text("search.more"))
	}
}
