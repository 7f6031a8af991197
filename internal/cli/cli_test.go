package cli

import (
	"bufio"
	"context"
	"errors"
	"log/slog"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"

	"orca/i18n"
	"orca/internal/testrig/headless"
)

func TestMain(m *testing.M) {
	slog.SetDefault(slog.New(slog.DiscardHandler))
	os.Exit(headless.Main(m))
}

// TestScripts runs testdata/*.txtar against the real binary, with these commands:
//
//	serve, quit, crash      start a host, end it with SIGTERM, or with SIGKILL
//	exits CODE ARGS...      run orca, which must exit with that code
//	until PATTERN ARGS...   run orca until its output matches
//	keep NAME               put the last output in that variable
func TestScripts(t *testing.T) {
	if runtime.GOOS == "windows" || testing.Short() {
		t.Skip("the scripts use signals and a POSIX shell, and start many processes")
	}
	orca := func(ts *testscript.TestScript) *headless.Orca { return ts.Value("orca").(*headless.Orca) }
	testscript.Run(t, testscript.Params{
		Dir: "testdata", RequireExplicitExec: true,
		Setup: func(env *testscript.Env) error {
			o := headless.New(env.T().(testing.TB))
			env.Values["orca"], env.Vars = o, append(env.Vars, headless.Environment(o.Root)...)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"serve": func(ts *testscript.TestScript, _ bool, _ []string) { orca(ts).Serve() },
			"quit":  func(ts *testscript.TestScript, _ bool, _ []string) { orca(ts).Quit() },
			"crash": func(ts *testscript.TestScript, _ bool, _ []string) { orca(ts).Kill() },
			"exits": exits,
			"until": func(ts *testscript.TestScript, _ bool, args []string) {
				wanted := regexp.MustCompile("(?m)" + args[0])
				orca(ts).Await(args[0], func() bool { return wanted.MatchString(orca(ts).Run(args[1:]...).Stdout) })
			},
			"keep": func(ts *testscript.TestScript, _ bool, args []string) {
				ts.Setenv(args[0], strings.TrimSpace(ts.ReadFile("stdout")))
			},
		},
	})
}

func exits(ts *testscript.TestScript, _ bool, args []string) {
	code, err := 0, ts.Exec("orca", args[1:]...)
	if exit, is := errors.AsType[*exec.ExitError](err); is {
		code, err = exit.ExitCode(), nil
	}
	if ts.Check(err); strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d", code)
	}
}

func eachCommand(command *cobra.Command, visit func(*cobra.Command)) {
	visit(command)
	for _, sub := range command.Commands() {
		eachCommand(sub, visit)
	}
}

func TestEveryCommandAndFlagIsInTheManual(t *testing.T) {
	manual, err := os.ReadFile("../../docs/cli.md")
	if err != nil {
		t.Fatal(err)
	}
	unescaped := strings.ReplaceAll(string(manual), `\|`, "|")
	eachCommand((&invocation{words: i18n.New("en")}).root(), func(command *cobra.Command) {
		if !command.HasSubCommands() && !strings.Contains(unescaped, "`"+synopsis(command)+"`") {
			t.Errorf("docs/cli.md lacks `%s`", synopsis(command))
		}
	})
}

func TestEveryReasonOfTheCommandsOwnIsInTheManual(t *testing.T) {
	read := func(path string) string {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		return string(text)
	}
	var source strings.Builder
	files, _ := filepath.Glob("*.go") // the pattern is sound
	for _, file := range files {
		if !strings.HasSuffix(file, "_test.go") {
			source.WriteString(read(file))
		}
	}
	_, listed, _ := strings.Cut(read("../../docs/cli.md"), "The command adds")
	reasons := regexp.MustCompile(`(?:refuse\(|notice\(|tellOfLink\(|reason: )"(\w+)"`).FindAllStringSubmatch(source.String(), -1)
	for _, reason := range reasons {
		if !strings.Contains(listed, "`"+reason[1]+"`") {
			t.Errorf("docs/cli.md lacks the reason %s", reason[1])
		}
	}
	if len(reasons) == 0 {
		t.Error("found no reason")
	}
}

func TestNoHelpIsLeftInEnglish(t *testing.T) {
	help := func(language string) (lines []string) {
		var text strings.Builder
		in := &invocation{words: i18n.New(language), stdout: &checkedWriter{to: &text}}
		root := in.root()
		root.InitDefaultHelpCmd()
		eachCommand(root, in.printHelp)
		return strings.Split(text.String(), "\n")
	}
	english := help("en")
	for _, language := range i18n.Languages()[1:] {
		for i, line := range help(language.Code) {
			if line != "" && line == english[i] {
				t.Errorf("%s: %q", language.Code, line)
			}
		}
	}
}

func TestWatchFollowsTheListAsHostsComeAndGo(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for each host to be noticed")
	}
	o := headless.New(t)
	ctx, cancel := context.WithTimeout(t.Context(), headless.Patience)
	defer cancel()
	watch := exec.CommandContext(ctx, headless.Program(), "worktree", "ps", "--watch", "--json")
	watch.Env = headless.Environment(o.Root)
	stdout, err := watch.StdoutPipe()
	if err = errors.Join(err, watch.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = watch.Wait() })
	lines, last := bufio.NewScanner(stdout), ""
	sees := func(text string) {
		t.Helper()
		for !strings.Contains(last, text) {
			if !lines.Scan() || lines.Text() == last {
				t.Fatalf("while waiting for %s, the watch ended or repeated %s", text, last)
			}
			last = lines.Text()
		}
	}
	sees("[]")
	o.Serve()
	id := o.Do("chat", "new", "--agent", "actor")
	o.Do("chat", "send", id, "ask ls")
	sees(`"status":"waiting"`)
	o.Kill()
	sees(`"status":"idle"`)
	o.Serve()
	o.Do("chat", "close", id)
	sees("[]")
}
