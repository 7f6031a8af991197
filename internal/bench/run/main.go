// Command run prints the table of docs/performance.md. `make bench` runs it.
package main

import (
	"os"

	"orca/internal/bench"
	"orca/internal/bench/streamer"
)

func main() {
	streamer.TakeOver()
	os.Exit(bench.Main())
}
