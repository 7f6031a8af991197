package locate

import (
	"os"
	"slices"
	"strings"
	"sync"
)

// own holds what each variable given to SetOwn was before: its entry, or "".
var own = struct {
	sync.Mutex
	before map[string]string
}{before: map[string]string{}}

// SetOwn sets a variable for a library within this process. The programs that
// Orca starts get what Orca was started with.
func SetOwn(name, value string) {
	own.Lock()
	defer own.Unlock()
	if _, known := own.before[name]; !known {
		own.before[name] = ""
		if inherited, wasSet := os.LookupEnv(name); wasSet {
			own.before[name] = name + "=" + inherited
		}
	}
	_ = os.Setenv(name, value) // only a malformed name or a NUL fails
}

// RestoreOwn undoes SetOwn.
func RestoreOwn(name string) {
	own.Lock()
	defer own.Unlock()
	if entry, known := own.before[name]; entry != "" {
		_ = os.Setenv(name, entry[len(name)+1:]) // as in SetOwn
	} else if known {
		_ = os.Unsetenv(name)
	}
	delete(own.before, name)
}

// Inherited is os.Environ without the work of SetOwn.
func Inherited() []string {
	own.Lock()
	defer own.Unlock()
	entries := os.Environ()
	for name, entry := range own.before {
		entries = append(slices.DeleteFunc(entries, func(e string) bool { return strings.HasPrefix(e, name+"=") }), entry)
	}
	return entries
}
