// Orca-desktop is Orca's window.
//
//	orca-desktop [DIR]      starts a chat in DIR, if given
//	orca-desktop --version
package main

import (
	"context"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"fyne.io/fyne/v2"
	toolkit "fyne.io/fyne/v2/app"

	"orca"
	"orca/app"
	_ "orca/cmd/orca-desktop/internal/hush"
	"orca/i18n"
	"orca/internal/agent/demo"
	"orca/internal/toolserver"
)

func main() { os.Exit(run(os.Args[1:])) }

func run(args []string) int {
	arg := strings.Join(args, " ")
	switch {
	case arg == demo.Argument:
		return demo.Main()
	case toolserver.Asked(args):
		return toolserver.Main(args)
	case arg == "--version":
		fmt.Println("orca-desktop", orca.About().Details.Version)
		return 0
	case arg == "--help" || arg == "-h":
		fmt.Println(i18n.New("").Text("app.usage"))
		return 0
	case len(args) > 1 || strings.HasPrefix(arg, "-"):
		fmt.Fprintln(os.Stderr, i18n.New("").Text("app.usage"))
		return 2
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	return app.Run(ctx, app.Launch{Toolkit: start, Dir: arg, Stderr: os.Stderr})
}

// start gives Fyne no id, with which it would keep files of its own outside the profile.
func start() fyne.App {
	about := orca.About()
	toolkit.SetMetadata(fyne.AppMetadata{Name: about.Details.Name, Version: about.Details.Version, Migrations: about.Migrations})
	return toolkit.NewWithID("")
}
