package bench

// rows are in the order of the table.
var rows = []row{
	{"launch", measureLaunch},
	{"host", measureHostStart},
	{"soak", measureSoak},
	{"idle", measureIdle},
	{"open", measureOpen},
	{"scroll", measureScroll},
	{"frames", measureFrames},
	{"deltas", measureDeltas},
	{"typing", measureTyping},
	{"send", measureSend},
	{"statuses", measureStatuses},
	{"change", measureStatusChange},
	{"search", measureSearch},
	{"rewind", measureRewindAndDelete},
	{"disk", measureDisk},
}
