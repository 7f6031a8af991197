package match

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"pgregory.net/rapid"
)

// marked returns a text with its matches in brackets.
func marked(q Query, text string) string {
	for _, span := range slices.Backward(q.In(text)) {
		text = text[:span.From] + "‹" + text[span.From:span.To] + "›" + text[span.To:]
	}
	return text
}

var unmarked = strings.NewReplacer("‹", "", "›", "")

// indexed reports whether an index of a text would name it for a query.
func indexed(q Query, text string) bool {
	terms := slices.Collect(Terms(text))
	return !slices.ContainsFunc(q.Prefixes(), func(prefix string) bool {
		return !slices.ContainsFunc(terms, func(term string) bool { return strings.HasPrefix(term, prefix) })
	})
}

func TestWordsMatchWhereWordsStart(t *testing.T) {
	for _, test := range [][2]string{
		{"retrywithbackoff", "call ‹retryWithBackoff›(ctx)"}, {"backoff", "retryWith‹Backoff› feedbackoff"}, {"server", "HTTP‹Server›"},
		{"retr", "‹Retr›y, not poetry"}, {"max_attempts", "‹MAX_ATTEMPTS›=3, max attempts"}, {"attempts", "max_‹attempts›"},
		{"pkg.Func", "‹pkg.Func›() pkg Func"}, {"webhook/deliver.go", "/src/‹webhook/deliver.go›:12"}, {"go run", "‹run› ‹go› vet"},
		{"resume", "‹RÉSUMÉ› ‹re\u0301sume\u0301›"}, {"E\u0301te\u0301", "‹été› ‹ete›"}, {"οδος", "‹ΟΔΌΣ› ‹οδός›"}, {"ЕЛКА", "‹ёлка›"},
		{"strasse", "‹Straße›"}, {"stras", "‹Straß›e"}, {"maß", "‹MASS›"}, {"abc1", "‹ＡＢＣ１›"}, {"ガス", "‹ｶﾞｽ› ‹カ\u3099ス› カス"},
		{"lodz", "‹Łódź›"}, {"istanbul", "‹İstanbul›"}, {"don't", "‹don’t›"}, {"file", "‹ﬁle›"},
		{"数据", "连接‹数据›库，数，据"}, {"猫", "吾輩は‹猫›である"}, {"設定", "API‹設定›を開く"}, {"api", "この‹API›を"},
		{"검색", "전체‹검색›을"}, {"한", "대‹\u1112\u1161\u11ab›민국 하늘"}, {"하", "한국 ‹하›늘"}, {"ไทย", "ภาษา‹ไทย›ง่าย"},
		{"!=", "a‹!=›b = !c"}, {"--force", "push ‹--force› force"}, {"c++", "‹C++› c"}, {"🐋", "a‹🐋›b"}, {`"a" OR b*`, `‹"a"› a ‹or› b ‹b*›`},
		{"a\x00b", "‹a› ‹b›"}, {"ok", "\x1b[32m‹ok\x1b[0m›"}, {" ", "a b"}, {"\xff", "a‹\xfe›b"},
	} {
		q, text := Words(test[0]), unmarked.Replace(test[1])
		if got := marked(q, text); got != test[1] || !indexed(q, text) {
			t.Errorf("%q marks %q, want %q; indexed: %v", test[0], got, test[1], indexed(q, text))
		}
	}
}

func TestSubstringMatchesAnywhereInALine(t *testing.T) {
	for _, test := range [][2]string{{"ETR", "po‹etr›y r‹étr›o"}, {"a b", "‹a b› a\nb b a"}, {"aa", "‹aa›‹aa›a"}, {"s", "Ma‹ß›"}} {
		if got := marked(Substring(test[0]), unmarked.Replace(test[1])); got != test[1] {
			t.Errorf("%q marks %q, want %q", test[0], got, test[1])
		}
	}
}

func TestSnippetPrefersThePhraseAndNeedsEveryWord(t *testing.T) {
	long := "limit\n" + strings.Repeat("before ", 20) + "the \x1b[1mRate\x1b[0m limit\u202e\a\nis " + strings.Repeat("日本語", 40)
	snippet, _ := Words("rate limit").Snippet("title", long)
	if !strings.HasPrefix(snippet, "…before before") || !strings.Contains(snippet, " the Rate limit is 日本語") || !strings.HasSuffix(snippet, "…") {
		t.Errorf("the snippet is %q", snippet)
	}
	if _, found := Words("title rate").Snippet("title", long); !found {
		t.Error("words in two texts were not found")
	}
	if snippet, found := Words("rate zebra").Snippet(long); found {
		t.Errorf("found %q", snippet)
	}
}

func TestNoShortcutMissesAMatch(t *testing.T) {
	texts := rapid.Map(rapid.SliceOfN(rapid.SampledFrom([]string{
		"a", "B", "ab", "Long", "averyverylongword", "1", " ", "\n", "\t", ".", "_", `"`, `\`, "é", "\u0301", "ß", "Ａ", "日", "か", "\u3099",
		"한", "\u1161", "🐋", "\x1b[1m", "\x1b", "\x1b]", "s", "\x00", "\xff", "\u200d", "ﷺ",
	}), 1, 12), func(parts []string) string { return strings.Join(parts, "") })
	rapid.Check(t, func(t *rapid.T) {
		typed := texts.Draw(t, "typed")
		q, text := Words(typed), texts.Draw(t, "before")+typed+texts.Draw(t, "after")
		snippet, found := q.Snippet(text)
		if found && (!indexed(q, text) || len(q.Prefixes()) == 0) {
			t.Fatalf("indexed: %v; by %q", indexed(q, text), q.Prefixes())
		}
		if whole := Substring(typed); !whole.Empty() {
			counter, want := NewCounter(typed), len(whole.In(text))
			stored, _ := json.Marshal(text)
			if want > 0 && !counter.MayBeIn(stored) || counter.Count(text) != want {
				t.Fatalf("counted %d of %d; may be in its JSON: %v", counter.Count(text), want, counter.MayBeIn(stored))
			}
		}
		if !utf8.ValidString(snippet) || strings.ContainsFunc(snippet, unicode.IsControl) {
			t.Fatalf("the snippet is %q", snippet)
		}
		if got := unmarked.Replace(marked(q, text)); got != text {
			t.Fatalf("the matches leave %q", got)
		}
	})
}

func TestSyllablesThatSkipFoldingNeedNone(t *testing.T) {
	for r := rune(0x3000); r < 0xd800; r++ {
		if isSyllable(r) && fold(string(r)).text != string(r) { // at the end of a text it takes the long way
			t.Errorf("folding changes %c", r)
		}
	}
}

func TestCountingInASCIIAllocatesNothing(t *testing.T) {
	counter, text := NewCounter("an error"), strings.Repeat("An\tError, and noAn errors\n", 100)
	stored, _ := json.Marshal(text)
	allocations := testing.AllocsPerRun(3, func() {
		if count := counter.Count(text); count != 200 || !counter.MayBeIn(stored) || counter.MayBeIn([]byte(`"an end"`)) {
			t.Errorf("counted %d, or misjudged a JSON text", count)
		}
	})
	if allocations > 0 {
		t.Errorf("%v allocations", allocations)
	}
}
