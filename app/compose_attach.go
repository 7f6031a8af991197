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

// clipboardPatience is how long the clipboard's owner may take to hand it over.
const clipboardPatience = 10 * time.Second

func (d *desktop) attaching(done func(views.Attached), attach func() views.Attached) {
	go func() {
		attached := attach()
		d.ui.post(func() { done(attached) })
	}()
}

// attachClipboard gives a picture that name, since it has none of its own.
func (d *desktop) attachClipboard(to chat.Record, name string) (attached views.Attached) {
	ctx, cancel := context.WithTimeout(d.shown, clipboardPatience)
	defer cancel()
	switch content, err := clipboard.Read(ctx, chat.MaxImageBytes); {
	case err != nil:
		attached.Unread = err
	case content.Image != nil:
		d.attachImage(&attached, to.ID, name, content.Image)
	default:
		return d.attachFiles(to, content.Files)
	}
	return attached
}

// attachFiles stores one image more than a message holds at most, for the composer to refuse.
func (d *desktop) attachFiles(to chat.Record, paths []string) (attached views.Attached) {
	for _, path := range paths {
		switch image, err := readImage(path); {
		case err != nil:
			attached.Unread = cmp.Or(attached.Unread, err)
		case image == nil:
			attached.Files = append(attached.Files, within(to.Dir, path))
		case len(attached.Images) <= chat.MaxImages:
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
// that is too large only enough to show that. It opens no pipe or device.
func readImage(path string) ([]byte, error) {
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
	rest, err := io.ReadAll(io.LimitReader(file, chat.MaxImageBytes))
	return append(start, rest...), err
}

// within returns a path relative to a folder, if it lies there.
func within(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsLocal(relative) {
		return filepath.ToSlash(relative)
	}
	return path
}
