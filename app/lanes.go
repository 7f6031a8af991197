package app

import (
	"sync"

	"orca/chat"
)

// lane names a series of jobs that must keep their order: a chat's id, a machine's name, or one of these.
type lane = chat.ID

const (
	settingsLane lane = " settings"
	notifyLane   lane = " notify"
	windowLane   lane = " window"
	stopAllLane  lane = " stop all"
	journalLane  lane = " journal"
	creationLane lane = " creation"
	forkLane     lane = " fork"
	outboxLane   lane = " outbox"
)

// lanes runs jobs off the UI thread: those of one lane in order, and lanes
// side by side. An idle lane costs nothing. The zero value is ready.
type lanes struct {
	mu      sync.Mutex
	waiting map[lane][]func() // has a key for each lane that is running
	running sync.WaitGroup
}

func (l *lanes) run(name lane, job func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.waiting == nil {
		l.waiting = map[lane][]func(){}
	}
	jobs, running := l.waiting[name]
	l.waiting[name] = append(jobs, job)
	if running {
		return
	}
	l.running.Go(func() {
		for job := l.next(name); job != nil; job = l.next(name) {
			job()
		}
	})
}

func (l *lanes) next(name lane) func() {
	l.mu.Lock()
	defer l.mu.Unlock()
	jobs := l.waiting[name]
	if len(jobs) == 0 {
		delete(l.waiting, name)
		return nil
	}
	l.waiting[name] = jobs[1:]
	return jobs[0]
}

// wait returns when every job has run.
func (l *lanes) wait() { l.running.Wait() }
