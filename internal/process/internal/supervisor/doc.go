// Package supervisor runs a program under a process that ends it, with its
// descendants, when Orca dies. That process is Orca's own binary started
// again. It is the program's parent, has a session of its own, and learns of
// Orca's death from the end of a pipe. Windows has job objects instead.
//
// A binary that links this package becomes a supervisor in the package's
// initialiser, before those of Fyne and of the lexers cost time and
// memory. Go initialises the first package by import path whose imports are
// ready, and those all wait for path/filepath or regexp, which sort after this
// one. So nothing here may import either, even through os/exec.
package supervisor
