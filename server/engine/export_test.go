package engine

// Held counts the nodes that the engine keeps hold of between assessments.
func (e *Engine) Held() (heavy, timers int) {
	e.mu.Lock()
	defer e.mu.Unlock()
	return len(e.heavy), len(e.timers)
}
