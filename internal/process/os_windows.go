package process

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"syscall"
	"unsafe"

	"golang.org/x/sys/windows"
)

// askSignal does nothing here. A child is asked by closing its input.
const askSignal = syscall.SIGTERM

func runnable(command Command) (Command, error) { return withoutBatch(command) }

// group is a job object that kills all that is in it when it is closed, as it
// is when the child exits or Orca dies.
type group struct{ job windows.Handle }

func (g *group) start(cmd *exec.Cmd) (err error) {
	if g.job, err = windows.CreateJobObject(nil, nil); err != nil {
		return fmt.Errorf("create job: %w", err)
	}
	var limits windows.JOBOBJECT_EXTENDED_LIMIT_INFORMATION
	limits.BasicLimitInformation.LimitFlags = windows.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
	if _, err := windows.SetInformationJobObject(g.job, windows.JobObjectExtendedLimitInformation,
		uintptr(unsafe.Pointer(&limits)), uint32(unsafe.Sizeof(limits))); err != nil {
		return fmt.Errorf("limit job: %w", err)
	}
	// Suspended, so that it starts nothing before it is in the job.
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NO_WINDOW | windows.CREATE_SUSPENDED}
	if err := cmd.Start(); err != nil {
		return err
	}
	var joined error
	err = cmd.Process.WithHandle(func(process uintptr) {
		if joined = windows.AssignProcessToJobObject(g.job, windows.Handle(process)); joined == nil {
			joined = resume(process)
		}
	})
	return errors.Join(err, joined)
}

var ntResumeProcess = windows.NewLazySystemDLL("ntdll.dll").NewProc("NtResumeProcess")

func resume(process uintptr) error {
	if status, _, _ := ntResumeProcess.Call(process); status != 0 {
		return windows.NTStatus(status)
	}
	return nil
}

func (*group) ask(stdin *os.File) { stdin.Close() }

func (g *group) release() {
	_ = windows.CloseHandle(g.job) // fails only when there is no job
}

// output needs no waking: releasing the job ends all that hold the pipe.
type output struct{ file *os.File }

func newOutput(file *os.File) *output { return &output{file} }

func (*output) writerExited() {}

func (o *output) Read(p []byte) (int, error) {
	n, err := o.file.Read(p)
	if errors.Is(err, io.EOF) || errors.Is(err, os.ErrClosed) {
		o.file.Close()
		return n, io.EOF
	}
	return n, err
}

// bootID isn't needed: a start time is a date, fixed when the process starts.
func bootID() (string, error) { return "", nil }

func inspect(pid int) (entry, error) {
	process, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION|windows.SYNCHRONIZE, false, uint32(pid))
	if errors.Is(err, windows.ERROR_INVALID_PARAMETER) {
		return entry{}, errNoProcess
	} else if err != nil {
		return entry{}, err
	}
	defer windows.CloseHandle(process) //nolint:errcheck // nothing depends on it

	var created, unused windows.Filetime
	var basic windows.PROCESS_BASIC_INFORMATION
	event, err := windows.WaitForSingleObject(process, 0)
	err = errors.Join(err,
		windows.GetProcessTimes(process, &created, &unused, &unused, &unused),
		windows.NtQueryInformationProcess(process, windows.ProcessBasicInformation,
			unsafe.Pointer(&basic), uint32(unsafe.Sizeof(basic)), nil))
	return entry{
		pid:     pid,
		parent:  int(basic.InheritedFromUniqueProcessId),
		started: uint64(created.Nanoseconds()),
		exited:  event == windows.WAIT_OBJECT_0,
	}, err
}

// carries needn't look: the job holds the descendants that lost their parent.
func carries(int, string) bool { return false }
