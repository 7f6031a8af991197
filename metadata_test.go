package orca

import (
	"regexp"
	"testing"
)

func TestBuildHasAVersionAndDeclaresItsThreading(t *testing.T) {
	about := About()
	if !regexp.MustCompile(`^\d+\.\d+\.\d+$`).MatchString(about.Details.Version) {
		t.Errorf("version = %q, want three numbers", about.Details.Version)
	}
	if !about.Migrations["fyneDo"] {
		t.Error("without the fyneDo migration every refresh reads a stack trace")
	}
}
