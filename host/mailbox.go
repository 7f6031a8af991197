package host

import "sync"

// mailbox runs jobs one at a time, in the order posted. It has a goroutine
// only while it has jobs. The zero mailbox is ready.
type mailbox struct {
	mu      sync.Mutex
	jobs    []func()
	running bool
}

// post never blocks.
func (m *mailbox) post(job func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.jobs = append(m.jobs, job)
	if !m.running {
		m.running = true
		go m.drain()
	}
}

func (m *mailbox) empty() bool {
	m.mu.Lock()
	defer m.mu.Unlock()
	return len(m.jobs) == 0
}

func (m *mailbox) drain() {
	for job := m.take(); job != nil; job = m.take() {
		job()
	}
}

func (m *mailbox) take() (job func()) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.running = len(m.jobs) > 0; m.running {
		job, m.jobs[0], m.jobs = m.jobs[0], nil, m.jobs[1:]
	}
	return job
}
