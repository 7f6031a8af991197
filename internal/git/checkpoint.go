package git

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Checkpoint is a working tree, recorded well enough to bring each byte back. A
// snapshot isn't: git converts line endings, runs filters and forgets permissions.
type Checkpoint struct {
	// Whole holds Files, the manifest, and the bytes of the files that git converts.
	Whole Tree
	// Files is the snapshot, to compare with others.
	Files Tree

	began time.Time // zero in one that was read back
}

// Checkpoint records the working tree. An earlier checkpoint, or the zero one,
// spares it reading the converted files that haven't changed since.
func (r Repo) Checkpoint(ctx context.Context, earlier Checkpoint) (Checkpoint, error) {
	began := time.Now()
	capture, err := r.capture(ctx, true)
	if err != nil {
		return Checkpoint{}, err
	}
	stored, err := r.storedFiles(ctx, capture.Tree)
	if err != nil {
		return Checkpoint{}, err
	}
	files, err := r.onDisk(ctx, stored)
	if err == nil {
		for _, path := range slices.Concat(capture.skipped, capture.nested) {
			files[path] = fileState{form: formApart}
		}
		err = r.storeRaw(ctx, files, earlier)
	}
	if err == nil {
		err = r.addIgnored(ctx, files)
	}
	if err != nil {
		return Checkpoint{}, err
	}
	manifest, err := r.feed(ctx, strings.NewReader(encodeManifest(stored, files)), "hash-object", "-w", "--stdin")
	if err != nil {
		return Checkpoint{}, err
	}
	entries := map[string]bool{"040000 tree " + string(capture.Tree) + "\tfiles\n": true, "100644 blob " + manifest + "\tmanifest\n": true}
	for _, file := range files {
		if file.form == formRaw {
			entries["100644 blob "+file.blob+"\t"+file.blob+"\n"] = true
		}
	}
	whole, err := r.feed(ctx, strings.NewReader(strings.Join(slices.Collect(maps.Keys(entries)), "")), "mktree")
	return Checkpoint{Whole: Tree(whole), Files: capture.Tree, began: began}, err
}

// storedFiles lists a snapshot.
func (r Repo) storedFiles(ctx context.Context, snapshot Tree) (inventory, error) {
	out, err := r.line(ctx, "ls-tree", "-r", "-l", "-z", "--end-of-options", string(snapshot))
	if err != nil {
		return nil, err
	}
	files := inventory{}
	for _, record := range nulSeparated(out) {
		about, path, _ := strings.Cut(record, "\t")
		fields := strings.Fields(about)
		if len(fields) != 4 {
			return nil, failure(ctx, fmt.Errorf("ls-tree printed %q", record), "")
		}
		file := fileState{form: formStored, blob: fields[2]}
		file.size, _ = strconv.ParseInt(fields[3], 10, 64) // a submodule has none
		switch fields[0] {
		case "160000":
			file = fileState{form: formApart}
		case "120000":
			file.mode = fs.ModeSymlink
		}
		files[path] = file
	}
	return files, nil
}

// onDisk says how each stored file really is. One whose bytes git doesn't have gets no blob yet.
func (r Repo) onDisk(ctx context.Context, stored inventory) (inventory, error) {
	doubtful, err := r.doubtfulFiles(ctx, stored)
	if err != nil {
		return nil, err
	}
	files := inventory{}
	for path, file := range stored {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		switch info, err := os.Lstat(filepath.Join(r.Root, path)); {
		case file.form == formApart:
		case err == nil && info.Mode().IsRegular():
			file.mode = info.Mode().Perm()
			if converted := info.Size() != file.size; converted && doubtful[path] == formFiltered {
				file.form = formFiltered
			} else if converted || doubtful[path] == formRaw {
				file.form, file.blob, file.stamp = formRaw, "", fmt.Sprintf("%d:%d:%.8s", info.ModTime().UnixNano(), info.Size(), file.blob)
			}
		case err != nil || info.Mode().Type() != file.mode: // as outside a sparse checkout
			file = fileState{form: formApart}
		}
		files[path] = file
	}
	return files, nil
}

// doubtfulFiles returns the form for each file that may differ from its blob even at the same size.
func (r Repo) doubtfulFiles(ctx context.Context, stored inventory) (map[string]form, error) {
	doubtful := map[string]form{}
	out, err := r.feed(ctx, nulEnded(slices.Collect(maps.Keys(stored))), "check-attr", "--all", "-z", "--stdin")
	for record := range slices.Chunk(nulSeparated(out), 3) {
		switch {
		case len(record) < 3 || record[2] == "unset":
		case record[1] == "filter" && keepsOutOfGit(record[2]):
			doubtful[record[0]] = formFiltered
		case (record[1] == "filter" || record[1] == "working-tree-encoding") && doubtful[record[0]] == "":
			doubtful[record[0]] = formRaw
		}
	}
	return doubtful, err
}

// keepsOutOfGit reports whether a filter is there to keep large or secret content
// out of the repository. Such a filter loses nothing, and must not be gone around.
func keepsOutOfGit(filter string) bool {
	return filter == "lfs" || filter == "annex" || strings.Contains(filter, "crypt") || strings.Contains(filter, "sops")
}

// storeRaw gives the raw files their blobs.
func (r Repo) storeRaw(ctx context.Context, files inventory, earlier Checkpoint) error {
	var paths []string
	for path, file := range files {
		if file.form == formRaw {
			paths = append(paths, path)
		}
	}
	if len(paths) > 0 && earlier.Whole != "" {
		known := inventory{}
		_ = r.applyManifest(ctx, earlier, known) // without it every file is read
		paths = slices.DeleteFunc(paths, func(path string) bool {
			same := known[path].stamp == files[path].stamp
			if same {
				files.setBlob(path, known[path].blob)
			}
			return same
		})
	}
	if len(paths) == 0 {
		return nil
	}
	var input strings.Builder
	for _, path := range paths {
		input.WriteString(cQuoted(path) + "\n")
	}
	out, err := r.feed(ctx, strings.NewReader(input.String()), "hash-object", "-w", "--no-filters", "--stdin-paths")
	blobs := strings.Fields(out)
	for i := range min(len(blobs), len(paths)) {
		files.setBlob(paths[i], blobs[i])
	}
	return err
}

// addIgnored notes what git ignores, so that no restore touches it whatever becomes of the rules.
func (r Repo) addIgnored(ctx context.Context, files inventory) error {
	out, err := r.line(ctx, "ls-files", "--others", "--ignored", "--exclude-standard", "--directory", "-z")
	paths := nulSeparated(out)
	for i, path := range paths {
		// A folder that only happens to hold nothing else is listed ahead of its files.
		if folder := strings.HasSuffix(path, "/"); !folder || i+1 == len(paths) || !strings.HasPrefix(paths[i+1], path) {
			files[strings.TrimSuffix(path, "/")] = fileState{form: formApart}
		}
	}
	return err
}
