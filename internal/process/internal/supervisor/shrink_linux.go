package supervisor

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"

	"golang.org/x/sys/unix"
)

// shrink unmaps the code and constants that starting touched, most of which a
// supervisor never needs again. It frees nothing, since Orca shares those
// pages, but ps and the out-of-memory killer count them for each process.
func shrink() {
	smaps, err := os.Open("/proc/self/smaps")
	if err != nil {
		return
	}
	defer smaps.Close()
	for _, m := range rereadable(smaps) {
		// One touch can map megabytes of a file back in, but never past the end
		// of a mapping, and pieces with different advice are different mappings.
		for from := m.from; from < m.to; from += 2 * stripe {
			mapping{from, min(from+stripe, m.to)}.advise(unix.MADV_RANDOM)
		}
		m.advise(unix.MADV_DONTNEED)
	}
}

const stripe = 128 << 10

type mapping struct{ from, to uintptr }

func (m mapping) advise(advice uintptr) {
	_, _, _ = unix.Syscall(unix.SYS_MADVISE, m.from, m.to-m.from, advice) // it is only advice
}

// rereadable lists the read-only mappings that are the same as their files.
// One that the loader wrote to has anonymous pages, in memory or in swap.
func rereadable(smaps io.Reader) (all []mapping) {
	var m mapping
	var same bool
	for lines := bufio.NewScanner(smaps); lines.Scan(); {
		name, rest, _ := bytes.Cut(lines.Bytes(), []byte(" "))
		none := bytes.HasSuffix(rest, []byte(" 0 kB"))
		switch {
		case !bytes.HasSuffix(name, []byte(":")): // the heading of a mapping
			_, err := fmt.Sscanf(string(name), "%x-%x", &m.from, &m.to)
			same = err == nil && bytes.HasPrefix(rest, []byte("r-")) && bytes.Contains(rest, []byte(" /"))
		case string(name) == "Anonymous:":
			same = same && none
		case string(name) == "Swap:" && same && none:
			all = append(all, m)
		}
	}
	return all
}
