package notify

import (
	"context"
	"os"
	"path/filepath"

	"orca/internal/process"
)

// scripted shows a note by running a fixed script, which gets the words as data.
type scripted func(Note) process.Command

func (s scripted) Show(ctx context.Context, note Note) error {
	note.Title, note.Body = plain(note.Title), plain(note.Body)
	_, err := process.Output(ctx, s(note))
	return err
}

func (scripted) Withdraw(context.Context, string) error { return nil }
func (scripted) Close()                                 {}

func appleScript(note Note) process.Command {
	return process.Command{Path: "/usr/bin/osascript", Env: os.Environ(), Args: []string{
		"-e", "on run argv", "-e", "display notification (item 2 of argv) with title (item 1 of argv)", "-e", "end run",
		"--", note.Title, note.Body,
	}}
}

// Windows shows toasts only for an installed application, so these go by PowerShell's name.
const toast = `$m = [Windows.UI.Notifications.ToastNotificationManager, Windows.UI.Notifications, ContentType = WindowsRuntime]; ` +
	`$x = $m::GetTemplateContent('ToastText02'); $t = $x.GetElementsByTagName('text'); ` +
	`$t.Item(0).InnerText = $env:ORCA_TITLE; $t.Item(1).InnerText = $env:ORCA_BODY; ` +
	`$m::CreateToastNotifier('{1AC14E77-02E7-4E5D-B744-2EB1AE5198B7}\WindowsPowerShell\v1.0\powershell.exe')` +
	`.Show([Windows.UI.Notifications.ToastNotification]::new($x))`

func toastScript(note Note) process.Command {
	return process.Command{
		Path: filepath.Join(os.Getenv("SystemRoot"), "System32", "WindowsPowerShell", "v1.0", "powershell.exe"),
		Args: []string{"-NoProfile", "-NonInteractive", "-Command", toast},
		Env:  append(os.Environ(), "ORCA_TITLE="+note.Title, "ORCA_BODY="+note.Body),
	}
}
