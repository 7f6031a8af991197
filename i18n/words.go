// Package i18n holds everything that Orca says, in six languages.
//
// A language's catalog is the files catalogs/<language>/<area>.toml. A key is
// <area>.<name>, and placeholders are {{.Name}}. Any message may use
// {{.Orca}}, the name of Orca's command as it is installed.
package i18n

import (
	"embed"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/jeandeaual/go-locale"
	goi18n "github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"

	"orca/internal/commandname"
)

//go:embed catalogs
var catalogs embed.FS

// Language is one language that Orca speaks.
type Language struct {
	Code string
	Name string // in that language
}

// Languages lists Orca's languages, English first.
func Languages() []Language {
	return []Language{
		{"en", "English"}, {"es", "Español"}, {"fr", "Français"},
		{"ja", "日本語"}, {"ko", "한국어"}, {"zh", "简体中文"},
	}
}

// Words is one language's catalog. It is safe for concurrent use.
type Words struct {
	code      string
	localizer *goi18n.Localizer
	machine   string // that refusals are about, unless it is this one
}

// Args fills a message's placeholders.
type Args map[string]string

// New returns the words of the language nearest to tag, such as "ja" or
// "fr-CA". An empty tag means the system's language.
func New(tag string) *Words {
	wanted := []string{tag}
	if tag == "" {
		wanted, _ = locale.GetLocales() // a system that won't say gets English
	}
	code := nearest(wanted)
	bundle := goi18n.NewBundle(language.Make(code))
	messages, err := readCatalog(code)
	if err == nil {
		err = bundle.AddMessages(language.Make(code), messages...)
	}
	if err != nil {
		panic(err) // the catalogs are part of the program, and tests read them all
	}
	return &Words{code: code, localizer: goi18n.NewLocalizer(bundle, code)}
}

// About returns the same words for the refusals of a host on another machine:
// a command that helps is to be run there.
func (w *Words) About(machine string) *Words {
	about := *w
	about.machine = machine
	return &about
}

// Language returns the code of the language in use.
func (w *Words) Language() string { return w.code }

// Text returns the message with that key, or the key if there is none.
func (w *Words) Text(key string) string { return w.Fill(key, nil) }

// Fill is Text for a message with placeholders.
func (w *Words) Fill(key string, args Args) string {
	all := Args{"Orca": commandname.Get()}
	maps.Copy(all, args)
	return w.localize(&goi18n.LocalizeConfig{MessageID: key, TemplateData: all})
}

// Count is Text for a message with plural forms. The number is {{.Count}}.
func (w *Words) Count(key string, n int) string {
	args := Args{"Count": w.Number(n), "Orca": commandname.Get()}
	return w.localize(&goi18n.LocalizeConfig{MessageID: key, TemplateData: args, PluralCount: n})
}

func (w *Words) localize(config *goi18n.LocalizeConfig) string {
	// A missing plural form is an error that still gives the "other" form.
	if text, _ := w.localizer.Localize(config); text != "" {
		return text
	}
	return config.MessageID
}

func nearest(wanted []string) string {
	for _, tag := range wanted {
		base, _ := language.Make(tag).Base()
		for _, known := range Languages() {
			if known.Code == base.String() {
				return known.Code
			}
		}
	}
	return "en"
}

func readCatalog(code string) ([]*goi18n.Message, error) {
	files, err := fs.Glob(catalogs, "catalogs/"+code+"/*.toml")
	if err != nil {
		return nil, err
	}
	formats := map[string]goi18n.UnmarshalFunc{"toml": toml.Unmarshal}
	var messages []*goi18n.Message
	for _, name := range files {
		data, err := catalogs.ReadFile(name)
		if err != nil {
			return nil, err
		}
		file, err := goi18n.ParseMessageFileBytes(data, code+".toml", formats)
		if err != nil {
			return nil, fmt.Errorf("read %s: %w", name, err)
		}
		area := strings.TrimSuffix(path.Base(name), ".toml")
		for _, message := range file.Messages {
			message.ID = area + "." + message.ID
			messages = append(messages, message)
		}
	}
	return messages, nil
}

// ForkName is what a fork is called until it has a name of its own. A chat with no name lends none.
func (w *Words) ForkName(parent string) string {
	if parent == "" {
		return ""
	}
	return w.Fill("chatpane.forkName", Args{"Name": parent})
}

// Paragraph joins sentences into one line. A full-width stop brings its own space.
func Paragraph(sentences []string) string {
	var line strings.Builder
	for i, sentence := range sentences {
		if i > 0 && !strings.HasSuffix(sentences[i-1], "。") {
			line.WriteByte(' ')
		}
		line.WriteString(sentence)
	}
	return line.String()
}
