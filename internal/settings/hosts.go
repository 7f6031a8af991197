package settings

// Host says how to reach the host on another machine.
type Host struct {
	// Command runs on this machine, and ends in that one's dial-stdio. It is nil for ssh.
	Command []string
}

func hostsOf(entries node) map[string]Host {
	hosts := map[string]Host{}
	for name, entry := range entries.members() {
		var host Host
		for key, value := range entry.members() {
			if key == "command" {
				host.Command = value.command()
			}
		}
		hosts[name] = host
	}
	return hosts
}
