package text

import "testing"

func TestAWideCharacterFillsTwoColumnsOfCode(t *testing.T) {
	e, code := NewEngine("en"), Style{Size: 13, Mono: true}
	if wide, narrow := e.Width("│日한，✅│", code), e.Width("│12345678│", code); !near(wide, narrow) {
		t.Errorf("the rows are %v and %v wide", wide, narrow)
	}
}
