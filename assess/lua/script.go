// Package lua runs Argo CD-style health.lua scripts in a sandbox.
//
// A script is compiled once and runs on pooled states. It cannot reach files, processes or the
// network, nothing that it does is seen by a later run, and its steps, memory and time are bounded.
package lua

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"

	"github.com/vitals/vitals/assess"
)

// chunkName is what errors call the script.
const chunkName = "health.lua"

// These take an instruction of gopher-lua apart.
const opcodeShift, operandMask = 26, 1<<18 - 1

// ErrSourceSize refuses a script longer than MaxSourceBytes.
var ErrSourceSize = &LimitError{Limit: "source size", Max: fmt.Sprintf("%d KiB", MaxSourceBytes>>10)}

// Script is a compiled health.lua. It is an [assess.Check].
type Script struct {
	proto *glua.FunctionProto
	// assigned names the globals that the script sets, to be put back after each run.
	assigned []string
	// usesG is set for a script that names _G, through which it could see that other scripts ran.
	usesG bool
}

// Compile checks a script's syntax and size, and compiles it.
func Compile(source string) (*Script, error) {
	if len(source) > MaxSourceBytes {
		return nil, ErrSourceSize
	}
	source = strings.TrimPrefix(source, "\uFEFF")
	chunk, err := parse.Parse(strings.NewReader(source), chunkName)
	if err != nil {
		return nil, syntaxError(err, source)
	}
	r := newRewriter()
	chunk = r.block(chunk)
	if r.tooDeep {
		return nil, &LimitError{Limit: "nesting", Max: fmt.Sprintf("%d levels", MaxNesting)}
	}
	proto, err := glua.Compile(chunk, chunkName)
	if err != nil {
		return nil, syntaxError(err, source)
	}
	r.link(proto)
	keepFrame(proto)
	trim(proto)
	return &Script{proto: proto, assigned: assignedGlobals(proto, nil), usesG: r.names["_G"]}, nil
}

func syntaxError(err error, source string) error {
	if bad, ok := errors.AsType[*glua.CompileError](err); ok {
		return fmt.Errorf("%s:%d: %s", chunkName, bad.Line, bad.Message)
	}
	bad, ok := errors.AsType[*parse.Error](err)
	if !ok {
		return fmt.Errorf("%s: %w", chunkName, err)
	}
	if bad.Pos.Line == parse.EOF {
		lastLine := strings.Count(strings.TrimRight(source, "\r\n"), "\n") + 1
		return fmt.Errorf("%s:%d: %s at the end of the script", chunkName, lastLine, bad.Message)
	}
	if bad.Message == "unterminated string" {
		bad.Pos.Line-- // the scanner has gone past the end of its line
	}
	return fmt.Errorf("%s:%d: %s near %.40q", chunkName, bad.Pos.Line, bad.Message, bad.Token)
}

// trim gives back the spare room that the compiler leaves, which is over 12 KB for each function.
func trim(proto *glua.FunctionProto) {
	proto.Code, proto.DbgSourcePositions = slices.Clone(proto.Code), slices.Clone(proto.DbgSourcePositions)
	proto.Constants, proto.FunctionPrototypes = slices.Clone(proto.Constants), slices.Clone(proto.FunctionPrototypes)
	proto.DbgLocals, proto.DbgCalls = slices.Clone(proto.DbgLocals), slices.Clone(proto.DbgCalls)
	for _, nested := range proto.FunctionPrototypes {
		trim(nested)
	}
}

// assignedGlobals appends the name of each global that the bytecode can set.
func assignedGlobals(proto *glua.FunctionProto, names []string) []string {
	for _, instruction := range proto.Code {
		if int(instruction>>opcodeShift) == glua.OP_SETGLOBAL {
			names = append(names, proto.Constants[instruction&operandMask].String())
		}
	}
	for _, nested := range proto.FunctionPrototypes {
		names = assignedGlobals(nested, names)
	}
	return names
}

// Assess runs the script under [DefaultLimits], or far smaller ones if it is to be quick.
func (s *Script) Assess(obj *assess.Object, env assess.Env) assess.Health {
	if env.Quick {
		return s.run(obj, env, quickLimits)
	}
	return s.run(obj, env, DefaultLimits)
}

// Within is the script as a check with other limits.
func (s *Script) Within(limits Limits) assess.Check {
	return assess.CheckFunc(func(obj *assess.Object, env assess.Env) assess.Health {
		return s.run(obj, env, limits)
	})
}

func (s *Script) run(obj *assess.Object, env assess.Env, limits Limits) assess.Health {
	if s.usesG {
		return newSandbox().run(s, obj, env, limits)
	}
	box := sandboxes.Get().(*sandbox)
	health := box.run(s, obj, env, limits)
	if box.clean(s) {
		sandboxes.Put(box)
	}
	return health
}
