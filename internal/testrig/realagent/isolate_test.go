package realagent

import (
	"net"
	"os"
	"testing"
)

func TestMain(m *testing.M) {
	if os.Setenv(KeyVariable, "stands for the user's key") != nil {
		os.Exit(1)
	}
	os.Exit(Isolate(m.Run))
}

func TestNoKeyOrHomeIsInherited(t *testing.T) {
	if _, set := os.LookupEnv(KeyVariable); set {
		t.Error("the key is still set")
	}
	home, _ := os.UserHomeDir()
	if files, err := os.ReadDir(home); len(files) > 0 || err != nil {
		t.Errorf("home holds %d files, %v", len(files), err)
	}
}

func TestOnlyLoopbackIsUp(t *testing.T) {
	if os.Getenv("ORCA_TEST_OFFLINE") == "" {
		t.Skip("this system gives no network namespace")
	}
	interfaces, err := net.Interfaces()
	if err != nil {
		t.Fatal(err)
	}
	for _, i := range interfaces {
		if up, loopback := i.Flags&net.FlagUp != 0, i.Flags&net.FlagLoopback != 0; up != loopback {
			t.Errorf("%s is %s", i.Name, i.Flags)
		}
	}
}
