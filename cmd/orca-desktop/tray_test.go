package main

import (
	"image"
	"image/color"
	"os"
	"slices"
	"strings"
	"testing"

	"orca/chat"
	"orca/internal/api"
	"orca/internal/testrig/actor"
	"orca/internal/testrig/desktop"
	"orca/internal/testrig/notifications"
)

func TestTitleAndTrayCountTheChatsThatWaitAndQuitAsks(t *testing.T) {
	u, bus := newScriptedUser(t), notifications.Start(t)
	const variable = "DBUS_SESSION_BUS_ADDRESS"
	u.Env[slices.IndexFunc(u.Env, func(entry string) bool { return strings.HasPrefix(entry, variable) })] = variable + "=" + os.Getenv(variable)
	u.Launch(u.folder)
	u.awaitComposer()
	client := api.NewClient(u.Profile)
	for i, name := range []string{"snake_case <b>", "second"} {
		record, err := client.Create(u.Context(), actor.Name, u.folder)
		u.must(err)
		u.must(client.Rename(u.Context(), record.ID, name))
		u.must(client.Send(u.Context(), record.ID, "", chat.Content{Text: "ask ls"}))
		u.AwaitTitle([]string{"(1) Orca", "(2) Orca"}[i])
	}
	tray := bus.StartTray() // later than Orca, as at login
	awaitMenu := func(chats ...string) {
		want := slices.Concat([]string{"Show Orca"}, chats, []string{"Overview", "Quit"})
		u.Await("the menu "+strings.Join(want, ", "), func() bool { return slices.Equal(tray.Menu(), want) })
	}
	awaitMenu("snake__case <b>", "second")

	tray.Pick("Overview")
	u.Await("both cards", func() bool { return len(desktop.Patches(u.Screenshot(), attention, cardSize)) == 2 })
	tray.Pick("second")
	u.awaitComposer()
	u.allow()
	u.AwaitTitle("(1) Orca")
	awaitMenu("snake__case <b>")

	tray.Pick("Quit")
	danger := u.AwaitColour(color.NRGBA{R: 0xf2, G: 0x78, B: 0x78, A: 0xff}, image.Pt(50, 24))
	u.Click(desktop.Centre(danger))
	u.AwaitExit()
}
