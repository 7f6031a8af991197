// Package smallfile reads a file whose path came from an agent or a repository, and so may be anything.
package smallfile

import (
	"errors"
	"io"
	"os"
)

// ErrUnfit is the error for a folder, a pipe, a device, and a file over the limit.
var ErrUnfit = errors.New("not a small regular file")

// Read returns all of a regular file of up to limit bytes, or nothing. It never
// opens a pipe or a device, which might not answer.
func Read(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() || info.Size() > limit {
		return nil, ErrUnfit
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, limit+1))
	switch {
	case err != nil:
		return nil, err
	case int64(len(data)) > limit: // it has grown, or like those in /proc it claims no size
		return nil, ErrUnfit
	}
	return data, nil
}
