package locate

import (
	"slices"
	"testing"
)

func TestWithOverridesACopy(t *testing.T) {
	for windows, want := range map[bool][]string{false: {"A=x=y", "PATH=new", "Path=old"}, true: {"A=x=y", "PATH=new"}} {
		base := Environment{windows: windows}.overlaid([]string{"Path=old", "A=1", "junk"})
		if got := base.With(map[string]string{"PATH": "new", "A": "x=y"}).Vars(); !slices.Equal(got, want) {
			t.Errorf("got %v, want %v", got, want)
		}
		if got := base.Vars(); !slices.Equal(got, []string{"A=1", "Path=old"}) {
			t.Errorf("the original became %v", got)
		}
	}
}

func TestEmptyEnvironmentIsNotMistakenForTheInheritedOne(t *testing.T) {
	if (Environment{}).Vars() == nil {
		t.Error("Vars is nil")
	}
}
