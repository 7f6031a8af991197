package review

import (
	"path"
	"slices"
	"strings"

	"orca/chat"
	"orca/views/internal/document"
	"orca/views/internal/hostpath"
	"orca/views/internal/look"
	"orca/views/internal/text"
)

// file is a changed file with its patch read. It never changes.
type file struct {
	chat.ChangedFile
	patch      *document.Patch
	conflicted bool
}

// listing is one reading of a chat's changes. It never changes.
type listing struct {
	chat.Changes
	files          []*file
	index          map[string]int // by path, and by the path that a renamed file had
	added, removed int
}

// readListing may run on any goroutine. It keeps the patches of an earlier listing that are still true.
func readListing(changes chat.Changes, earlier *listing) *listing {
	l := &listing{Changes: changes, index: make(map[string]int, len(changes.Files))}
	conflicted := map[string]bool{}
	for _, path := range changes.Conflicts {
		conflicted[path] = true
	}
	for i, changed := range changes.Files {
		f := &file{ChangedFile: changed, conflicted: conflicted[changed.Path]}
		if same := earlier.file(changed.Path); same != nil && same.ChangedFile == changed && same.conflicted == f.conflicted {
			f = same
		} else {
			f.patch = document.ReadPatch(changed.Patch, changed.Path)
		}
		l.files, l.index[f.Path] = append(l.files, f), i
		if _, taken := l.index[f.From]; f.From != "" && !taken {
			l.index[f.From] = i
		}
		l.added, l.removed = l.added+f.Added, l.removed+f.Removed
	}
	l.Files = nil // or the text of each kept patch would be held twice
	return l
}

func (l *listing) file(path string) *file {
	if i, listed := l.index[path]; listed {
		return l.files[i]
	}
	return nil
}

// blocked reports whether git would refuse a commit.
func (l *listing) blocked() bool { return l.Unfinished != "" || len(l.Conflicts) > 0 }

// named returns the file at a path of the listing, or at an absolute one,
// which may lead to the working tree through a link.
func (l *listing) named(name string) *file {
	if relative, inside := hostpath.Within(l.Root, hostpath.Resolve(l.Root, name)); inside {
		return l.file(hostpath.Slashed(l.Root, relative))
	}
	for name = hostpath.Slashed(l.Root, name); name != ""; _, name, _ = strings.Cut(name, "/") {
		if f := l.file(name); f != nil {
			return f
		}
	}
	return nil
}

// remark returns the key of the words that stand in for a diff, or "" if there is one.
func (f *file) remark() string {
	switch {
	case f.Binary:
		return "review.binary"
	case f.TooLarge:
		return "review.tooLarge"
	case len(f.patch.Lines) > 0:
		return ""
	case f.How == chat.FileRenamed:
		return "review.onlyRenamed"
	case f.How == chat.FileModified:
		return "review.onlyMode"
	default:
		return "review.emptyFile"
	}
}

// line names a file: its kind, as a mark with a shape of its own, then its name, its folder and its counts.
func (f *file) line(kit *look.Kit, height float32) document.Line {
	name := text.Style{Size: look.SidebarSize, Color: kit.Colors.Text}
	line := document.Line{Icon: iconModified, IconColor: kit.Colors.Attention, Height: height}
	switch f.How {
	case chat.FileAdded:
		line.Icon, line.IconColor = iconAdded, kit.Colors.Done
	case chat.FileDeleted:
		line.Icon, line.IconColor, name.Strike = iconDeleted, kit.Colors.Failed, true
	case chat.FileRenamed:
		line.Icon, line.IconColor = iconRenamed, kit.Colors.Accent
	}
	dir, base := path.Split(f.Path)
	line.Words = []text.Span{{Text: Shown(base), Style: name}, {Text: "  " + Shown(strings.TrimSuffix(dir, "/")), Style: kit.Small()}}
	if f.Added+f.Removed > 0 {
		line.Trailing = document.Tally(kit, f.Added, f.Removed)
	}
	if f.conflicted {
		line.Icon, line.IconColor = look.IconWarning, kit.Colors.Failed
		mark := text.Span{Text: "  " + kit.Words.Text("review.conflicted"), Style: text.Style{Size: look.SmallSize, Color: kit.Colors.Failed}}
		line.Words = slices.Insert(line.Words, 1, mark)
	}
	return line
}

// Shown returns a file's name with nothing in it unseen.
func Shown(name string) string { return breaks.Replace(document.Revealed(name)) }

var breaks = strings.NewReplacer("\n", "‹U+000A›", "\t", "‹U+0009›")
