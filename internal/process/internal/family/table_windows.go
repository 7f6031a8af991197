package family

import (
	"errors"
	"unsafe"

	gopsutil "github.com/shirou/gopsutil/v3/process"
	"golang.org/x/sys/windows"
)

// Boot is empty: a start time is a date, fixed when the process starts.
func Boot() (string, error) { return "", nil }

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
		Process: Process{PID: pid, Started: uint64(created.Nanoseconds())},
		parent:  int(basic.InheritedFromUniqueProcessId),
		exited:  event == windows.WAIT_OBJECT_0,
	}, err
}

func pids() ([]int32, error) { return gopsutil.Pids() }

// carries needn't look: the job holds the descendants that lost their parent.
func carries(int, string) bool { return false }
