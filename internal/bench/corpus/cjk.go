package corpus

import (
	"math"
	"math/rand/v2"
	"strings"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/simplifiedchinese"
)

const inChinese, inJapanese, inKorean = 0, 1, 2

// cjkWords makes up 20,000 words a language, from the characters that its
// national standard counts as common. They mean nothing, and are spread as words are.
func cjkWords() (words [3][]string) {
	random := rand.New(rand.NewPCG(1, 1))
	characters := [3][]rune{
		rowsOf(simplifiedchinese.GBK, 0xb0, 0xd6), rowsOf(japanese.EUCJP, 0xb0, 0xce), rowsOf(korean.EUCKR, 0xb0, 0xc8),
	}
	endings := [3][]string{
		{"", "", "", "", "的", "了", "在", "是"},
		{"の", "を", "に", "は", "が", "と", "して", "します", "された", "から", "ファイル", "テスト", "エラー"},
		{" ", "을 ", "를 ", "이 ", "는 ", "에서 ", "의 ", "합니다 "},
	}
	for language, common := range characters {
		random.Shuffle(len(common), func(i, j int) { common[i], common[j] = common[j], common[i] })
		for range 20_000 {
			var word strings.Builder
			for range 1 + (1+random.IntN(4))/2 {
				word.WriteRune(zipf(random, common))
			}
			words[language] = append(words[language], word.String()+pick(random, endings[language]))
		}
	}
	return words
}

// rowsOf returns the characters in some rows of a two-byte character set.
func rowsOf(set encoding.Encoding, first, last byte) []rune {
	var codes []byte
	for row := first; row <= last; row++ {
		for cell := byte(0xa1); cell < 0xff; cell++ {
			codes = append(codes, row, cell)
		}
	}
	text, _ := set.NewDecoder().Bytes(codes) // these rows are full
	return []rune(string(text))
}

// zipf picks the nth with a chance of about 1/(n+3).
func zipf[T any](random *rand.Rand, from []T) T {
	const offset = 3.0
	return from[min(int(offset*math.Pow(float64(len(from))/offset+1, random.Float64())-offset), len(from)-1)]
}

func pick[T any](random *rand.Rand, from []T) T { return from[random.IntN(len(from))] }
