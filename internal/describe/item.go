// Package describe has the words for items outside the window: in a terminal and in Markdown.
package describe

import (
	"cmp"
	"strconv"

	"orca/chat"
	"orca/i18n"
)

// Kind words what an item is. A reply goes by the name given for its agent.
func Kind(words *i18n.Words, item chat.Item, agent string) string {
	switch {
	case item.Kind == chat.KindMail:
		return words.MailFrom(item.Envelope())
	case item.Kind == chat.KindReply:
		return agent
	case item.Kind == chat.KindTool && item.Tool != nil:
		return Tool(words, item.Tool)
	case item.Kind == chat.KindTurn && item.Turn != nil && !item.Open():
		return words.Verdict(item.Turn.Verdict, item.Ended.Sub(item.Began))
	}
	key, known := map[chat.Kind]string{
		chat.KindMessage: "cli.you", chat.KindReasoning: "transcript.thought", chat.KindTool: "transcript.use",
		chat.KindApproval: "card.unnamed", chat.KindQuestion: "card.question", chat.KindPlan: "card.plan",
		chat.KindChecklist: "transcript.checklist", chat.KindSubagent: "transcript.subagent", chat.KindTask: "transcript.task",
		chat.KindNote: "cli.note", chat.KindTurn: "transcript.working", chat.KindUnreadable: "transcript.unreadable",
	}[item.Kind]
	if !known {
		key = "transcript.unknownKind"
	}
	return words.Fill(key, i18n.Args{"Kind": string(item.Kind)})
}

// Tool words which tool a call is of.
func Tool(words *i18n.Words, tool *chat.Tool) string {
	if key, ours := map[chat.Action]string{chat.StartWorker: "mail.startWorker", chat.SendMail: "mail.sendMail", chat.ListChats: "mail.listChats"}[tool.Action]; ours {
		return words.Text(key)
	}
	return cmp.Or(tool.Name, words.Text(cmp.Or(map[chat.Action]string{
		chat.Read: "transcript.read", chat.Search: "transcript.search", chat.Edit: "transcript.change",
		chat.Fetch: "transcript.fetch", chat.Delegate: "transcript.delegate",
	}[tool.Action], "transcript.use")))
}

// State is empty for the states that go without saying.
func State(words *i18n.Words, item chat.Item) string {
	key, worded := map[chat.State]string{
		chat.Queued: "transcript.queued", chat.NotSent: "transcript.notSent", chat.Unknown: "transcript.unconfirmed",
		chat.Pending: "transcript.waiting", chat.Answered: "transcript.answered", chat.Running: "transcript.running",
		chat.Errored: "transcript.failed", chat.Denied: "transcript.denied", chat.Cancelled: "transcript.cancelled",
	}[item.State]
	if !worded || item.Kind == chat.KindTurn {
		return ""
	}
	return words.Text(key)
}

// Exit is empty unless a call has failed with a code.
func Exit(words *i18n.Words, tool *chat.Tool) string {
	if tool.ExitCode == nil || *tool.ExitCode == 0 {
		return ""
	}
	return words.Fill("transcript.exit", i18n.Args{"Code": strconv.Itoa(*tool.ExitCode)})
}

// Caller is empty unless a call is a subagent's.
func Caller(words *i18n.Words, tool *chat.Tool) string {
	if tool.Subagent == "" {
		return ""
	}
	return words.Text("transcript.subagent") + " " + Visible(tool.Subagent)
}

// Picture words a picture's name and size.
func Picture(words *i18n.Words, image chat.Image) string {
	size := strconv.Itoa(image.Width) + "×" + strconv.Itoa(image.Height)
	return words.Fill("cli.image", i18n.Args{"Name": OneLine(cmp.Or(image.Name, image.MediaType)), "Size": size})
}
