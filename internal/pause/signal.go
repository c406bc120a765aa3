package pause

// A Signal wakes the one goroutine that receives from it, once for any number of raises.
type Signal chan struct{}

// NewSignal gives one that is not raised.
func NewSignal() Signal { return make(Signal, 1) }

// Raise never blocks.
func (s Signal) Raise() {
	select {
	case s <- struct{}{}:
	default:
	}
}
