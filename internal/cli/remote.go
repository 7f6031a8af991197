package cli

import (
	"context"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"orca/chat"
	"orca/i18n"
	"orca/internal/api"
	"orca/internal/commandname"
	"orca/internal/locate"
	"orca/internal/remote"
)

const (
	hostFlag     = "host"
	hostVariable = "ORCA_HOST"
	// onlyHereMark annotates a command that is about the machine that it runs on.
	onlyHereMark = "onlyHere"
	// resendLimit is how long a send waits for a lost link to come back.
	resendLimit = time.Minute
)

func (in *invocation) dialStdioCommand() *cobra.Command {
	return onlyHere(in.command("dial-stdio", "link.dialStdio", 0, 0, func([]string) error {
		return remote.Bridge(in.ctx, in.profile, in.stdin, in.stdout)
	}))
}

// onlyHere has a command refuse --host. It ignores the variable, which a host
// and its agents may inherit from the user's shell.
func onlyHere(command *cobra.Command) *cobra.Command {
	command.Annotations = map[string]string{onlyHereMark: ""}
	return command
}

func (in *invocation) addHostFlag(root *cobra.Command) {
	root.PersistentFlags().String(hostFlag, "", in.words.Text("link.flagHost"))
	_ = root.RegisterFlagCompletionFunc(hostFlag, cobra.NoFileCompletions) // the flag is there
	root.PersistentPreRunE = func(command *cobra.Command, _ []string) error {
		return in.chooseHost(command, remote.Options{Prompt: isTerminal(in.stderr)})
	}
}

// chooseHost points the client at the machine that the flag or the variable
// names. An empty flag, as from a script's unset variable, doesn't mean this one.
func (in *invocation) chooseHost(command *cobra.Command, options remote.Options) error {
	flag := command.Root().PersistentFlags().Lookup(hostFlag)
	_, here := command.Annotations[onlyHereMark]
	name := flag.Value.String()
	if !flag.Changed {
		if name = os.Getenv(hostVariable); name == "" || here {
			return nil
		}
	}
	options.Profile = in.profile
	options.Environment = func(context.Context) locate.Environment { return locate.Of(os.Environ()) } // a shell has started us
	far, err := remote.Open(name, options)
	switch {
	case err != nil:
		return err
	case here:
		return refuse("onlyHere", "link.onlyHere", i18n.Args{"Command": command.CommandPath(), "Host": name})
	}
	in.client, in.far, in.words = far.Client, &farHost{Host: far}, in.words.About(name)
	return nil
}

// farHost is the host on another machine.
type farHost struct {
	*remote.Host
	cut bool // the user has been told so
}

// advice is a command about a chat for the user to run, which goes to the same host as this one.
func (in *invocation) advice(command string, id chat.ID, rest ...string) string {
	line := []string{commandname.Get()}
	if in.far != nil {
		name := in.far.Name()
		if strings.Contains(name, "[") { // the one character of a name that a shell reads
			name = `"` + name + `"`
		}
		line = append(line, "--"+hostFlag, name)
	}
	return strings.Join(slices.Concat(line, []string{command, short(id)}, rest), " ")
}

// rideOut repeats a read, or what is as safe to repeat, across every cut in the link, until the host there stops.
func (in *invocation) rideOut(read func() error) error {
	var last error
	err := in.persist(func(cause *chat.Refusal) bool { return cause.Reason != chat.HostAbsent }, func() error {
		last = in.afterCut(read)
		return last
	})
	if api.InDoubt(err) { // which does a read no harm
		return last
	}
	return err
}

// storeOnce repeats a request under its client id until its outcome is known.
// If it has to give up, it names that id.
func (in *invocation) storeOnce(clientID string, store func() error) error {
	var since time.Time
	err := in.persist(func(cause *chat.Refusal) bool {
		if since.IsZero() {
			since = time.Now()
		}
		return cause.Reason != chat.HostAbsent && time.Since(since) < resendLimit
	}, func() error { return in.afterCut(store) })
	if !api.InDoubt(err) {
		return err
	}
	doubt := *failureOf(err)
	doubt.facts.Name = clientID
	doubt.words = func(words *i18n.Words) []string {
		return append(failureOf(err).words(words), words.Fill("link.sendInDoubt", i18n.Args{"ID": visible(clientID)}))
	}
	return &doubt
}

// persist is [api.Persist] for another machine that has been reached. A local
// host that is lost has gone, and a first failure may be a mistyped name.
func (in *invocation) persist(goOn func(*chat.Refusal) bool, call func() error) error {
	return api.Persist(in.ctx, func(cause *chat.Refusal) bool {
		if in.far == nil || !in.far.Reached() || !goOn(cause) {
			return false
		}
		if !in.far.cut {
			in.far.cut = true
			in.tellOfLink("reconnecting", "link.reconnecting")
		}
		return true
	}, call)
}

// afterCut says that the link is back before a call that may wait long for news.
func (in *invocation) afterCut(call func() error) error {
	if in.far != nil && in.far.cut {
		if _, err := in.client.Version(in.ctx); err != nil {
			return err
		}
		in.far.cut = false
		in.tellOfLink("reconnected", "link.reconnected")
	}
	return call()
}

func (in *invocation) tellOfLink(reason chat.Reason, key string) {
	news := notice(reason, key, i18n.Args{"Host": in.far.Name()})
	news.facts.Host = in.far.Name()
	in.report(news)
}
