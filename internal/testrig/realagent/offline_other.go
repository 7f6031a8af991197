//go:build !linux

package realagent

func rerunOffline() (code int, ran bool) { return 0, false }
