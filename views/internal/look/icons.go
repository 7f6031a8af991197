package look

import "orca/views/internal/paint"

// IconSize is the side of an icon that stands beside text.
const IconSize = 16

const ring = `<circle cx="12" cy="12" r="9.5"/>`

// Icons for actions and things.
const (
	IconNewChat      paint.Icon = `<path d="M11 4.5H6.5Q3.5 4.5 3.5 7.5V17.5Q3.5 20.5 6.5 20.5H16.5Q19.5 20.5 19.5 17.5V13"/><path d="M9 15L9.8 11.2L18 3L21 6L12.8 14.2Z"/>`
	IconSearch       paint.Icon = `<circle cx="10.5" cy="10.5" r="7"/><path d="M15.8 15.8L20.5 20.5"/>`
	IconOverview     paint.Icon = `<path d="M2.5 12.5L5.6 5.7Q6.2 4.5 7.5 4.5H16.5Q17.8 4.5 18.4 5.7L21.5 12.5V17Q21.5 19.5 19 19.5H5Q2.5 19.5 2.5 17ZM2.5 12.5H8L9.8 15.3H14.2L16 12.5H21.5"/>`
	IconPlus         paint.Icon = `<path d="M12 5.5V18.5M5.5 12H18.5"/>`
	IconChevronDown  paint.Icon = `<path d="M6.5 9.5L12 15L17.5 9.5"/>`
	IconChevronRight paint.Icon = `<path d="M9.5 6.5L15 12L9.5 17.5"/>`
	IconHistory      paint.Icon = `<path d="M4.2 8.5C5.6 5.5 8.5 3.5 12 3.5C16.7 3.5 20.5 7.3 20.5 12C20.5 16.7 16.7 20.5 12 20.5C8 20.5 4.7 17.8 3.8 14.2"/><path d="M3.5 4V8.8H8.3M12 8V12.4L15 14.2"/>`
	IconSettings     paint.Icon = `<path d="M10.2 2.5H13.8L14.5 5.5L16.4 6.6L19.3 5.7L21.1 8.8L18.9 10.9V13.1L21.1 15.2L19.3 18.3L16.4 17.4L14.5 18.5L13.8 21.5H10.2L9.5 18.5L7.6 17.4L4.7 18.3L2.9 15.2L5.1 13.1V10.9L2.9 8.8L4.7 5.7L7.6 6.6L9.5 5.5Z"/><circle cx="12" cy="12" r="2.8"/>`
	IconFolder       paint.Icon = `<path d="M2.5 7Q2.5 4.5 5 4.5H9L11.5 7.5H19Q21.5 7.5 21.5 10V17Q21.5 19.5 19 19.5H5Q2.5 19.5 2.5 17Z"/>`
	IconBranch       paint.Icon = `<circle cx="6" cy="18.5" r="2.8"/><circle cx="18" cy="5.5" r="2.8"/><path d="M6 3V15.7M18 8.3C18 14.5 14.5 18.5 8.8 18.5"/>`
	IconMore         paint.Icon = `<circle cx="4.5" cy="12" r="0.9"/><circle cx="12" cy="12" r="0.9"/><circle cx="19.5" cy="12" r="0.9"/>`
	IconClose        paint.Icon = `<path d="M6.5 6.5L17.5 17.5M17.5 6.5L6.5 17.5"/>`
	IconCheck        paint.Icon = `<path d="M4.5 12.5L9.5 17.5L19.5 6.5"/>`
	IconCopy         paint.Icon = `<rect x="8.5" y="8.5" width="12" height="12" rx="2.5" ry="2.5"/><path d="M15 4.5Q14.3 3.5 13 3.5H6Q3.5 3.5 3.5 6V13Q3.5 14.3 4.5 15"/>`
	IconPencil       paint.Icon = `<path d="M3.5 20.5L4.7 15.3L16 4Q17.4 2.6 18.8 4L20 5.2Q21.4 6.6 20 8L8.7 19.3ZM14 6L18 10"/>`
	IconTerminal     paint.Icon = `<path d="M4 6L10.5 11.5L4 17M13 18.5H20.5"/>`
	IconFile         paint.Icon = `<path d="M13.5 2.5H7Q4.5 2.5 4.5 5V19Q4.5 21.5 7 21.5H17Q19.5 21.5 19.5 19V8.5ZM13.5 2.5V8.5H19.5"/>`
	IconGlobe        paint.Icon = ring + `<path d="M2.5 12H21.5M12 2.5C6.7 7.5 6.7 16.5 12 21.5C17.3 16.5 17.3 7.5 12 2.5"/>`
	IconTool         paint.Icon = `<path d="M12 2.5L20.5 7.2V16.8L12 21.5L3.5 16.8V7.2Z"/><circle cx="12" cy="12" r="3.2"/>`
	IconAgent        paint.Icon = `<rect x="3.5" y="7.5" width="17" height="13" rx="3.5" ry="3.5"/><path d="M12 7.5V3.5M9 13V15M15 13V15"/>`
	IconThought      paint.Icon = `<path d="M9 16.5C9 14 5.5 13 5.5 9C5.5 5.4 8.4 2.5 12 2.5C15.6 2.5 18.5 5.4 18.5 9C18.5 13 15 14 15 16.5ZM10 21H14"/>`
	IconList         paint.Icon = `<path d="M3 7L5 9L8.5 5M3 17L5 19L8.5 15M13 7H21M13 17H21"/>`
	IconInfo         paint.Icon = ring + `<path d="M12 11.5V16.5M12 7.6V7.8"/>`
	IconWarning      paint.Icon = `<path d="M10.4 4.3Q12 1.9 13.6 4.3L21.4 17.8Q22.7 20.5 19.8 20.5H4.2Q1.3 20.5 2.6 17.8ZM12 9V13M12 16.6V16.8"/>`
	IconArrowDown    paint.Icon = `<path d="M12 4.5V19.5M5.5 13L12 19.5L18.5 13"/>`
	IconArrowUp      paint.Icon = `<path d="M12 19.5V4.5M5.5 11L12 4.5L18.5 11"/>`
	IconStop         paint.Icon = `<rect x="4.3" y="4.3" width="15.4" height="15.4" rx="2" ry="2"/>`
	IconPin          paint.Icon = `<path d="M8 3H16M9.5 3V9.5L6 15H18L14.5 9.5V3M12 15V21.5"/>`
	IconClock        paint.Icon = ring + `<path d="M12 6.8V12.3L15.5 14.3"/>`
	IconSidebar      paint.Icon = `<rect x="2.5" y="4" width="19" height="16" rx="3" ry="3"/><path d="M9.5 4V20"/>`
	IconHost         paint.Icon = `<rect x="3" y="3.5" width="18" height="7" rx="2" ry="2"/><rect x="3" y="13.5" width="18" height="7" rx="2" ry="2"/><path d="M7 7H7.2M7 17H7.2"/>`
	IconChat         paint.Icon = `<path d="M6.5 4H17.5Q21 4 21 7.5V13.5Q21 17 17.5 17H11L6.5 21V17Q3 17 3 13.5V7.5Q3 4 6.5 4Z"/>`
)

// Status marks. Each has its own shape, so that none depends on its colour.
const (
	IconIdle    paint.Icon = ring
	IconWorking paint.Icon = `<path d="M12 2.5V6.5M12 17.5V21.5M2.5 12H6.5M17.5 12H21.5M5.3 5.3L8.1 8.1M15.9 15.9L18.7 18.7M5.3 18.7L8.1 15.9M15.9 8.1L18.7 5.3"/>`
	IconWaiting paint.Icon = ring + `<path d="M9.3 9.4C9.5 6.4 14.7 6.4 14.7 9.6C14.7 11.4 12 11.5 12 13.3M12 16.7V16.9"/>`
	IconDone    paint.Icon = ring + `<path d="M8 12.3L10.8 15L16 9.3"/>`
	IconFailed  paint.Icon = ring + `<path d="M8.7 15.3L15.3 8.7"/>`
	// IconUnreached is a cloud, struck through, and IconUnknown a ring with gaps.
	IconUnreached paint.Icon = `<path d="M3 3L21 21M17.5 18.5H7C1.2 18.5 0.8 10.6 6 9.7C6.2 8.9 6.5 8.2 6.9 7.6M10.5 5.2C14 4.4 17.3 6.6 17.9 10.2C22 10.6 23.2 14.6 21.2 17"/>`
	IconUnknown   paint.Icon = `<path d="M9.5 2.8Q12 2.2 14.5 2.8M18.7 5.3Q20.5 7.1 21.2 9.5M21.2 14.5Q20.5 16.9 18.7 18.7M14.5 21.2Q12 21.8 9.5 21.2M5.3 18.7Q3.5 16.9 2.8 14.5M2.8 9.5Q3.5 7.1 5.3 5.3"/>`
)
