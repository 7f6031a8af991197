// Orca is the command line: a headless host, and a client of whichever host
// owns the profile. docs/cli.md describes it.
package main

import (
	"os"

	"orca/internal/agent/demo"
	"orca/internal/cli"
	"orca/internal/commandname"
)

func main() {
	if len(os.Args) == 2 && os.Args[1] == demo.Argument {
		os.Exit(demo.Main())
	}
	commandname.Set(os.Args[0])
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}
