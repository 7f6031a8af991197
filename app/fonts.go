package app

import (
	"os"
	"strings"
)

// fontCommands has the way to a CJK font on each family of Linux systems. Red
// Hat's own are like Fedora but for this package, whose name differs by release.
var fontCommands = map[string]string{
	"debian": "sudo apt install fonts-noto-cjk",
	"ubuntu": "sudo apt install fonts-noto-cjk",
	"fedora": "sudo dnf install google-noto-sans-cjk-fonts",
	"rhel":   "",
	"arch":   "sudo pacman -S noto-fonts-cjk",
}

func (d *desktop) findFontCommand(found func(command string)) {
	go func() {
		release, _ := os.ReadFile("/etc/os-release") // other systems get no command
		d.ui.post(func() { found(fontCommand(string(release))) })
	}()
}

// fontCommand goes by the system's own name in an os-release file, and then by those that it is like.
func fontCommand(release string) string {
	fields := map[string]string{}
	for line := range strings.Lines(release) {
		name, value, _ := strings.Cut(strings.TrimSpace(line), "=")
		fields[name] = strings.Trim(value, `"'`)
	}
	for system := range strings.FieldsSeq(fields["ID"] + " " + fields["ID_LIKE"]) {
		if command, known := fontCommands[system]; known {
			return command
		}
	}
	return ""
}
