package git

import (
	"context"
	"slices"
	"strconv"
	"strings"

	"orca/chat"
)

// Push sends the branch to the one of the same name on its remote, even if it
// tracks another, and makes that its upstream if it has none. It never forces.
func (r Repo) Push(ctx context.Context) error {
	branch, err := r.Branch(ctx)
	if err != nil {
		return err
	}
	if branch == "" {
		return chat.Refuse(chat.NoBranch, chat.Facts{})
	}
	remote, tracks, err := r.destination(ctx, branch)
	if err != nil {
		return err
	}
	if remote == "" {
		return chat.Refuse(chat.NoRemote, chat.Facts{})
	}
	args := []string{"push"}
	if !tracks {
		args = append(args, "--set-upstream")
	}
	return r.runForUser(ctx, nil, append(args, "--", remote, "refs/heads/"+branch+":refs/heads/"+branch)...)
}

// Outgoing returns where Push would send a branch, or "", and how many of its
// commits weren't there at the last fetch.
func (r Repo) Outgoing(ctx context.Context, branch string) (remote string, commits int, err error) {
	if branch == "" {
		return "", 0, nil
	}
	if remote, _, err = r.destination(ctx, branch); remote == "" {
		return "", 0, err
	}
	known, err := r.commitOf(ctx, "refs/remotes/"+remote+"/"+branch)
	if err != nil {
		return "", 0, err
	}
	if known == "" {
		known = "--remotes=" + remote
	}
	count, err := r.line(ctx, "rev-list", "--count", "--ignore-missing", "HEAD", "--not", known, "--")
	commits, _ = strconv.Atoi(count) // there is none after an error
	return remote, commits, err
}

// destination picks a branch's remote in git's own order, or else the only one.
func (r Repo) destination(ctx context.Context, branch string) (remote string, tracks bool, err error) {
	out, _, err := r.ask(ctx, call{args: []string{"config", "-z", "--get-regexp", `^(remote|branch)\.`}})
	settings := map[string]string{}
	var remotes []string
	for entry := range strings.SplitSeq(out, "\x00") {
		key, value, _ := strings.Cut(entry, "\n")
		settings[key] = value
		if name, found := strings.CutSuffix(key, ".url"); found && strings.HasPrefix(name, "remote.") {
			remotes = append(remotes, strings.TrimPrefix(name, "remote."))
		}
	}
	own := "branch." + branch + "."
	tracks = settings[own+"merge"] != ""
	for _, name := range []string{settings[own+"pushremote"], settings["remote.pushdefault"], settings[own+"remote"], "origin"} {
		if slices.Contains(remotes, name) {
			return name, tracks, err
		}
	}
	if remotes = slices.Compact(remotes); len(remotes) == 1 {
		remote = remotes[0]
	}
	return remote, tracks, err
}
