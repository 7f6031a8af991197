package bench

import (
	"encoding/json"
	"os"
	"path/filepath"
)

func measureDisk(r *rig) {
	for _, p := range []plan{usual, tenfold} {
		dir := r.built(p)
		var m manifest
		must(json.Unmarshal(get(os.ReadFile(filepath.Join(dir, manifestName))), &m))
		var bytes int64
		for _, entry := range get(os.ReadDir(dir)) {
			bytes += get(entry.Info()).Size()
		}
		addRatio(r, "Disk, with the search index: the "+p.name+" profile", bytes, m.Content, 2, "the content", size)
	}
}
