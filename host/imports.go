package host

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"orca/chat"
	"orca/host/internal/electron"
	"orca/host/internal/intake"
)

// progressEvery is the longest that [Host.ImportProgress] waits for an import to end.
const progressEvery = 200 * time.Millisecond

// Importable returns the profiles of the Electron Orca that are in their usual place.
func (h *Host) Importable(context.Context) ([]string, error) {
	if dir, found := electron.UsualProfile(); found {
		return []string{dir}, nil
	}
	return nil, nil
}

// Import begins to take in an exported chat or a profile at a path of the host's,
// which it only reads. Chats whose folder isn't known, or isn't here, get dir if
// that is set. The import goes on without its caller: see [Host.ImportProgress].
func (h *Host) Import(_ context.Context, path, dir string) (chat.Import, error) {
	absolute, err := filepath.Abs(path)
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(absolute)
	}
	switch {
	case err != nil || path == "":
		return chat.Import{}, intake.Unreadable(path, err)
	case !info.IsDir() && !info.Mode().IsRegular(): // a read of a pipe can't be cancelled
		return chat.Import{}, chat.Refuse(chat.ImportUnknown, chat.Facts{Path: path})
	}
	return h.beginImport(absolute, dir, func(string) (string, error) { return absolute, nil })
}

// Upload is [Host.Import] for a file of the caller's, of up to [chat.MaxUpload]
// bytes. It returns once it has read the file. The name is only shown.
func (h *Host) Upload(_ context.Context, name string, file io.Reader, dir string) (chat.Import, error) {
	return h.beginImport(name, dir, func(scratch string) (string, error) { return intake.Receive(scratch, name, file, chat.MaxUpload) })
}

// beginImport has fetch put what is to be imported within reach, and return its path.
func (h *Host) beginImport(name, dir string, fetch func(scratch string) (string, error)) (chat.Import, error) {
	_, err := h.storage.writable()
	if err == nil && dir != "" {
		dir, _, err = findFolder(dir)
	}
	if err != nil {
		return chat.Import{}, err
	}
	job, err := h.imports.Add(h.lifetime, name)
	if err != nil {
		return chat.Import{}, err
	}
	path, err := fetch(job.Scratch)
	if err != nil {
		job.End(err)
		return chat.Import{}, err
	}
	return h.runJob(job, func() error {
		return job.Run(sources, path, func(ctx context.Context, from intake.Conversation, report func(int)) (chat.Imported, error) {
			return h.takeIn(ctx, from, dir, report)
		})
	}), nil
}

// runJob returns the job as it was before its work began.
func (h *Host) runJob(job *intake.Job, work func() error) chat.Import {
	begun := job.State()
	h.spawn(func() { job.End(try(work)) })
	return begun
}

// ImportProgress returns how far an import has got, as soon as it has ended and
// otherwise after a moment. So a caller follows it by asking again.
func (h *Host) ImportProgress(ctx context.Context, id string) (chat.Import, error) {
	job, err := h.imports.Find(id)
	if err != nil {
		return chat.Import{}, err
	}
	moment, cancel := context.WithTimeout(ctx, progressEvery)
	defer cancel()
	if err := h.await(moment, job.Ended(), nil); err != nil && (ctx.Err() != nil || !errors.Is(err, context.DeadlineExceeded)) {
		return chat.Import{}, err
	}
	return job.State(), nil
}

// CancelImport has an import end soon. The chats that it has finished stay, and
// nothing stays of the one in hand.
func (h *Host) CancelImport(_ context.Context, id string) error {
	job, err := h.imports.Find(id)
	if err == nil {
		job.Cancel()
	}
	return err
}
