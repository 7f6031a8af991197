package views

import (
	"orca/views/internal/look"
	"orca/views/internal/paint"
)

const (
	iconDelete  paint.Icon = `<path d="M3.5 6.5H20.5M9 6.5V3.5H15V6.5M5.5 6.5L6.5 20.5H17.5L18.5 6.5M10 11V16M14 11V16"/>`
	iconKeys    paint.Icon = `<rect x="2" y="5" width="20" height="14" rx="3" ry="3"/><path d="M7 10H7.2M12 10H12.2M17 10H17.2M8 15H16"/>`
	iconTheme              = look.IconIdle + `<path d="M12 2.5C17.2 2.5 21.5 6.8 21.5 12C21.5 17.2 17.2 21.5 12 21.5Z" fill="currentColor"/>`
	iconResume  paint.Icon = `<path d="M7 4.5L19 12L7 19.5Z"/>`
	iconZoomOut            = look.IconSearch + `<path d="M7.8 10.5H13.2"/>`
	iconZoomIn             = iconZoomOut + `<path d="M10.5 7.8V13.2"/>`
)
