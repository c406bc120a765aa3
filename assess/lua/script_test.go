package lua_test

import (
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/lua"
)

var now = time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)

const widget = `{"apiVersion": "example.com/v1", "kind": "Widget",
	"metadata": {"name": "w", "generation": 12, "labels": {"b": "2", "a": "1", "c\"d": "3"}},
	"spec": {"replicas": 3, "ratio": 0.5, "bytes": 10000000000, "none": null, "on": true, "off": false,
		"holes": [1, null, 3], "empty": {}, "grid": [[1, 2], [3]], "text": "caf\u00e9\n"},
	"status": {"health": {"status": "Degraded", "message": "own"},
		"conditions": [{"type": "Synced", "status": "True"}, {"type": "Ready", "status": "False", "message": "no"}]}}`

func parse(tb testing.TB, json string) *assess.Object {
	tb.Helper()
	obj, err := assess.Parse(json)
	if err != nil {
		tb.Fatal(err)
	}
	return obj
}

func compile(tb testing.TB, source string) *lua.Script {
	tb.Helper()
	script, err := lua.Compile(source)
	if err != nil {
		tb.Fatalf("%v in:\n%s", err, source)
	}
	return script
}

// untimed is DefaultLimits without the one limit that depends on the machine.
func untimed(script *lua.Script) assess.Check {
	limits := lua.DefaultLimits
	limits.Time = time.Hour
	return script.Within(limits)
}

func run(tb testing.TB, source string) assess.Health {
	tb.Helper()
	return assess.Run(parse(tb, widget), untimed(compile(tb, source)), now)
}

func TestResults(t *testing.T) {
	for _, test := range []struct {
		source  string
		status  assess.Status
		message string
	}{
		{`return {status = "Healthy", message = "fine"}`, assess.Healthy, "fine"},
		{`hs = {} hs.status = "Missing" return hs`, assess.Missing, ""},
		{`return {Status = "Degraded", MESSAGE = "any case"}`, assess.Degraded, "any case"},
		{`return {status = "Progressing", message = 3}`, assess.Progressing, "3"},
		{`return obj.status.health`, assess.Degraded, "own"},
		{"\uFEFFlocal s = 'Healthy'\r\nreturn {status = s}\r\n", assess.Healthy, ""},
		{`return nil`, assess.None, ""},
		{`return {}`, assess.None, ""},
		{`return obj.spec.empty`, assess.None, ""},
		{`local unused = {status = "Healthy"}`, assess.None, ""},
		{`return "Healthy"`, assess.Unknown, "health.lua:1: the script returned a string, not a table with a status"},
		{`return {message = "x"}`, assess.Unknown, "health.lua:1: the script returned no status"},
		{`return {status = true}`, assess.Unknown, "health.lua:1: the script returned a boolean as its status, not a string"},
		{`return {status = "Healthy", message = {}}`, assess.Unknown, "health.lua:1: the script returned a table as its message, not a string"},
		{
			`return {status = "healthy"}`, assess.Unknown,
			`health.lua:1: the script returned the invalid status "healthy"; use one of [Healthy Suspended Progressing Missing Degraded Unknown]`,
		},
		{"\nreturn obj.nothing.here", assess.Unknown, "health.lua:2: attempt to index a non-table object(nil) with key 'here'"},
		{"\n\nobj.nothing.here = 1", assess.Unknown, "health.lua:3: attempt to index a non-table object(nil) with key 'here'"},
		{"\nlocal s = 'a' .. obj.nothing", assess.Unknown, "health.lua:2: cannot perform concat operation between string and nil"},
		{`error({})`, assess.Unknown, "health.lua: error raised with a table value"},
	} {
		if got := run(t, test.source); got.Status != test.status || got.Message != test.message {
			t.Errorf("%s\ngot  %q %q\nwant %q %q", test.source, got.Status, got.Message, test.status, test.message)
		}
	}
}

func TestValues(t *testing.T) {
	for expression, want := range map[string]string{
		`obj.spec.replicas .. "/" .. obj.metadata.generation`:             "3/12",
		`tostring(obj.spec.replicas == 3)`:                                "true",
		`obj.spec.bytes .. " " .. obj.spec.ratio`:                         "10000000000 0.5",
		`string.format("%d of %5.2f", obj.spec.replicas, obj.spec.ratio)`: "3 of  0.50",
		`obj.spec.text`:   "café\n",
		`#obj.spec.holes`: "2",
		`os.time()`:       "1772445600",
		`require("os").time({year = 2026, month = "03", day = "08", hour = 0})`: "1772928000",
		`os.date("%Y-%m-%d %H:%M")`:            "2026-03-02 10:00",
		`os.date("!*t", 86400).day`:            "2",
		`math.floor(7 / 2)`:                    "3",
		`("a b"):upper():gsub(" ", "_") .. ""`: "A_B",
		`tostring(io or debug or package or load or loadstring or dofile or getfenv or coroutine or os.getenv)`: "nil",
	} {
		if got := run(t, `return {status = "Healthy", message = `+expression+`}`); got.Message != want {
			t.Errorf("%s is %q, want %q", expression, got.Message, want)
		}
	}
}

func TestSyntaxErrorsNameTheLine(t *testing.T) {
	for source, want := range map[string]string{
		"local a = 1\nlocal = 2\n":   `health.lua:2: syntax error near "="`,
		"if obj then\n  return {}\n": "health.lua:2: syntax error at the end of the script",
		"\n\nbreak":                  "health.lua:3: no loop to break",
	} {
		if _, err := lua.Compile(source); err == nil || err.Error() != want {
			t.Errorf("%q: got %v, want %s", source, err, want)
		}
	}
}

func TestOnlyReadingTheClockAsksForARecheck(t *testing.T) {
	for call, reads := range map[string]bool{
		`os.time()`: true, `os.date("%H")`: true, `os.time(); error("x")`: true,
		`os.date("%H", 0)`: false, `os.time({year = 2026, month = 1, day = 1})`: false,
	} {
		if got := run(t, call).RecheckAt; got.Equal(now.Add(lua.RecheckInterval)) != reads {
			t.Errorf("%s: RecheckAt is %v", call, got)
		}
	}
}

// witness describes everything that an earlier run could have changed.
const witness = `
local out = {tostring(leak), tostring(type(tostring)), tostring(("").leak), tostring(obj.leak), tostring(obj.spec.replicas),
  tostring(#obj.status.conditions), obj.status.conditions[1].type, math.random(1000), tostring(next(obj.spec.empty))}
for _, library in ipairs({string, table, math, os, require("vitals")}) do
  out[#out + 1] = tostring(getmetatable(library)) .. #library
  for name, value in pairs(library) do out[#out + 1] = name .. type(value) end
end
return {status = "Healthy", message = table.concat(out, " ")}`

func TestNothingIsCarriedFromRunToRun(t *testing.T) {
	want := run(t, witness)
	if want.Status != assess.Healthy {
		t.Fatal(want.Message)
	}
	for _, source := range []string{
		`leak = 1`, `leak = 1 error("x")`, `tostring = nil`, `string = nil`, `obj = 1`,
		`local function f() leak = 1 end f()`, `function leak() end`, `_G.leak = 1`, `rawset(_G, "leak", 1)`,
		`setmetatable(_G, {__index = function() return 1 end})`,
		`string.leak = 1`, `function string.leak() end`, `function table:leak() end`, `local x; x, math.pi = 1, nil`,
		`rawset(os, "leak", 1)`, `table.insert(math, 1)`, `setmetatable(table, {})`, `require("vitals").get = nil`,
		`getmetatable("").leak = 1`, `("").__index.leak = 1`, `getmetatable("").__index = {leak = 1}`,
		`setmetatable({}, {__newindex = string}).leak = 1`, `pcall(rawset, string, "leak", 1)`,
		`table.sort({string, {}}, function(a, b) a.leak, b.leak = 1, 1 end)`,
		`pcall(setmetatable, "", {__index = {leak = 1}})`, `pcall(setmetatable, 1, {})`, `math.random() math.randomseed(7)`,
		`obj.leak = 1`, `obj.spec.replicas = nil`, `table.remove(obj.status.conditions, 1)`, `table.insert(obj.spec.empty, 1)`,
		`setmetatable(obj, {__index = {leak = 1}})`, `setmetatable({}, {__newindex = obj}).leak = 1`,
		`return {status = "Degraded"}`,
	} {
		for range 4 { // the pool may drop a state
			run(t, source)
			if got := run(t, witness); got.Message != want.Message {
				t.Fatalf("after %s:\ngot  %s\nwant %s", source, got.Message, want.Message)
			}
			if got := run(t, `local silent`); got.Status != assess.None {
				t.Fatalf("after %s, a silent script gave %s", source, got.Status)
			}
		}
	}
}

func TestOneScriptRunsOnManyGoroutines(t *testing.T) {
	script := untimed(compile(t, `name = (name or "") .. obj.metadata.name return {status = "Healthy", message = name}`))
	var all sync.WaitGroup
	for i := range 8 {
		name := strings.Repeat("x", i+1)
		obj := parse(t, `{"apiVersion": "v1", "kind": "K", "metadata": {"name": "`+name+`"}}`)
		all.Go(func() {
			for range 200 {
				if got := script.Assess(obj, assess.At(now)).Message; got != name {
					t.Errorf("got %q, want %q", got, name)
					return
				}
			}
		})
	}
	all.Wait()
}
