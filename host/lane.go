package host

import "sync"

// lane runs jobs one at a time, in the order posted. It has a goroutine
// only while it has jobs. The zero lane is ready.
type lane struct {
	mu      sync.Mutex
	jobs    []func()
	running bool
}

// post never blocks.
func (l *lane) post(job func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.jobs = append(l.jobs, job)
	if !l.running {
		l.running = true
		go l.drain()
	}
}

func (l *lane) empty() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.jobs) == 0
}

func (l *lane) drain() {
	for job := l.take(); job != nil; job = l.take() {
		job()
	}
}

func (l *lane) take() (job func()) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.running = len(l.jobs) > 0; l.running {
		job, l.jobs[0], l.jobs = l.jobs[0], nil, l.jobs[1:]
	}
	return job
}
