package realagent

import (
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"syscall"

	"golang.org/x/sys/unix"
)

const offlineVariable = "ORCA_TEST_OFFLINE"

// rerunOffline runs the test binary again in a new network namespace. It
// reports false in that second run, and where there can be none.
func rerunOffline() (code int, ran bool) {
	if os.Getenv(offlineVariable) != "" {
		return 0, false
	}
	runtime.LockOSThread() // the parent-death signal goes by this thread
	defer runtime.UnlockOSThread()

	// Some systems grant the namespace and then no right to use it.
	if err := offline("probe").Run(); err != nil {
		fmt.Fprintln(os.Stderr, "running with the machine's network, for want of a namespace:", err)
		return 0, false
	}
	tests := offline("tests")
	tests.Stdin, tests.Stdout, tests.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := tests.Run(); err != nil {
		return 1, true
	}
	return 0, true
}

func offline(purpose string) *exec.Cmd {
	cmd := exec.Command("/proc/self/exe")
	cmd.Args = os.Args
	cmd.Env = append(os.Environ(), offlineVariable+"="+purpose)
	cmd.SysProcAttr = &syscall.SysProcAttr{Cloneflags: unix.CLONE_NEWNET, Pdeathsig: unix.SIGKILL}
	if uid, gid := os.Geteuid(), os.Getegid(); uid != 0 {
		cmd.SysProcAttr.Cloneflags |= unix.CLONE_NEWUSER
		cmd.SysProcAttr.UidMappings = []syscall.SysProcIDMap{{ContainerID: uid, HostID: uid, Size: 1}}
		cmd.SysProcAttr.GidMappings = []syscall.SysProcIDMap{{ContainerID: gid, HostID: gid, Size: 1}}
		cmd.SysProcAttr.AmbientCaps = []uintptr{unix.CAP_NET_ADMIN}
	}
	return cmd
}

// init readies a new namespace before any of the test binary's own code runs.
func init() {
	purpose := os.Getenv(offlineVariable)
	if purpose != "probe" && purpose != "tests" {
		return
	}
	err := raiseLoopback()
	if err == nil {
		err = os.Setenv(offlineVariable, "ready")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "raise loopback:", err)
		os.Exit(1)
	}
	if purpose == "probe" {
		os.Exit(0)
	}
}

func raiseLoopback() error {
	socket, err := unix.Socket(unix.AF_INET, unix.SOCK_DGRAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(socket)
	request, err := unix.NewIfreq("lo")
	if err != nil {
		return err
	}
	request.SetUint16(unix.IFF_UP | unix.IFF_LOOPBACK | unix.IFF_RUNNING)
	return unix.IoctlIfreq(socket, unix.SIOCSIFFLAGS, request)
}
