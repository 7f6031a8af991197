//go:build !darwin

package document

// wheelGain makes a notch, which Fyne reports as 25 units, about three lines.
const wheelGain = 2.4
