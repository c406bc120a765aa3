package lua_test

import (
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/lua"
)

// In each script, » marks the line of the mistake.
func TestAnErrorHasTheLineOfTheMistake(t *testing.T) {
	const head = "-- a comment\n\nlocal note = [[two\nlines]]\n--[[ and\nmore ]]\n"
	obj, _ := assess.Parse(`{"apiVersion": "a/v1", "kind": "B", "spec": {"list": [1]}}`)
	for _, text := range []string{
		"»local = 1\nreturn {}",
		"»local a = 'open\nreturn {}",
		"»local a = \"open\nreturn {}",
		"»if a != 1 then\nend",
		"if a then\n»  a = 1\n\n",
		"»break\n",
		"»local a = obj.status.phase\nreturn {}",
		"return {\n  status = 'Healthy',\n»  message = obj.status.phase,\n}",
		"local a = {}\n»a.b.c = 1\nreturn a",
		"local a = 'x'\n»a = a .. obj.none\nreturn a",
		"return {\n  status = 'Healthy',\n»  message = 'a' .. obj.none,\n}",
		"»if obj.none > 1 then\n  return {}\nend",
		"if obj.none then\n  return {}\n»elseif obj.none.more then\n  return {}\nend",
		"»for _, c in ipairs(obj.none) do\n  note = c\nend",
		"»for i = 1, obj.none do\n  note = i\nend",
		"local function f()\n»  return obj.none + 1\nend\nreturn f()",
		"»return string.format('%d', {}):none()\n",
		"»return string.rep()\n",
		"»require('none')\nreturn {}",
		"»error('mine')\nreturn {}",
		"»error('bare', 0)\nreturn {}",
		"»error({})\nreturn {}",
		"if obj.none then\n  return {}\nelseif obj.spec then\n»  return 'Healthy'\nend\nreturn {}",
		"local hs = {}\nhs.status = 'Fine'\n»return hs\n",
		"for _, n in ipairs(obj.spec.list) do\n»  return {message = n}\nend",
		"»return {\n  status = true,\n}",
		"if obj.spec then\n»  return tostring(1)\nend\nreturn {}",
		"local function f()\n  return type(1)\nend\n»return f()",
		"»while true do end\nreturn {}",
		"»local a = string.rep('x', 2 ^ 30)\nreturn {}",
		"»local function f() return 1 + f() end\nreturn f()",
	} {
		before, after, _ := strings.Cut(head+text, "»")
		for _, lineEnd := range []string{"\n", "\r\n"} {
			script, err := lua.Compile(strings.ReplaceAll(before+after, "\n", lineEnd))
			if err == nil {
				err = assess.Run(obj, script.Within(lua.Limits{Steps: 100_000, Bytes: 1 << 20, Time: time.Minute}), time.Time{}).Err
			}
			if want := strings.Count(before, "\n") + 1; err == nil || lua.LineOf(err) != want {
				t.Errorf("%q: got %v, want line %d", text, err, want)
			}
		}
	}
}
