package process

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
	"unsafe"

	"golang.org/x/sys/windows"

	"orca/internal/process/internal/family"
)

func runnable(command Command) (Command, error) { return withoutBatch(command) }

// group is a job object that kills all that is in it when it is closed, as it
// is when the child exits or Orca dies.
type group struct{ job windows.Handle }

func (g *group) start(cmd *exec.Cmd, mark string) (Identity, error) {
	p, err := startOwn(cmd, mark, func() error { return g.startInJob(cmd) })
	if err != nil {
		g.release()
	}
	return p, err
}

func (g *group) startInJob(cmd *exec.Cmd) (err error) {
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
	cmd.SysProcAttr.CreationFlags |= windows.CREATE_SUSPENDED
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

func (g *group) wait(cmd *exec.Cmd, _ Identity) exit {
	defer g.release()
	defer g.empty()
	return waitOwn(cmd)
}

// empty kills the descendants and waits for them, since until they are gone
// Windows lets nobody remove their folders and files.
func (g *group) empty() {
	const limit = 3 * time.Second
	_ = windows.TerminateJobObject(g.job, 1) // or else releasing it does
	for deadline := time.Now().Add(limit); g.size() > 0 && time.Now().Before(deadline); {
		time.Sleep(2 * time.Millisecond)
	}
}

func (g *group) size() uint32 {
	var accounting struct { // a JOBOBJECT_BASIC_ACCOUNTING_INFORMATION
		_               [4]int64
		_, _, active, _ uint32
	}
	_ = windows.QueryInformationJobObject(g.job, windows.JobObjectBasicAccountingInformation, // what can't be counted can't be awaited
		uintptr(unsafe.Pointer(&accounting)), uint32(unsafe.Sizeof(accounting)), nil)
	return accounting.active
}

// end asks by closing the child's input, since there is no signal for that.
func (*group) end(ctx context.Context, c *Child) {
	c.stdin.Close()
	c.identity.end(ctx, family.Process{}, c.hasExited)
}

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
