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

func (m *mailbox) drain() {
	for jobs := m.take(); len(jobs) > 0; jobs = m.take() {
		for _, job := range jobs {
			job()
		}
	}
}

func (m *mailbox) take() []func() {
	m.mu.Lock()
	defer m.mu.Unlock()
	jobs := m.jobs
	m.jobs, m.running = nil, len(jobs) > 0
	return jobs
}
