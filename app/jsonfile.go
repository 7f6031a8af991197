package app

import (
	"bytes"
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"time"

	"github.com/natefinch/atomic"
)

// readJSON leaves the value as it is if there is no file.
func readJSON(path string, value any) error {
	data, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	return json.Unmarshal(data, value)
}

// writeJSON replaces a file whole or not at all.
func writeJSON(path string, value any) error {
	data, err := json.MarshalIndent(value, "", "  ")
	if err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}

// setAside keeps a file that can't be read from being replaced.
func setAside(path string) error { return os.Rename(path, path+time.Now().Format(".20060102-150405")) }
