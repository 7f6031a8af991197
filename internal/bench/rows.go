package bench

// rows are in the order of the table.
var rows = []row{
	{"disk", measureDisk},
}
