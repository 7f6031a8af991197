package app

import (
	"cmp"
	"context"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"time"

	"orca/chat"
	"orca/internal/clipboard"
	"orca/views"
)

const (
	// clipboardPatience is how long the clipboard's owner may take to hand it over.
	clipboardPatience = 10 * time.Second
	// attachPatience bounds all of one paste, drop or pick, for which a send waits.
	attachPatience = time.Minute
)

func (d *desktop) attaching(done func(views.Attached), attach func() views.Attached) {
	go func() {
		attached := inTime(attach)
		d.ui.post(func() { done(attached) })
	}()
}

// inTime leaves behind a read that hangs, as on a dead mount, since nothing can end it.
func inTime(attach func() views.Attached) views.Attached {
	result := make(chan views.Attached, 1)
	go func() { result <- attach() }()
	select {
	case attached := <-result:
		return attached
	case <-time.After(attachPatience):
		return views.Attached{Unread: os.ErrDeadlineExceeded}
	}
}

func (d *desktop) attachClipboard(to chat.Record, name string, hasText bool) views.Attached {
	ctx, cancel := context.WithTimeout(d.shown, clipboardPatience)
	defer cancel()
	copied, err := clipboard.Read(ctx, chat.MaxImageBytes)
	if err != nil {
		return views.Attached{Unread: err}
	}
	return d.attachCopied(to, copied, name, hasText)
}

// attachCopied gives a picture that name, since it has none of its own. One that
// comes with text is left out: it is how a spreadsheet would draw that text.
func (d *desktop) attachCopied(to chat.Record, copied clipboard.Content, name string, hasText bool) views.Attached {
	attached := d.attachFiles(to, copied.Files)
	if copied.Image != nil && !hasText {
		d.attachImage(&attached, to.ID, name, copied.Image)
	}
	return attached
}

// attachFiles stores one image more than a message holds at most, for the composer to refuse.
func (d *desktop) attachFiles(to chat.Record, paths []string) (attached views.Attached) {
	for _, path := range paths {
		most := int64(chat.MaxImageBytes)
		if len(attached.Images) > chat.MaxImages {
			most = 0
		}
		switch image, err := readImage(path, most); {
		case err != nil:
			attached.Unread = cmp.Or(attached.Unread, err)
		case image == nil:
			attached.Files = append(attached.Files, within(to.Dir, path))
		case most > 0:
			d.attachImage(&attached, to.ID, filepath.Base(path), image)
		}
	}
	return attached
}

func (d *desktop) attachImage(attached *views.Attached, id chat.ID, name string, file []byte) {
	if image, err := d.host.Attach(d.shown, id, name, file); err != nil {
		attached.Refusal = cmp.Or(attached.Refusal, chat.RefusalOf(err))
	} else {
		attached.Images = append(attached.Images, image)
	}
}

// readImage returns nothing for what is no image that agents take, and of one
// over most bytes only enough to show that. It opens no pipe or device.
func readImage(path string, most int64) ([]byte, error) {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return nil, err
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	start, err := io.ReadAll(io.LimitReader(file, 512))
	if err != nil || !slices.Contains([]string{"image/png", "image/jpeg", "image/gif", "image/webp"}, http.DetectContentType(start)) {
		return nil, err
	}
	rest, err := io.ReadAll(io.LimitReader(file, most))
	return append(start, rest...), err
}

// within returns a path relative to a folder, if it lies there.
func within(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}
