package cli

import (
	"log/slog"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"orca"
	"orca/host"
	"orca/i18n"
	"orca/internal/api"
	"orca/internal/profile"
	"orca/internal/settings"
)

func (in *invocation) serveCommand() *cobra.Command {
	return in.command("serve", "cli.serve", 0, 0, func([]string) error {
		owned, err := profile.Acquire(profile.HeadlessVariable, profile.DesktopVariable)
		if err != nil {
			return err
		}
		defer func() { _ = owned.Release() }() // the lock dies with the process anyway
		slog.SetDefault(owned.Logger())
		lastReport, endReports := owned.ReportCrashes()
		if lastReport != "" {
			in.report(notice("crashed", "app.crashed", i18n.Args{"Path": lastReport}))
		}
		err = in.serve(owned.Dir)
		endReports() // not deferred, or a panic on this goroutine would leave no report
		return err
	})
}

func (in *invocation) serve(dir string) error {
	signalled, stopCatching := signal.NotifyContext(in.ctx, os.Interrupt, syscall.SIGTERM)
	defer stopCatching()
	h := host.Open(dir)
	server, err := api.Serve(dir, h, api.Options{Release: orca.About().Details.Version})
	if err != nil {
		_ = h.Close() // the socket is the news
		return err
	}
	defer server.Close()

	// The host runs in spite of these, and the user may mend them meanwhile.
	_, mistake := settings.Load(dir)
	in.report(mistake)
	if first, err := h.WatchStatuses().Next(signalled); err == nil && first.Trouble != nil {
		in.report(first.Trouble)
	}
	in.result(struct {
		Profile string `json:"profile"`
		PID     int    `json:"pid"`
	}{dir, os.Getpid()}, in.words.Fill("cli.ready", i18n.Args{"Path": dir}))

	<-signalled.Done()
	stopCatching() // a second signal ends the process at once, which loses nothing
	return h.Close()
}
