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

// bottomFrame gives the frame in which a state runs a script's body. A state's frames are a fixed
// array, so this one still tells where the body ended after it has returned.
func bottomFrame(l *glua.LState) (frame *glua.Debug) {
	call(l, function(func(l *glua.LState) int {
		frame, _ = l.GetStack(0)
		return 0
	}))
	return frame
}

// returnLine is that of the return which has just ended a run.
func (s *sandbox) returnLine() int {
	_, _ = s.state.GetInfo("l", s.body, glua.LNil) // it fails only for a frame with no function
	return s.body.CurrentLine
}

// keepFrame turns the tail calls of a script's body into plain ones, which leave its frame in place.
func keepFrame(body *glua.FunctionProto) {
	for i, instruction := range body.Code {
		if int(instruction>>opcodeShift) == glua.OP_TAILCALL {
			body.Code[i] = instruction&(1<<opcodeShift-1) | uint32(glua.OP_CALL)<<opcodeShift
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
