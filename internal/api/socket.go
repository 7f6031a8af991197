package api

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"runtime"
	"strings"
)

const (
	socketName = "host.sock"
	// pointerName is the file that holds the path of a socket outside the profile.
	pointerName = "host.sock.path"
	// longestSocketPath is the limit of macOS, the strictest system.
	longestSocketPath = 103
)

// place finds the socket of the profile in a folder.
type place string

// placeOf resolves links, so that all names of one profile find one socket.
func placeOf(profile string) (place, error) {
	dir, err := filepath.EvalSymlinks(profile)
	if err == nil {
		dir, err = filepath.Abs(dir)
	}
	return place(dir), err
}

func (p place) inside() string  { return filepath.Join(string(p), socketName) }
func (p place) pointer() string { return filepath.Join(string(p), pointerName) }

// prefix ties a folder outside to this profile, and not to a copy of it.
func (p place) prefix() string {
	sum := sha256.Sum256([]byte(p))
	return fmt.Sprintf("orca-%x-", sum[:6])
}

// find returns where the last owner listened.
func (p place) find() (string, error) {
	if len(p.inside()) <= longestSocketPath {
		return p.inside(), nil
	}
	path, err := os.ReadFile(p.pointer())
	if err != nil {
		return "", err
	}
	// A folder in a shared place may have been cleared away, and its name taken by another user.
	folder := filepath.Dir(string(path))
	if info, err := os.Lstat(folder); err != nil || !ours(info) || !strings.HasPrefix(info.Name(), p.prefix()) {
		return "", os.ErrNotExist
	}
	return filepath.Join(folder, socketName), nil
}

// listen is for the holder of the profile's lock, to whom any socket is stale.
func (p place) listen() (net.Listener, error) {
	p.clear()
	path := p.inside()
	if len(path) > longestSocketPath {
		var err error
		if path, err = p.moveOutside(); err != nil {
			return nil, err
		}
	}
	listener, err := net.Listen("unix", path)
	if err != nil {
		return nil, err
	}
	if err := os.Chmod(path, 0o600); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

func (p place) moveOutside() (string, error) {
	const randomDigits = "4294967295"
	parent, err := filepath.Abs(os.TempDir())
	if err != nil {
		return "", err
	}
	if len(filepath.Join(parent, p.prefix()+randomDigits, socketName)) > longestSocketPath && runtime.GOOS != "windows" {
		parent = "/tmp"
	}
	folder, err := os.MkdirTemp(parent, p.prefix())
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, socketName)
	if err := os.WriteFile(p.pointer(), []byte(path), 0o600); err != nil {
		return "", errors.Join(err, os.Remove(folder))
	}
	return path, nil
}

// clear removes what it can. What stays in the way makes listen fail.
func (p place) clear() {
	if path, err := p.find(); err == nil {
		_ = os.Remove(path)
		if path != p.inside() {
			_ = os.Remove(filepath.Dir(path))
		}
	}
	_ = os.Remove(p.pointer())
}
