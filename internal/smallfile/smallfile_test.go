package smallfile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

func TestOnlyARegularFileWithinTheLimitIsRead(t *testing.T) {
	dir := t.TempDir()
	file := filepath.Join(dir, "file")
	if err := os.WriteFile(file, []byte("four"), 0o600); err != nil {
		t.Fatal(err)
	}
	type test struct {
		path  string
		limit int64
		want  string
		err   error
	}
	tests := []test{
		{file, 4, "four", nil},
		{file, 3, "", ErrUnfit},
		{dir, 1 << 20, "", ErrUnfit},
		{filepath.Join(dir, "absent"), 4, "", fs.ErrNotExist},
	}
	if runtime.GOOS == "linux" {
		tests = append(tests, test{os.DevNull, 4, "", ErrUnfit}, test{"/proc/self/stat", 4, "", ErrUnfit})
	}
	for _, test := range tests {
		if got, err := Read(test.path, test.limit); string(got) != test.want || !errors.Is(err, test.err) {
			t.Errorf("%+v gave %q and %v", test, got, err)
		}
	}
}
