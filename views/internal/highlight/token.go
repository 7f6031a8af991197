package highlight

import (
	"time"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// Class is what a token is, as far as its colour goes.
type Class uint8

// The classes. No token is Plain.
const (
	Plain Class = iota
	Keyword
	String
	Number
	Comment
	Function
	Type
	Inserted
	Deleted
)

// Token gives a class to the bytes From <= i < To. Tokens come in order.
type Token struct {
	From, To int
	Class    Class
}

// patience is how long one request may take. The rest of its code stays plain.
const patience = 2 * time.Second

func tokenize(code, language string) (tokens []Token) {
	// A lexer reports a fault in its own rules by panicking.
	defer func() { _ = recover() }()
	lexer := lexers.Get(language)
	if lexer == nil {
		return nil
	}
	next, err := lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, code+"\n")
	if err != nil {
		return nil
	}
	// Lexers count in characters, and turn each invalid byte into a longer one.
	var starts []int
	for i := range code {
		starts = append(starts, i)
	}
	starts = append(starts, len(code))
	deadline, at := time.Now().Add(patience), 0
	for token := next(); token != chroma.EOF && time.Now().Before(deadline); token = next() {
		from := starts[at]
		at = min(at+len([]rune(token.Value)), len(starts)-1)
		if class := classOf(token.Type); class != Plain && from < starts[at] {
			tokens = append(tokens, Token{from, starts[at], class})
		}
	}
	return tokens
}

func classOf(kind chroma.TokenType) Class {
	switch {
	case kind == chroma.KeywordType, kind == chroma.NameClass, kind == chroma.NameBuiltin, kind == chroma.NameAttribute:
		return Type
	case kind.InCategory(chroma.Keyword), kind == chroma.OperatorWord, kind.InSubCategory(chroma.CommentPreproc):
		return Keyword
	case kind.InSubCategory(chroma.LiteralString):
		return String
	case kind.InSubCategory(chroma.LiteralNumber), kind == chroma.NameConstant:
		return Number
	case kind.InCategory(chroma.Comment), kind == chroma.GenericSubheading:
		return Comment
	case kind == chroma.NameFunction, kind == chroma.NameDecorator, kind == chroma.NameTag, kind == chroma.GenericHeading:
		return Function
	case kind == chroma.GenericInserted:
		return Inserted
	case kind == chroma.GenericDeleted:
		return Deleted
	default:
		return Plain
	}
}
