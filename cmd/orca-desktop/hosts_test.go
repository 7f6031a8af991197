package main

import (
	"bytes"
	"image"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/profile"
	"orca/internal/testrig/actor"
	"orca/internal/testrig/desktop"
	"orca/internal/testrig/headless"
	"orca/internal/testrig/mockmodel"
	"orca/internal/testrig/notifications"
	"orca/internal/testrig/repository"
	"orca/internal/testrig/sshd"
)

// halves starts a chat whose agent says "first half, ", and the rest once finish is called.
func halves(u *user, host *headless.Orca, dir string) (id chat.ID, finish func()) {
	u.Helper()
	record, err := host.Client.Create(u.Context(), actor.Name, dir)
	u.must(err)
	u.must(host.Client.Rename(u.Context(), record.ID, "Halves"))
	gate := filepath.Join(host.Root, "gate")
	u.must(host.Client.Send(u.Context(), record.ID, "", chat.Content{Text: "Tell me\nsay first\\x20half,\\x20\nawait " + gate + "\nstream 40\nsay The\\x20end."}))
	return record.ID, func() {
		u.must(os.WriteFile(gate, nil, 0o600))
		host.Do("chat", "wait", string(record.ID))
	}
}

// seesAllOf compares the reply in the window with the one that the host has.
func (u *user) seesAllOf(client *api.Client, id chat.ID) {
	u.Helper()
	update, err := client.Watch(id, chat.Range{At: chat.End, Before: 10}).Next(u.Context())
	u.must(err)
	reply := slices.IndexFunc(update.Page.Items, func(item chat.Item) bool { return strings.HasPrefix(item.Text, "first half") })
	if reply < 0 || !strings.HasSuffix(update.Page.Items[reply].Text, "The end.") {
		u.Fatalf("the host has %+v", update.Page.Items)
	}
	u.sees("The end.", "Worked for")
	shown, stored := strings.Join(strings.Fields(u.Clipboard()), " "), strings.Join(strings.Fields(update.Page.Items[reply].Text), " ")
	if strings.Count(shown, stored) != 1 || strings.Count(shown, "first half") != 1 {
		u.Errorf("the window shows %q, and the host has %q", shown, stored)
	}
}

func TestReplyIsWholeAfterTheWindowOfAServedProfileClosedHalfway(t *testing.T) {
	u := &user{T: t, App: desktop.New(t)}
	host := headless.New(t)
	u.Profile, u.Env = host.Profile, append(u.Env, profile.DesktopVariable+"="+host.Profile)
	host.Serve()
	id, finish := halves(u, host, host.Root)
	u.Launch()
	u.sees("first half,")
	u.Press("ctrl+q")
	u.AwaitExit()

	finish()
	u.Launch()
	u.seesAllOf(host.Client, id)
	host.Kill()
	u.AwaitTitle("Can’t reach the background host — Orca")
	u.Quit()
}

func TestAgentHasOrcasToolsUnderTheBackgroundHost(t *testing.T) {
	u := newUser(t)
	u.WriteSettings(bytes.Replace(inDarkEnglish(u.agent.Settings()), []byte("{"), []byte(`{"keepWorking": true,`), 1))
	u.Launch() // the rig ends the host together with the window
	client := api.NewClient(u.Profile)
	if version, err := client.Version(u.Context()); err != nil || version.Window {
		t.Fatalf("the host is %+v, %v", version, err)
	}

	u.model.Script(mockmodel.Reply{mockmodel.Call("mcp__orca__list_chats", "{}")}, mockmodel.Reply{mockmodel.Say("Only this one.")})
	record, err := client.Create(u.Context(), "claude", u.folder)
	u.must(err)
	u.must(client.SetWorkers(u.Context(), record.ID, true))
	u.must(client.Send(u.Context(), record.ID, "", chat.Content{Text: "Which chats are open?"}))
	u.Await("the tool's result", func() bool { return len(u.model.Requests()) == 2 })
	if results := u.model.Last().Results; len(results) != 1 || !strings.Contains(results[0], string(record.ID)) {
		t.Errorf("the model was told %q", results)
	}
	u.Quit()
}

func TestWindowThroughSSHRidesOutACutAndWorksWhereTheChatRuns(t *testing.T) {
	u := &user{T: t, App: desktop.New(t)}
	server := sshd.New(t)
	bus := notifications.Start(t)
	u.Env = append(u.Env, "PATH="+server.Bin, "DBUS_SESSION_BUS_ADDRESS="+os.Getenv("DBUS_SESSION_BUS_ADDRESS"))
	u.must(actor.Install(u.Profile, t.TempDir()))
	settings, err := os.ReadFile(filepath.Join(u.Profile, "settings.json"))
	u.must(err)
	u.WriteSettings(inDarkEnglish(settings))
	project := repository.New(t, "shopping.txt", "apples\n")
	project.Write("shopping.txt", "apples\npears\n")

	u.Launch()
	u.AwaitColour(sidebar, image.Pt(200, 200))
	u.Press("ctrl+k")
	u.send("Connect to host")
	u.send(sshd.Name)
	u.Focus("farbox — Orca")
	id, finish := halves(u, server.Far, project.Dir)
	u.Await("the chat", func() bool {
		u.Press("ctrl+1")
		return len(desktop.Patches(u.Screenshot(), box, image.Pt(740, 60))) > 0
	})
	u.sees("first half,")

	server.Down()
	u.Focus("Can’t reach farbox — Orca")
	tray := bus.StartTray()
	awaitInTray := func(line string) {
		u.Await(line+" in the tray", func() bool { return slices.Contains(tray.Menu(), line) })
	}
	awaitInTray("Can’t reach farbox")
	finish()
	u.sees("first half,")
	server.Up()
	u.Focus("farbox — Orca")
	u.seesAllOf(server.Far.Client, id)

	// This machine has no git.
	u.Type("See @shopp")
	u.Await("the mention", func() bool {
		draft, err := server.Far.Client.Draft(u.Context(), id)
		if u.must(err); strings.HasSuffix(draft.Text, "@shopp") {
			u.Press("Tab")
		}
		return strings.HasPrefix(draft.Text, "See @shopping.txt")
	})
	u.Press("ctrl+shift+d")
	u.AwaitColour(addedLine, image.Pt(200, 12))
	u.Press("ctrl+t")
	u.AwaitNoColour(sidebar, image.Pt(200, 200)) // dimmed behind the dialog
	u.Press("ctrl+a")
	u.send("plums")
	u.Await("the worktree", func() bool { return strings.Contains(project.Git("worktree", "list"), "[plums]") })

	u.must(server.Far.Client.Send(u.Context(), id, "", chat.Content{Text: "ask ls"}))
	awaitInTray("farbox · Halves")
	u.Focus("(1) farbox — Orca")
	u.Press("ctrl+shift+w")
	u.Await("ssh to end", func() bool {
		_, alive := server.Clients()
		return alive == nil
	})
	u.Focus("Orca")
	u.Quit()
	if _, err := server.Far.Client.Version(u.Context()); err != nil {
		t.Errorf("the host went with its window: %v", err)
	}
}
