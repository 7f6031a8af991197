// Package torture holds the tests that kill real hosts, fill their disks and
// damage their files. docs/files/durability.md says what they check.
package torture
