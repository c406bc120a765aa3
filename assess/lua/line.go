package lua

import (
	"errors"
	"regexp"
	"strconv"

	glua "github.com/yuin/gopher-lua"
)

// runError keeps the line at which a run stopped out of its message, since a run that passes the time
// limit stops on another one each time.
type runError struct {
	error
	line int
}

func (e *runError) Unwrap() error { return e.error }

// currentLine is that of the innermost Lua function.
func currentLine(l *glua.LState) int {
	for level := 0; ; level++ {
		frame, ok := l.GetStack(level)
		if !ok {
			return 0
		}
		if _, err := l.GetInfo("l", frame, glua.LNil); err == nil && frame.CurrentLine > 0 {
			return frame.CurrentLine
		}
	}
}

var lineInMessage = regexp.MustCompile(`^` + regexp.QuoteMeta(chunkName) + `:(\d{1,6}):`)

// LineOf gives the line of a script, from 1, at which it failed to compile or run. It is 0 for any other error.
func LineOf(err error) int {
	if found := lineInMessage.FindStringSubmatch(err.Error()); found != nil {
		line, _ := strconv.Atoi(found[1])
		return line
	}
	if stopped, ok := errors.AsType[*runError](err); ok {
		return stopped.line
	}
	return 0
}
