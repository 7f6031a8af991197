// Package orca holds what the programs say about themselves. It stands at the
// root because only there can FyneApp.toml and the icon be embedded.
package orca

import (
	_ "embed"

	"github.com/BurntSushi/toml"
)

//go:embed FyneApp.toml
var description string

//go:embed packaging/icon/orca.png
var icon string

// Icon returns Orca's icon as a square PNG.
func Icon() []byte { return []byte(icon) }

// Metadata is the content of FyneApp.toml.
type Metadata struct {
	Details struct {
		Name, ID, Version string
		Build             int
	}
	Migrations map[string]bool
}

// About returns this build's metadata.
func About() Metadata {
	var metadata Metadata
	if _, err := toml.Decode(description, &metadata); err != nil {
		panic(err) // the file is part of the program, and a test reads it
	}
	return metadata
}
