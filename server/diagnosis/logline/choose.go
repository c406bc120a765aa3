package logline

// A rank is what a line is. From echo on, a higher one tells more.
type rank int

const (
	filler    rank = iota // a stack frame, a line of help, a probe's request
	ordinary              // the program at work
	serving               // it says that it has started or recovered
	tidying               // it closes or stops something, as it may also do at work
	stopping              // it is shutting down
	signalled             // it was told to
	echo                  // something failed, with no word of why
	complaint             // a warning, or the words of a failure with no level
	failure               // an error
	exception
	fatal // a fatal record, a panic or an uncaught exception
)

// A clue is a line, as it would be shown.
type clue struct {
	rank  rank
	text  string
	index int
}

const (
	// A program has survived an error after which it logged this many ordinary lines.
	survivedError = 6
	survivedFatal = 30
	// sameFailure is how many ordinary lines may lie between two that tell of one failure.
	sameFailure = 2
	// tidyingPerOrdinary is how many lines about tidying up count as an ordinary one.
	tidyingPerOrdinary = 4
	// maxRead bounds the lines that are read closely.
	maxRead = 300
)

// choose reads back from the end, until the program was last at work.
func choose(lines []string, ending Ending) clue {
	var (
		best, last clue
		// worked counts the ordinary lines below the present one, and workedAtBest those below the best.
		worked, workedAtBest, tidied int
		// stoppedAboveBest says that the best was logged while shutting down.
		stoppedAboveBest bool
	)
	for i, read := len(lines)-1, 0; i >= 0 && read < maxRead && worked <= survivedFatal; i-- {
		c := classify(lines, i)
		if c.rank == filler {
			continue
		}
		if read++; last.text == "" && c.rank != stopping && c.rank != tidying {
			last = c
		}
		switch c.rank {
		case ordinary:
			worked++
		case serving:
			worked += survivedError + 1
		case tidying:
			if tidied++; tidied%tidyingPerOrdinary == 0 {
				worked++
			}
		case stopping: // nothing below it was work
			worked, workedAtBest, stoppedAboveBest = 0, 0, true
		case signalled:
			if ending != Exited || best.rank < failure { // what follows is only its answer to the signal
				best, ending = clue{}, max(ending, Unresponsive)
			}
		default:
			if explains(c.rank, worked, ending) && outranks(c.rank, best.rank, worked-workedAtBest, stoppedAboveBest) {
				best, workedAtBest, stoppedAboveBest = c, worked, false
			}
		}
	}
	switch {
	case best.text != "":
		return withPythonCause(lines, best)
	case ending != Exited || len(lines) == 0:
		return clue{}
	case last.text != "":
		return last
	}
	return clue{text: lines[len(lines)-1], index: len(lines) - 1}
}

// explains reports whether a line can explain an ending, though some ordinary lines came after it.
func explains(r rank, worked int, ending Ending) bool {
	switch {
	case ending == Killed:
		return r == fatal && worked <= sameFailure
	case ending == Unresponsive && r == echo:
		return false
	case ending == Exited && r == fatal:
		return true
	case r <= complaint:
		return worked <= sameFailure
	}
	return worked <= survivedError
}

// outranks reports whether an earlier line tells more than a later one. Of two alike, the later is
// nearer the root of a chain, and nearer the end.
func outranks(earlier, later rank, workedBetween int, stoppedBetween bool) bool {
	switch {
	case stoppedBetween && earlier >= failure && later < fatal:
		return workedBetween <= sameFailure
	case earlier == fatal && later < exception, later <= echo:
		return earlier > later
	}
	return earlier > later && workedBetween <= sameFailure && earlier != fatal
}
