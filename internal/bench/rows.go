package bench

// rows are in the order of the table.
var rows = []row{
	{"launch", measureLaunch},
	{"soak", measureSoak},
	{"idle", measureIdle},
	{"open", measureOpen},
	{"scroll", measureScroll},
	{"frames", measureFrames},
	{"typing", measureTyping},
	{"statuses", measureStatuses},
	{"disk", measureDisk},
}
