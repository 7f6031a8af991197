// Orca-desktop is Orca's window.
//
//	orca-desktop [DIR]        starts a chat in DIR, if given
//	orca-desktop --host HOST  shows the chats of another machine
//	orca-desktop --version
package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"fyne.io/fyne/v2"
	toolkit "fyne.io/fyne/v2/app"
	"github.com/go-gl/glfw/v3.3/glfw"

	"orca"
	"orca/app"
	_ "orca/cmd/orca-desktop/internal/hush"
	_ "orca/cmd/orca-desktop/internal/xim"
	"orca/i18n"
	"orca/internal/agent/demo"
	"orca/internal/toolserver"
)

func main() {
	stdout, stderr, finish := output()
	code := run(os.Args[1:], stdout, stderr)
	finish(code)
	os.Exit(code)
}

func run(args []string, stdout, stderr io.Writer) int {
	arg := strings.Join(args, " ")
	launch := app.Launch{Toolkit: start, Started: nameWindows, Focused: focused, Stderr: stderr}
	switch {
	case arg == demo.Argument:
		return demo.Main()
	case toolserver.Asked(args):
		return toolserver.Main(args)
	case arg == "--version":
		_, _ = fmt.Fprintln(stdout, "orca-desktop", orca.About().Details.Version)
		return 0
	case arg == "--help" || arg == "-h":
		_, _ = fmt.Fprintln(stdout, i18n.New("").Text("app.usage"))
		return 0
	case arg == app.BackgroundArgument:
	case len(args) == 2 && args[0] == "--host" && args[1] != "":
		launch.Host = args[1]
	case len(args) == 1 && strings.HasPrefix(arg, "--host=") && arg != "--host=":
		launch.Host = strings.TrimPrefix(arg, "--host=")
	case len(args) > 1 || strings.HasPrefix(arg, "-"):
		_, _ = fmt.Fprintln(stderr, i18n.New("").Text("app.usage"))
		return 2
	default:
		launch.Dir = arg
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	if arg == app.BackgroundArgument {
		return app.Background(ctx, stderr)
	}
	return app.Run(ctx, launch)
}

// focused asks GLFW, since Fyne keeps to itself which of its windows has the keyboard.
func focused(window fyne.Window) (has bool) {
	native, can := window.(interface{ RunWithContext(func()) })
	if !can {
		return true
	}
	native.RunWithContext(func() {
		view := glfw.GetCurrentContext()
		has = view != nil && view.GetAttrib(glfw.Focused) == glfw.True
	})
	return has
}

// start gives Fyne no id, with which it would keep files of its own outside the profile.
func start() fyne.App {
	about := orca.About()
	toolkit.SetMetadata(fyne.AppMetadata{
		Name: about.Details.Name, Version: about.Details.Version, Migrations: about.Migrations,
		Icon: fyne.NewStaticResource("orca.png", orca.Icon()),
	})
	return toolkit.NewWithID("")
}

// nameWindows gives them the class by which a desktop finds their entry. GLFW
// would take the first title, which may hold a count or a machine's name.
func nameWindows() {
	const class = "orca-desktop"
	glfw.WindowHintString(glfw.X11ClassName, class)
	glfw.WindowHintString(glfw.X11InstanceName, class)
}
