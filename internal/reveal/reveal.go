// Package reveal hands files, folders and links to the user's other programs.
// What it is given may come from an agent, so nothing is ever opened in a way
// that could run it.
package reveal

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"orca/internal/locate"
	"orca/internal/process"
)

var (
	// ErrNoProgram says that no program for the job was found.
	ErrNoProgram = errors.New("no program to open it with")
	// ErrUnsafe says that opening the target might do more than show it.
	ErrUnsafe = errors.New("not safe to open")
)

// Link opens an http, https or mailto address.
func Link(env locate.Environment, link *url.URL) error {
	if !slices.Contains([]string{"http", "https", "mailto"}, link.Scheme) {
		return ErrUnsafe
	}
	return start(env, thisDesktop().link, link.String())
}

// Folder shows a folder in the file manager.
func Folder(env locate.Environment, dir string) error {
	info, err := stat(dir)
	if err != nil {
		return err
	}
	if !info.IsDir() {
		return ErrUnsafe
	}
	return start(env, thisDesktop().folder, dir)
}

// File opens a file in an editor: the given command, or else the first known
// one that is installed. Line 0 is no line. A folder is shown as Folder does.
func File(env locate.Environment, editor []string, path string, line int) error {
	info, err := stat(path)
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return Folder(env, path)
	case !info.Mode().IsRegular():
		return ErrUnsafe
	}
	editors := [][]string{editor}
	if len(editor) == 0 {
		editors = thisDesktop().editors
	}
	for _, editor := range editors {
		if err := start(env, editor, target(editor[0], path, line)...); !errors.Is(err, ErrNoProgram) {
			return err
		}
	}
	return ErrNoProgram
}

// Editors returns the commands of the known editors that are installed, best first.
func Editors(env locate.Environment) [][]string {
	return slices.DeleteFunc(thisDesktop().editors, func(editor []string) bool {
		program, _ := env.Find(editor[0])
		return program == ""
	})
}

// stat takes only absolute paths, which no program mistakes for an option,
// and no network path, where a mere look hands Windows credentials over.
func stat(path string) (fs.FileInfo, error) {
	if !filepath.IsAbs(path) || len(filepath.VolumeName(path)) > len("C:") {
		return nil, ErrUnsafe
	}
	return os.Stat(path)
}

// target returns the arguments that take an editor to a line, if it is one
// whose way is known.
func target(editor, path string, line int) []string {
	number := strconv.Itoa(line)
	if line > 0 {
		switch strings.TrimSuffix(filepath.Base(editor), filepath.Ext(editor)) {
		case "code", "codium", "cursor":
			return []string{"--goto", path + ":" + number}
		case "zed", "subl":
			return []string{path + ":" + number}
		case "kate", "kwrite", "idea", "goland":
			return []string{"--line", number, path}
		case "gedit", "gvim", "emacs", "emacsclient":
			return []string{"+" + number, path}
		}
	}
	return []string{path}
}

func start(env locate.Environment, command []string, args ...string) error {
	program, _ := env.Find(command[0])
	if program == "" {
		return ErrNoProgram
	}
	if interpreted(program, args) {
		return ErrUnsafe
	}
	child := process.Prepare(context.Background(), program, slices.Concat(command[1:], args)...)
	child.Env = env.Vars()
	if err := child.Start(); err != nil {
		return fmt.Errorf("start %s: %w", program, err)
	}
	go func() { _ = child.Wait() }() // how the user's program ends is its own affair
	return nil
}

// interpreted reports whether cmd.exe would read some of the arguments of a
// batch file, such as code.cmd, as commands.
func interpreted(program string, args []string) bool {
	batch := slices.Contains([]string{".cmd", ".bat"}, strings.ToLower(filepath.Ext(program)))
	return batch && strings.ContainsAny(strings.Join(args, ""), "\"%&|<>^!()\r\n")
}
