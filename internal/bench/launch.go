package bench

import (
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"orca/internal/bench/xvfb"
	"orca/internal/process"
)

var (
	chromiumProgram = flag.String("chromium", "chromium", "the `program` to compare with, which is skipped if it isn't installed")
	zedProgram      = flag.String("zed", "zed", "the `program` to compare with, which is skipped if it isn't installed")
)

// contender is a program whose launches are timed.
type contender struct {
	*stage
	name    string
	command process.Command
	await   func(*xvfb.Program) (xvfb.Moment, error)
	absent  string // why it can't run
	times   []time.Duration
	sizes   []int64
	rested  int64 // its memory a while after a launch
}

func measureLaunch(r *rig) {
	full, blank := r.stage(tenfold).orca(), r.stage(empty).orca()
	chromium, zed, bare := r.emptyStage().chromium(), r.emptyStage().zed(), r.emptyStage()
	floor := bare.peer(bare.bare())
	all := []*contender{full, chromium, blank, zed, floor}
	full.name, chromium.name, blank.name, zed.name, floor.name = "Orca", "Chromium", "an empty profile", "an empty Zed", "a bare Fyne window"
	for _, c := range all {
		if !c.goOffline() && (c == chromium || c == zed) {
			c.absent = "the system gives no network namespace"
		}
	}
	screen := full.screen()
	rounds := scaled(r, 9, 3)
	for round := range 1 + rounds {
		for _, c := range all {
			c.launch(screen, round > 0, round == 0 || round == rounds) // the first fills the caches
		}
	}

	work := fmt.Sprintf("Launch until every status is on screen, %d listed", full.Listed)
	for _, against := range []struct {
		*contender
		limit float64
	}{{chromium, 0.7}, {zed, 0.5}, {blank, 1.1}} {
		if against.absent != "" {
			r.add(line{work, fmt.Sprintf("%gx %s", against.limit, against.name), against.absent, skipped})
		} else {
			addRatio(r, work, median(full.times), median(against.times), against.limit, against.name, duration)
		}
	}
	if work := "Memory at that point"; chromium.absent != "" {
		r.add(line{work, "0.5x Chromium", size(median(full.sizes)) + "; " + chromium.absent, skipped})
	} else {
		addRatio(r, work, median(full.sizes), median(chromium.sizes), 0.5, "Chromium", size)
	}
	rested := size(full.rested)
	if chromium.absent == "" {
		rested = fmt.Sprintf("%.2fx Chromium: %s against %s", float64(full.rested)/float64(chromium.rested), rested, size(chromium.rested))
	}
	r.add(line{work: "Memory " + duration(launchOver) + " later, at rest", measured: rested})
	r.add(line{work: "Launch of a bare Fyne window", measured: duration(median(floor.times)) + ", " + size(median(floor.sizes))})
}

// launch tries again if a program shows nothing, as Zed now and then does, and the table tells of that.
func (c *contender) launch(screen *xvfb.Screen, counts, stays bool) {
	if c.absent != "" {
		return
	}
	once := func() {
		c.cutTurns()
		program := c.start(screen, c.command)
		moment := get(c.await(program))
		if counts {
			c.times, c.sizes = append(c.times, moment.After), append(c.sizes, moment.Memory)
		}
		if stays {
			c.sleep(launchOver)
			c.rested = program.Memory(math.MaxInt)
		}
	}
	const retries = 3
	for range retries {
		err := c.attempt(once)
		if err == nil {
			return
		}
		must(c.ctx.Err())
		c.add(line{work: "A launch of " + c.name + " that was tried again", measured: err.Error()})
	}
	c.within(once)
}

// goOffline has it run in a network namespace with nothing but loopback, if the system allows.
func (c *contender) goOffline() bool {
	options := []string{"--map-root-user", "--net"}
	unshare := exec.CommandContext(c.ctx, "unshare", append(options, "true")...)
	if unshare.Run() != nil {
		return false
	}
	c.command.Path, c.command.Args = unshare.Path, slices.Concat(options, []string{c.command.Path}, c.command.Args)
	return true
}

// orca is timed until its sidebar is as it will stay.
func (s *stage) orca() *contender {
	return &contender{stage: s, command: s.desktop(), await: func(p *xvfb.Program) (xvfb.Moment, error) {
		return p.AwaitFinal(s.ctx, sidebarArea, pastBlinking/2)
	}}
}

// peer is timed until it shows any text.
func (s *stage) peer(command process.Command) *contender {
	path, err := exec.LookPath(command.Path)
	if err != nil {
		return &contender{stage: s, absent: command.Path + " is not installed"}
	}
	command.Path, command.Dir = get(filepath.Abs(path)), s.root
	return &contender{stage: s, command: command, await: func(p *xvfb.Program) (xvfb.Moment, error) { return p.AwaitText(s.ctx) }}
}

func (s *stage) chromium() *contender {
	page := filepath.Join(s.root, "page.html")
	must(os.WriteFile(page, []byte("<!doctype html><title>Page</title>"+strings.Repeat("<p>A static page has nothing to do but to show these words.", 20)), 0o600))
	return s.peer(process.Command{
		Path: *chromiumProgram,
		Env:  append(s.env, "PATH=/usr/bin:/bin"), // Debian starts it with a script
		Args: []string{
			"--app=file://" + page, "--window-position=0,0", fmt.Sprintf("--window-size=%d,%d", xvfb.Bounds.Dx(), xvfb.Bounds.Dy()),
			"--no-first-run", "--password-store=basic", "--disable-background-networking", "--disable-component-update",
			"--disable-sync", "--disable-breakpad", "--disable-domain-reliability", "--no-pings",
			"--no-sandbox", "--test-type", // it is root in its namespace, and would show a warning ahead of the page
		},
	})
}

func (s *stage) zed() *contender {
	const settings = `{"telemetry": {"diagnostics": false, "metrics": false}, "auto_update": false, "auto_install_extensions": {"html": false}}`
	must(os.WriteFile(filepath.Join(s.folder("home/.config/zed"), "settings.json"), []byte(settings), 0o600))
	return s.peer(process.Command{
		Path: *zedProgram, Args: []string{"--foreground"},
		Env: append(s.env, "VK_ICD_FILENAMES=/nonexistent", "ZED_ALLOW_EMULATED_GPU=1", "ZED_ALLOW_ROOT=true"),
	})
}
