// Package repository makes real git repositories for tests.
package repository

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// Repository is a working tree in a scratch folder.
type Repository struct {
	Dir string
	t   testing.TB
}

// Vars is an environment in which git reads no configuration of this machine's.
func Vars() []string {
	return []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
}

// Empty makes a repository on the branch main, with an author and no commits.
func Empty(t testing.TB) Repository {
	t.Helper()
	dir, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	r := At(t, filepath.Join(dir, "project"))
	r.Write(".git/config", "[user]\nname = Test\nemail = test@example.invalid\n")
	r.Git("init", "--initial-branch=main", "--template=")
	return r
}

// New makes a repository with one commit. Files alternates paths and their contents.
func New(t testing.TB, files ...string) Repository {
	t.Helper()
	r := Empty(t)
	r.Commit("Begin", files...)
	return r
}

// At returns the working tree in a folder.
func At(t testing.TB, dir string) Repository { return Repository{Dir: dir, t: t} }

// Git runs git, and returns what it prints less the last line break.
func (r Repository) Git(args ...string) string {
	r.t.Helper()
	var stderr strings.Builder
	git := exec.Command("git", args...)
	git.Dir, git.Env, git.Stderr = r.Dir, Vars(), &stderr
	out, err := git.Output()
	if err != nil {
		r.t.Fatalf("git %q: %v: %s", args, err, stderr.String())
	}
	return strings.TrimSuffix(string(out), "\n")
}

// Write writes files. They alternate paths and their contents.
func (r Repository) Write(files ...string) {
	r.t.Helper()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(r.Dir, files[i])
		err := os.MkdirAll(filepath.Dir(path), 0o700)
		if err == nil {
			err = os.WriteFile(path, []byte(files[i+1]), 0o600)
		}
		if err != nil {
			r.t.Fatal(err)
		}
	}
}

// Read returns a file's content.
func (r Repository) Read(path string) string {
	r.t.Helper()
	content, err := os.ReadFile(filepath.Join(r.Dir, path))
	if err != nil {
		r.t.Fatal(err)
	}
	return string(content)
}

// Commit writes files, and commits all that has changed.
func (r Repository) Commit(message string, files ...string) {
	r.t.Helper()
	r.Write(files...)
	r.Git("add", "--all")
	r.Git("commit", "--allow-empty", "--message", message)
}

// Hook gives a main checkout a hook that runs a shell script.
func (r Repository) Hook(name, script string) {
	r.t.Helper()
	// Git writes it: a child of this process could inherit a handle that keeps it from running.
	r.Write(".git/hooks/source", "#!/bin/sh\n"+script+"\n")
	r.Git("-c", "alias.install=!install -m 700 .git/hooks/source", "install", ".git/hooks/"+name)
}
