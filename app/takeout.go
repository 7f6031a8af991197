package app

import (
	"context"
	"errors"
	"io"
	"path/filepath"
	"strings"

	"orca/chat"
	"orca/internal/filedialog"
	"orca/internal/takeout"
	"orca/internal/typedpath"
	"orca/views"
)

// takeout saves what the host gives to files of this machine.
func (d *desktop) takeout() views.Takeout {
	return views.Takeout{
		PickFile: func(title, dir, name string, picked func(string), unavailable func()) {
			d.pick(func() ([]string, error) {
				path, err := filedialog.PickNew(d.shown, title, dir, name)
				return []string{path}, err
			}, func(paths []string) { picked(paths[0]) }, unavailable)
		},
		Save:     d.saveOutput,
		Markdown: d.markdown,
		Reveal:   func(path string) { d.revealFolder(filepath.Dir(path)) },
	}
}

// saveOutput has the grace of a command when the window goes.
func (d *desktop) saveOutput(file views.Output, done func(string, int64, *chat.Refusal)) (cancel func()) {
	ctx, cancel := context.WithCancel(d.commands)
	words := d.words
	d.background.Go(func() {
		defer cancel()
		path, _ := typedpath.Resolve(file.Path)
		size, err := takeout.File{Path: path, Replace: file.Replace, Profile: d.dir}.Save(ctx, func(to io.Writer) error {
			switch file.Format {
			case views.AsMarkdown:
				return takeout.Markdown(ctx, d.host, file.Chat, words, to)
			case views.AsJSON:
				return takeout.JSON(ctx, d.host, file.Chat, to)
			default:
				return d.host.Backup(ctx, to)
			}
		})
		if err == nil || ctx.Err() == nil {
			d.ui.post(func() { done(path, size, chat.RefusalOf(err)) })
		}
	})
	return cancel
}

func (d *desktop) markdown(id chat.ID, most int, done func(string, *chat.Refusal)) {
	words := d.words
	d.background.Go(func() {
		start := &textStart{most: most}
		err := takeout.Markdown(d.shown, d.host, id, words, start)
		if errors.Is(err, errEnough) {
			err = nil
		}
		reply(d, done)(start.text.String(), err)
	})
}

var errEnough = errors.New("no more is wanted")

// textStart takes text until it has more than most bytes.
type textStart struct {
	text strings.Builder
	most int
}

func (t *textStart) Write(data []byte) (int, error) {
	if t.text.Len() > t.most {
		return 0, errEnough
	}
	return t.text.Write(data)
}
