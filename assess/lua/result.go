package lua

import (
	"fmt"
	"strings"

	glua "github.com/yuin/gopher-lua"

	"github.com/vitals/vitals/assess"
)

const maxReasonBytes = 64

// result reads what a script returned. It follows no metatable, and no nested table but its cause, so that
// nothing in the result can run or loop.
func (s *sandbox) result(value glua.LValue) assess.Health {
	if value == glua.LNil {
		return assess.Health{}
	}
	table, ok := value.(*glua.LTable)
	if !ok {
		return s.wrongResult("a %s, not a table with a status", value.Type())
	}
	if first, _ := s.next(table, glua.LNil); first == glua.LNil {
		return assess.Health{}
	}

	message := s.resultField(table, "message")
	if message != glua.LNil && !glua.LVCanConvToString(message) {
		return s.wrongResult("a %s as its message, not a string", message.Type())
	}
	status := s.resultField(table, "status")
	if status == glua.LNil {
		return s.wrongResult("no status")
	}
	for _, known := range assess.Statuses {
		if status == glua.LString(known) {
			health := assess.Health{
				Status:  known,
				Reason:  word(s.rawGetString(table, "reason")),
				Message: glua.LVAsString(message),
				Since:   assess.ParseTime(glua.LVAsString(s.rawGetString(table, "since"))),
			}
			if known != assess.Healthy {
				s.readTrouble(table, &health)
			}
			return health
		}
	}
	if status.Type() == glua.LTString {
		return s.wrongResult("the invalid status %.60q; use one of %v", assess.Clip(status.String()), assess.Statuses)
	}
	return s.wrongResult("a %s as its status, not a string", status.Type())
}

func (s *sandbox) wrongResult(format string, args ...any) assess.Health {
	return assess.Failed(fmt.Errorf("%s:%d: the script returned %s", chunkName, s.returnLine(), fmt.Sprintf(format, args...)))
}

// readTrouble reads the fields that only an unwell result has. As with a reason, an unfit value is no error.
func (s *sandbox) readTrouble(table *glua.LTable, health *assess.Health) {
	if severity, given := s.rawGetString(table, "severity").(glua.LString); given {
		health.Severity, _ = assess.ParseSeverity(string(severity))
	}
	health.DependsOn, health.Unanswered = s.causes(s.rawGetString(table, "cause")), s.rawGetString(table, "unanswered") == glua.LTrue
	switch health.Status {
	case assess.Progressing:
		health.Waiting = s.rawGetString(table, "expected") == glua.LTrue
		health.DegradesAt = assess.ParseTime(glua.LVAsString(s.rawGetString(table, "degradesAt")))
	case assess.Degraded:
		health.Permanent = s.rawGetString(table, "permanent") == glua.LTrue
	}
}

// word gives a value that is fit to be a reason, or else "". It is no error to be unfit, as a script
// written for Argo CD may have a field of that name for its own ends.
func word(value glua.LValue) string {
	text, _ := value.(glua.LString)
	if len(text) > maxReasonBytes {
		return ""
	}
	for i, c := range []byte(text) {
		letter := 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
		if !letter && (i == 0 || c != '_' && (c < '0' || c > '9')) {
			return ""
		}
	}
	return string(text)
}

// resultField ignores letter case, as Argo CD does.
func (s *sandbox) resultField(table *glua.LTable, name string) glua.LValue {
	if value := s.rawGetString(table, name); value != glua.LNil {
		return value
	}
	for key, value := s.next(table, glua.LNil); key != glua.LNil; key, value = s.next(table, key) {
		if text, ok := key.(glua.LString); ok && strings.EqualFold(string(text), name) {
			return value
		}
	}
	return glua.LNil
}
