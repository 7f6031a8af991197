package git

import (
	"bufio"
	"context"
	"errors"
	"io"
	"maps"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"orca/chat"
)

const (
	// mostListed is how many files one diff lists.
	mostListed = 3000
	// largestCompared is the size in bytes past which a file's lines aren't compared.
	largestCompared = 16 << 20
)

var errGarbled = errors.New("unexpected output from diff-tree")

// delta is a changed file, with what git knows it by.
type delta struct {
	chat.ChangedFile
	before, after string // its blobs; zeros where there is none
	retyped       bool   // as from a file to a link
}

// comparison is the difference between two trees.
type comparison struct {
	deltas []delta
	// files, added and removed also count what is past the limit of deltas.
	files, added, removed int
}

// Diff lists up to 3,000 of the files that differ between two trees, by path,
// and counts the rest. A patch has three lines of context and keeps the file's
// line ends. Bytes that aren't UTF-8 are read as Latin-1.
func (r Repo) Diff(ctx context.Context, from, to Tree, patches bool) (files []chat.ChangedFile, omitted int, err error) {
	c, err := r.compare(ctx, from, to, mostListed, patches)
	if err == nil {
		err = r.tellLargeFromBinary(ctx, c.deltas)
	}
	if err != nil {
		return nil, 0, err
	}
	files = make([]chat.ChangedFile, len(c.deltas))
	for i, d := range c.deltas {
		files[i] = d.ChangedFile
	}
	return files, c.files - len(files), nil
}

// DiffTo is Diff up to a capture. The untracked files that it skipped are listed as too large.
func (r Repo) DiffTo(ctx context.Context, from Tree, to Capture, patches bool) (files []chat.ChangedFile, omitted int, err error) {
	if files, omitted, err = r.Diff(ctx, from, to.Tree, patches); err != nil {
		return nil, 0, err
	}
	for _, path := range to.unseen() {
		files = append(files, unseenFile(path))
	}
	slices.SortStableFunc(files, func(a, b chat.ChangedFile) int { return strings.Compare(a.Path, b.Path) })
	listed := min(len(files), mostListed)
	return files[:listed], omitted + len(files) - listed, nil
}

func unseenFile(path string) chat.ChangedFile {
	return chat.ChangedFile{Change: chat.Change{Path: path}, How: chat.FileAdded, TooLarge: true}
}

// compare spells out every setting that diff-tree would take from the user's configuration.
func (r Repo) compare(ctx context.Context, from, to Tree, most int, patches bool) (c comparison, err error) {
	args := []string{
		"-c", "core.attributesFile=/dev/null", "-c", "diff.default.binary=auto", "-c", "diff.suppressBlankEmpty=false",
		"-c", "core.bigFileThreshold=" + strconv.Itoa(largestCompared),
		"diff-tree", "-r", "-z", "--raw", "--numstat", "--no-abbrev", "--find-renames", "-l1000", "--no-color", "--no-ext-diff", "--no-textconv",
		"--diff-algorithm=myers", "--indent-heuristic", "--ignore-submodules=none",
	}
	if patches {
		args = append(args, "--patch", "--unified=3", "--inter-hunk-context=0", "--submodule=short")
	}
	args = append(args, "--end-of-options", string(from), string(to), "--")
	// Away from the files and the index git finds no .gitattributes, which could hide a change or pick a driver.
	env := []string{"GIT_ATTR_NOSYSTEM=1", "GIT_DIR=" + r.own, "GIT_WORK_TREE=" + r.own, "GIT_INDEX_FILE=" + filepath.Join(r.own, "no-index")}
	err = r.git.scan(ctx, r.own, call{args: args, env: env}, func(out *bufio.Reader) error {
		err := c.readNames(out, most)
		if err == nil {
			err = c.readCounts(out)
		}
		if err == nil && patches && c.files > 0 {
			err = readPatches(out, c.deltas)
		} else if err == nil { // git has said all, so it ends by itself
			_, err = io.Copy(io.Discard, out)
		}
		return err
	})
	return c, err
}

// readNames reads records of the form ":mode mode blob blob status", path, and a second path for a rename.
func (c *comparison) readNames(out *bufio.Reader, most int) error {
	for {
		if next, err := out.Peek(1); errors.Is(err, io.EOF) || err == nil && next[0] != ':' {
			return nil
		}
		record, err := field(out)
		if err != nil {
			return err
		}
		parts := strings.Fields(record)
		if len(parts) != 5 {
			return errGarbled
		}
		d := delta{before: parts[2], after: parts[3], retyped: parts[4] == "T"}
		switch parts[4][0] {
		case 'A':
			d.How = chat.FileAdded
		case 'D':
			d.How = chat.FileDeleted
		case 'R':
			d.How = chat.FileRenamed
			d.From, err = field(out)
		default:
			d.How = chat.FileModified
		}
		if err == nil {
			d.Path, err = field(out)
		}
		if err != nil {
			return err
		}
		if c.files++; c.files <= most {
			c.deltas = append(c.deltas, d)
		}
	}
}

// readCounts reads "added removed path" for each file. A rename has its two paths after that instead.
func (c *comparison) readCounts(out *bufio.Reader) error {
	for i := range c.files {
		record, err := field(out)
		parts := strings.SplitN(record, "\t", 3)
		if err == nil && len(parts) != 3 {
			err = errGarbled
		}
		for skipped := 0; err == nil && parts[2] == "" && skipped < 2; skipped++ {
			_, err = field(out)
		}
		if err != nil {
			return err
		}
		added, _ := strconv.Atoi(parts[0]) // "-" for a binary file
		removed, _ := strconv.Atoi(parts[1])
		c.added, c.removed = c.added+added, c.removed+removed
		if i < len(c.deltas) {
			c.deltas[i].Added, c.deltas[i].Removed, c.deltas[i].Binary = added, removed, parts[0] == "-"
		}
	}
	return nil
}

// tellLargeFromBinary corrects git, which calls a file binary when it is too large to look at.
func (r Repo) tellLargeFromBinary(ctx context.Context, deltas []delta) error {
	var owners []*delta
	var blobs strings.Builder
	for i, d := range deltas {
		for _, blob := range []string{d.before, d.after} {
			if d.Binary && strings.Trim(blob, "0") != "" {
				owners = append(owners, &deltas[i])
				blobs.WriteString(blob + "\n")
			}
		}
	}
	if len(owners) == 0 {
		return nil
	}
	sizes, err := r.run(ctx, call{args: []string{"cat-file", "--batch-check=%(objectsize)"}, stdin: strings.NewReader(blobs.String())})
	for i, line := range strings.SplitN(strings.TrimSpace(sizes), "\n", len(owners)) {
		if size, _ := strconv.Atoi(line); size > largestCompared {
			owners[i].Binary, owners[i].TooLarge = false, true
		}
	}
	return err
}

// compareNames is compare with no look inside the files.
func (r Repo) compareNames(ctx context.Context, from, to Tree, most int) (c comparison, err error) {
	args := []string{"diff-tree", "-r", "-z", "--raw", "--no-abbrev", "--no-renames", "--ignore-submodules=none", "--end-of-options", string(from), string(to), "--"}
	err = r.scan(ctx, call{args: args}, func(out *bufio.Reader) error { return c.readNames(out, most) })
	return c, err
}

// Differing returns the paths that differ between two trees.
func (r Repo) Differing(ctx context.Context, from, to Tree) ([]string, error) {
	if from == to {
		return nil, nil
	}
	c, err := r.compareNames(ctx, from, to, math.MaxInt)
	return slices.Collect(maps.Keys(c.before())), err
}
