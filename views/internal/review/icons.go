package review

import "orca/views/internal/paint"

const (
	square paint.Icon = `<rect x="3" y="3" width="18" height="18" rx="4" ry="4"/>`
	window paint.Icon = `<rect x="2.5" y="4" width="19" height="16" rx="3" ry="3"/>`

	iconAdded    paint.Icon = `<path d="M12 5V19M5 12H19"/>`
	iconDeleted  paint.Icon = `<path d="M5 12H19"/>`
	iconModified paint.Icon = `<circle cx="12" cy="12" r="4" fill="currentColor"/>`
	iconRenamed  paint.Icon = `<path d="M4.5 12H19.5M13 5.5L19.5 12L13 18.5"/>`

	iconUnticked            = square
	iconTicked              = square + `<path d="M7.5 12.3L10.6 15.4L16.5 9"/>`
	iconSplit               = window + `<path d="M12 4V20"/>`
	iconUnified             = window + `<path d="M2.5 12H21.5"/>`
	iconFiles    paint.Icon = `<path d="M8.5 6H21M8.5 12H21M8.5 18H21M3.4 6H3.6M3.4 12H3.6M3.4 18H3.6"/>`
	iconEnlarge  paint.Icon = `<path d="M14.5 3.5H20.5V9.5M20.5 3.5L14 10M9.5 20.5H3.5V14.5M3.5 20.5L10 14"/>`
	iconShrink   paint.Icon = `<path d="M20 10H14V4M14 10L20.5 3.5M4 14H10V20M10 14L3.5 20.5"/>`
	iconBack     paint.Icon = `<path d="M19.5 12H4.5M11 5.5L4.5 12L11 18.5"/>`
	iconOpen     paint.Icon = `<path d="M14 3.5H20.5V10M20.5 3.5L11 13M18 14V18Q18 20.5 15.5 20.5H6Q3.5 20.5 3.5 18V8.5Q3.5 6 6 6H10"/>`
)

// The icons of the pane's commands.
const (
	IconRevert paint.Icon = `<path d="M8.5 4L3.5 9L8.5 14M3.5 9H14.5C22.5 9 22.5 20 14.5 20H10"/>`
	IconCommit paint.Icon = `<circle cx="12" cy="12" r="4"/><path d="M2.5 12H8M16 12H21.5"/>`
)
