package cli

import (
	"slices"
	"strconv"
	"strings"

	"orca/chat"
	"orca/i18n"
	"orca/internal/api"
	"orca/internal/commandname"
)

// lines words a checkup. Each finding has a mark: ✓ in order, ! to fix, - absent.
func (c checkup) lines(words *i18n.Words) []string {
	heading := []string{commandname.Get() + " " + c.Version}
	if c.Host != nil {
		heading = append(heading, words.Fill("link.doctorHost", i18n.Args{"Host": c.Host.Name, "Version": oneLine(c.Host.Version)}))
	}
	return slices.Concat(
		heading, []string{"", words.Text("welcome.agents")}, c.agentLines(words),
		[]string{"", words.Text("cli.settings")}, fileLines(words, c.Settings, "cli.noSettings", words.Text("cli.noMistake")),
		[]string{"", words.Text("cli.profile")}, c.Profile.ownerLines(words),
		fileLines(words, c.Journal.CheckedFile, "cli.notYet", words.Fill("cli.journalSound", i18n.Args{
			"Format": strconv.Itoa(c.Journal.Format), "Size": words.Size(c.Journal.Bytes),
		})),
	)
}

func (p checkedProfile) ownerLines(words *i18n.Words) []string {
	if p.Owner == silentOwner {
		return append([]string{"  ! " + p.Path}, beneath(withoutEmpty([]string{words.Text("cli.ownerUnknown"), p.Trouble.Facts.Detail})...)...)
	}
	key := map[owner]string{noOwner: "cli.ownerNone", windowOwner: "cli.ownerWindow", headlessOwner: "cli.ownerServe"}[p.Owner]
	return fileLines(words, p.CheckedFile, "cli.notYet", words.Text(key))
}

func fileLines(words *i18n.Words, f api.CheckedFile, absentKey, sound string) []string {
	switch {
	case f.Trouble != nil:
		return append([]string{"  ! " + f.Path}, beneath(failureOf(f.Trouble).words(words)...)...)
	case !f.Exists:
		return append([]string{"  - " + f.Path}, beneath(words.Text(absentKey))...)
	default:
		return append([]string{"  ✓ " + f.Path}, beneath(sound)...)
	}
}

func beneath(texts ...string) (lines []string) {
	for line := range strings.SplitSeq(strings.Join(texts, "\n"), "\n") {
		lines = append(lines, "      "+line)
	}
	return lines
}

// agentLines puts the agents that were found or asked for first. The untested
// presets that are neither share one line.
func (c checkup) agentLines(words *i18n.Words) []string {
	var present, absent []checkedAgent
	var presets []string
	for _, agent := range c.Agents {
		switch {
		case !agent.absent():
			present = append(present, agent)
		case agent.Untested:
			presets = append(presets, agent.Name)
		default:
			absent = append(absent, agent)
		}
	}
	shown := slices.Concat(present, absent)
	var rows [][]string
	for _, agent := range shown {
		rows = append(rows, []string{agent.Name, agent.Title + " " + agent.Version, agent.state(words), agent.Path})
	}
	var lines []string
	for i, row := range strings.Split(table(rows), "\n")[:len(rows)] {
		switch agent := shown[i]; {
		case agent.Trouble == nil:
			lines = append(lines, "  ✓ "+row)
		case !agent.absent():
			lines = slices.Concat(lines, []string{"  ! " + row}, beneath(words.Explain(agent.Trouble)...))
		default:
			lines = append(lines, "  - "+row)
			if install := agent.Trouble.Facts.Command; install != "" {
				lines = append(lines, beneath(words.Fill("refusal.run", i18n.Args{"Command": install}))...)
			}
		}
	}
	if presets != nil {
		lines = append(lines, "  - "+words.Fill("cli.presetsMissing", i18n.Args{"Names": strings.Join(presets, ", ")}))
	}
	return lines
}

// absent reports a built-in agent that the user has neither installed nor configured.
func (a checkedAgent) absent() bool {
	return !a.Configured && a.Trouble != nil && a.Trouble.Reason == chat.AgentMissing
}

func (a checkedAgent) state(words *i18n.Words) string {
	state := words.AgentState(a.Agent, a.Health)
	if a.Untested {
		state += " · " + words.Text("welcome.untested")
	}
	return state
}
