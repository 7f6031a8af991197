package reveal

import "runtime"

// desktop is one system's commands. Its general opener is never given a file,
// because it runs scripts, launchers and executables.
type desktop struct {
	link, folder []string
	editors      [][]string // best first
}

func thisDesktop() desktop {
	editors := [][]string{{"code"}, {"zed"}, {"subl"}}
	switch runtime.GOOS {
	case "darwin":
		// Without -R, a folder that is an application would be launched.
		return desktop{link: []string{"open"}, folder: []string{"open", "-R"}, editors: append(editors, []string{"open", "-t"})}
	case "windows":
		return desktop{
			link:    []string{"rundll32", "url.dll,FileProtocolHandler"},
			folder:  []string{"explorer", "/select,"},
			editors: append(editors, []string{"notepad"}),
		}
	default:
		for _, name := range []string{"codium", "gnome-text-editor", "gedit", "kate", "kwrite", "xed", "pluma", "mousepad", "featherpad", "gvim"} {
			editors = append(editors, []string{name})
		}
		return desktop{link: []string{"xdg-open"}, folder: []string{"xdg-open"}, editors: editors}
	}
}
