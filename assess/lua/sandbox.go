package lua

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"time"

	glua "github.com/yuin/gopher-lua"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/lua/internal/pattern"
)

// RecheckInterval is how long a verdict that read the clock stands.
const RecheckInterval = 10 * time.Second

// A state remembers each global that was ever set, and keeps the buffers of its largest run, so it
// is retired after many runs or one large one.
const (
	maxRunsPerState  = 4096
	maxReusableBytes = 256 << 10
)

var sandboxes = sync.Pool{New: func() any { return newSandbox() }}

// sandbox is one Lua state with the allowed library, and the run that is using it.
//
// Every write to a table passes through [sandbox.writable], so the state need not be rebuilt
// between runs: it is thrown away on the rare run that changes its library.
type sandbox struct {
	meter
	state    *glua.LState
	body     *glua.Debug // the frame of a script's body
	library  map[string]glua.LValue
	shared   []*glua.LTable // the tables that outlive a run
	views    views
	patterns map[string]*pattern.Pattern
	runs     int
	tainted  bool

	clock   scriptTime
	target  *assess.Object
	related assess.Related
	// applies and makes are what the run has declared.
	applies, makes []assess.Ref
	random         *rand.Rand
	growing        growingStrings
}

func newSandbox() *sandbox {
	s := &sandbox{state: glua.NewState(glua.Options{
		SkipOpenLibs:     true,
		CallStackSize:    maxCallDepth,
		RegistrySize:     512,
		RegistryGrowStep: 2048,
		RegistryMaxSize:  maxStackSlots,
	})}
	s.body = bottomFrame(s.state)
	s.state.SetContext(s)
	s.state.Panic = func(l *glua.LState) { panic(&glua.ApiError{Object: l.Get(-1)}) }
	s.views, s.patterns = newViews(s.state), map[string]*pattern.Pattern{}
	s.openLibrary()
	return s
}

// sandboxOf lets library functions and hooks be shared by all states.
func sandboxOf(l *glua.LState) *sandbox { return l.Context().(*sandbox) }

func (s *sandbox) run(script *Script, obj *assess.Object, env assess.Env, limits Limits) (health assess.Health) {
	s.meter, s.clock, s.target, s.related = newMeter(limits), scriptTime{now: env.Now}, obj, env.Related
	defer func() {
		if cause := recover(); cause != nil {
			s.tainted = true // it stopped in mid-call
			health = assess.Failed(&runError{s.failure(cause), currentLine(s.state)})
		}
		health.RecheckAt, health.Applies, health.Makes = s.clock.recheckAt, assess.PackRefs(s.applies), assess.PackRefs(s.makes)
	}()
	l := s.state
	l.G.Global.RawSetString("obj", s.viewOf(obj))
	l.Push(&glua.LFunction{Env: l.G.Global, Proto: script.proto})
	l.Call(0, glua.MultRet)
	return s.result(l.Get(-1))
}

func (s *sandbox) failure(cause any) error {
	if s.exceeded != nil {
		return s.exceeded
	}
	raised, ok := cause.(*glua.ApiError)
	if !ok {
		// The interpreter does not check every write to its stack.
		if strings.Contains(fmt.Sprint(cause), "index out of range") {
			return errStackSize
		}
		return fmt.Errorf("%s: %v", chunkName, cause)
	}
	message := raised.Object.String()
	switch {
	case !glua.LVCanConvToString(raised.Object):
		return fmt.Errorf("%s: error raised with a %s value", chunkName, raised.Object.Type())
	case strings.HasSuffix(message, ": stack overflow"):
		return &LimitError{Limit: "call depth", Max: fmt.Sprintf("%d calls (%s)", maxCallDepth, assess.Clip(message))}
	case strings.HasSuffix(message, ": registry overflow"):
		return errStackSize
	}
	return errors.New(assess.Clip(message))
}

var errStackSize = &LimitError{Limit: "stack size", Max: fmt.Sprintf("%d values", maxStackSlots)}

// writable readies a table for a write.
func (s *sandbox) writable(table *glua.LTable) {
	s.fill(table)
	if slices.Contains(s.shared, table) {
		s.tainted = true
	}
}

// clean removes all trace of a run, and reports whether the sandbox can be used again.
func (s *sandbox) clean(script *Script) bool {
	s.runs++
	if s.tainted || s.runs >= maxRunsPerState || s.bytes > maxReusableBytes {
		return false
	}
	for _, name := range script.assigned {
		original, ok := s.library[name]
		if !ok {
			original = glua.LNil
		}
		s.state.G.Global.RawSetString(name, original)
	}
	s.state.SetTop(0)
	s.views.reset()
	s.target, s.related, s.applies, s.makes, s.random, s.growing = nil, nil, nil, nil, nil, growingStrings{}
	return true
}
