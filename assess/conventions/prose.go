package conventions

import (
	"strings"

	"github.com/vitals/vitals/internal/text"
)

// isErrorText recognises an error, as programs word one.
func isErrorText(prose string) bool {
	prose = strings.ToLower(prose[:min(len(prose), maxText)])
	if text.ContainsAny(prose, "failed: 0", "errors: 0") {
		return false
	}
	for _, start := range []string{"error", "failed", "unable", "cannot", "could not", "invalid"} {
		if strings.HasPrefix(prose, start) {
			return true
		}
	}
	return text.ContainsAny(prose, "failed to ", "failed: ", "error: ", "timed out waiting", "deadline exceeded", "is forbidden: ", "is invalid: ",
		"connection refused", "no such host", "i/o timeout", "permission denied", "x509: ")
}

// isWaitText recognises a wait, a write conflict or a write that has yet to show, which many controllers return as an error in order
// to be called again. It is false if the text also tells of a fault, or that the wait was given up.
func isWaitText(prose string) bool {
	const longest = 2048 // The cause comes last in a chain of errors.
	prose = strings.ToLower(prose[max(len(prose)-longest, 0):])
	return text.ContainsAny(prose, "waiting for", "waiting on", "waiting until", "awaiting", "not ready", "not yet", "not available yet",
		"still in progress", "still being", "object has been modified", "cluster mutated") &&
		!text.ContainsAny(prose, "timed out", "timeout", "exceeded", "exhausted", "giving up", "gave up", "stalled", "invalid", "forbidden",
			"denied", "unauthorized", "refused", "backoff", "back-off", "crash")
}

// isAdviceText recognises a remark on something that still works.
func isAdviceText(prose string) bool {
	return strings.Contains(prose, "deprecated") || split(prose).startsWith("warning", "deprecated", "deprecation")
}

// textMeaning reads prose, in which no word is evidence of health.
func textMeaning(prose string) meaning {
	if isErrorText(prose) {
		return failure
	}
	w := split(prose)
	switch m := w.meaning(); {
	case w.startsWith("waiting") && !w.awaitsApproval():
		return inProgress
	case m >= disabled:
		return m
	case vocabulary[w.at(0)] == inProgress, isGerund(w.at(0)), w.has("waiting", "progress", "pending", "being", "yet"):
		return inProgress
	}
	return unknown
}
