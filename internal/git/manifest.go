package git

import (
	"context"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// form says where a file's bytes are.
type form string

const (
	formAbsent   form = ""
	formStored   form = "stored"   // in the snapshot's blob
	formRaw      form = "raw"      // in a blob of their own
	formFiltered form = "filtered" // in what the file's filter makes of the snapshot's blob
	formApart    form = "apart"    // nowhere: it is ignored, skipped, not checked out or another repository, with all beneath it
)

// fileState is one path of a checkpoint.
type fileState struct {
	form form
	blob string
	mode fs.FileMode
	size int64 // of the snapshot's blob
	// stamp changes whenever a raw file does.
	stamp string
}

// identity is equal for two files that are the same on the disk.
func (f fileState) identity() string {
	return fmt.Sprint(f.blob, " ", f.mode, " ", f.form == formFiltered)
}

// inventory is a working tree by path.
type inventory map[string]fileState

func (files inventory) setBlob(path, blob string) {
	file := files[path]
	file.blob = blob
	files[path] = file
}

// encodeManifest writes what a snapshot doesn't say: the usual permissions, and
// then "FORM MODE BLOB STAMP PATH" for each path that is otherwise. A NUL ends each.
func encodeManifest(stored, files inventory) string {
	counts := map[fs.FileMode]int{}
	var usual fs.FileMode
	for _, file := range files {
		if file.form != formApart && file.mode.IsRegular() {
			counts[file.mode]++
		}
	}
	for _, mode := range slices.Sorted(maps.Keys(counts)) {
		if counts[mode] > counts[usual] {
			usual = mode
		}
	}
	var records []string
	for path, file := range files {
		if file != stored[path].usually(usual) {
			records = append(records, fmt.Sprintf("%s %o %s %s %s\x00", file.form, uint32(file.mode), file.blob, file.stamp, path))
		}
	}
	slices.Sort(records)
	return fmt.Sprintf("%o\x00", uint32(usual)) + strings.Join(records, "")
}

func (f fileState) usually(mode fs.FileMode) fileState {
	if f.form == formStored && f.mode.IsRegular() {
		f.mode = mode
	}
	return f
}

// applyManifest turns the files of a checkpoint's snapshot into those of the checkpoint.
func (r Repo) applyManifest(ctx context.Context, c Checkpoint, files inventory) error {
	out, err := r.line(ctx, "cat-file", "blob", string(c.Whole)+":manifest")
	if err != nil {
		return err
	}
	first, rest, _ := strings.Cut(out, "\x00")
	usual, err := strconv.ParseUint(first, 8, 32)
	if err != nil {
		return failure(ctx, err, "")
	}
	for path, file := range files {
		files[path] = file.usually(fs.FileMode(usual))
	}
	for _, record := range nulSeparated(rest) {
		fields := strings.SplitN(record, " ", 5)
		if len(fields) != 5 {
			return failure(ctx, fmt.Errorf("the manifest holds %q", record), "")
		}
		mode, err := strconv.ParseUint(fields[1], 8, 32)
		if err != nil {
			return failure(ctx, err, "")
		}
		files[fields[4]] = fileState{form: form(fields[0]), mode: fs.FileMode(mode), blob: fields[2], stamp: fields[3]}
	}
	return nil
}

func (r Repo) inventoryOf(ctx context.Context, c Checkpoint) (inventory, error) {
	files, err := r.storedFiles(ctx, c.Files)
	if err != nil {
		return nil, err
	}
	return files, r.applyManifest(ctx, c, files)
}
