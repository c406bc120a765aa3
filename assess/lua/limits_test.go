package lua_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/lua"
)

// harmless are the careless scripts that may finish. Every other one must give Unknown.
var harmless = map[string]bool{
	"gc_loop": true, "gsub_quadratic": true, "pattern_deep": true,
	"result_cycle": true, "result_long": true, "result_meta": true, "tail_varargs_pcall": true,
}

func TestCarelessScriptsHarmNothing(t *testing.T) {
	files, _ := filepath.Glob("testdata/careless/*.lua")
	if len(files) == 0 {
		t.Fatal("no scripts")
	}
	before := run(t, witness).Message
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		name := strings.TrimSuffix(filepath.Base(file), ".lua")
		got := assess.Run(parse(t, widget), compile(t, string(source)), now)
		if got.Status != assess.Unknown && !harmless[name] || len(got.Message) > assess.MaxMessageBytes {
			t.Errorf("%s gave %s, with %d bytes of message", name, got.Status, len(got.Message))
		}
		if run(t, witness).Message != before {
			t.Fatalf("%s changed another script's verdict", name)
		}
	}
}

func TestEachWayToAllocateIsCharged(t *testing.T) {
	const budget = 4 << 20
	for name, body := range map[string]string{
		"tables":           `keep = {keep}`,
		"constant keys":    `local t = {} t.a = keep t.b = 1 t.c = 1 t.d = 1 t.e = 1 t.f = 1 t.g = 1 t.h = 1 t.i = 1 keep = t`,
		"named fields":     `keep = {a = keep, b = 1, c = 1, d = 1, e = 1, f = 1, g = 1, h = 1}`,
		"several targets":  `all[i], all[-i] = i, i`,
		"methods":          `local t = {keep} function t:f() end keep = t`,
		"closures":         `local last = keep keep = function() return last end`,
		"local functions":  `local last = keep local function f() return last end keep = f`,
		"spread nils":      `keep = {keep, unpack({}, 1, 2000)}`,
		"arg":              `keep = (function(...) return arg end)(keep, unpack({}, 1, 2000))`,
		"padding":          `local t = {keep} t[5000] = 1 keep = t`,
		"padding by proxy": `local t = {keep} setmetatable({}, {__newindex = t})[5000] = 1 keep = t`,
		"insert":           `local t = {keep} table.insert(t, 5000, 1) keep = t`,
		"concatenation":    `all[i] = long .. i`,
		"prefixing":        `all[i] = i .. long`,
		"upper":            `all[i] = long:upper()`,
		"format":           `all[i] = ("%s%d"):format(long, i)`,
		"format a table":   `all[i] = ("%d"):format({long, long, long})`,
		"gsub":             `all[i] = long:gsub("^x", "y")`,
		"gmatch":           `all[i] = long:gmatch(long:sub(1, 4000))`,
		"date":             `all[i] = os.date(long, 0)`,
		"date table":       `all[i] = os.date("*t", 0)`,
		"caught errors":    `all[i] = select(2, pcall(error, long))`,
		"helpers":          `all[i] = require("vitals").degraded({reason = "R", message = long})`,
	} {
		script := compile(t, `local keep, all, long = nil, {}, ("x"):rep(10000) for i = 1, 1e9 do `+body+` end`)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		got := script.Within(lua.Limits{Steps: 1e8, Bytes: budget, Time: time.Hour}).Assess(parse(t, widget), assess.At(now))
		runtime.ReadMemStats(&after)
		// Go's growing slices and maps leave a few times their size behind as garbage.
		if allocated := after.TotalAlloc - before.TotalAlloc; !strings.Contains(got.Message, "memory limit") || allocated > 12*budget {
			t.Errorf("%s: allocated %d MiB and gave %q", name, allocated>>20, got.Message)
		}
	}
}

func TestALimitIsNamedAndCannotBeCaught(t *testing.T) {
	limits := lua.Limits{Steps: 100_000, Bytes: 1 << 20, Time: time.Hour}
	for source, want := range map[string]string{
		`while true do end`:                                                "step",
		`pcall(function() while true do end end)`:                          "step",
		`xpcall(function() while true do end end, function() end)`:         "step",
		`("a "):rep(150):match("(.*) (.*) (.*) (.*) ready")`:               "step",
		`local t = {} for i = 1, 9000 do t[i] = -i % 97 end table.sort(t)`: "step",
		`pcall(string.rep, "x", 2e6)`:                                      "memory",
		`local s = ("x"):rep(2^40)`:                                        "string memory",
		`local s = ("x"):find(("."):rep(5000))`:                            "pattern size",
		`local function f() return 1 + f() end f()`:                        "call depth",
		`unpack({}, 1, 1e9)`:                                               "stack size",
	} {
		got := compile(t, source+` return {status = "Healthy"}`).Within(limits).Assess(parse(t, widget), assess.At(now))
		limit, _ := errors.AsType[*lua.LimitError](got.Err)
		if got.Status != assess.Unknown || limit == nil || limit.Limit != want || !strings.Contains(got.Message, want+" limit") {
			t.Errorf("%s gave %s %q, want the %s limit", source, got.Status, got.Message, want)
		}
	}
	endless := compile(t, `while true do end`).Within(lua.Limits{Steps: 1 << 60, Bytes: 1 << 20, Time: time.Millisecond})
	if got := endless.Assess(parse(t, widget), assess.At(now)); !strings.Contains(got.Message, "time limit") {
		t.Errorf("got %q, want the time limit", got.Message)
	}
}

func TestOversizedSourceIsRefused(t *testing.T) {
	for source, want := range map[string]string{
		"return " + strings.Repeat("-", lua.MaxSourceBytes):            "source size",
		"return " + strings.Repeat("not ", 15000) + "1":                "nesting",
		"return 1" + strings.Repeat("+x", 30000):                       "nesting",
		strings.Repeat("do ", 9000) + strings.Repeat("end ", 9000):     "nesting",
		"x=" + strings.Repeat("{", 30000) + strings.Repeat("}", 30000): "nesting",
	} {
		if _, err := lua.Compile(source); err == nil || !strings.Contains(err.Error(), want+" limit") {
			t.Errorf("%.20s...: got %v, want the %s limit", source, err, want)
		}
	}
}

func TestLargeHonestWorkFits(t *testing.T) {
	var items []string
	for i := range 15_000 {
		items = append(items, fmt.Sprintf(`{"name": "resource-%06d", "kind": "Deployment", "ready": true, "ports": [80, 443], "health": {"code": %d}}`, i, i%7))
	}
	large := parse(t, `{"apiVersion": "v1", "kind": "K", "status": {"items": [`+strings.Join(items, ",")+`]}}`)
	if len(large.JSON()) < 1_500_000 {
		t.Fatalf("the object has only %d bytes", len(large.JSON()))
	}
	for name, test := range map[string]struct{ source, want string }{
		"walk": {`local function count(v) if type(v) ~= "table" then return 1 end
			local n = 0 for _, child in pairs(v) do n = n + count(child) end return n end m = count(obj)`, "90002"},
		"collect": {`local rows = {} for _, item in ipairs(obj.status.items) do
			local row = {} row.name = item.name rows[#rows + 1] = row end m = #rows`, "15000"},
		"join": {`local names = {} for _, item in ipairs(obj.status.items) do table.insert(names, item.name) end
			table.sort(names) m = #table.concat(names, ",")`, "239999"},
		"append": {`local s = "" for i = 1, 30000 do s = s .. "x" end m = #s`, "30000"},
		"append to two": {`local a, b = {text = ""}, "" for i = 1, 3000 do
			a.text = a.text .. string.format("line %04d", i) .. "\n" b = b .. "0123456789" end m = #a.text + #b`, "60000"},
		"append by format": {`local s = "" for i = 1, 600 do s = ("%s%49d\n"):format(s, i) end m = #s`, "30000"},
		"prepend":          {`local s = "" for i = 1, 1000 do s = ("x"):rep(30) .. s end m = #s`, "30000"},
		"many branches":    {`m = 0 if m == 1 then ` + strings.Repeat(`elseif m == 2 then m = 3 `, 150) + ` end`, "0"},
	} {
		got := untimed(compile(t, test.source+` return {status = "Healthy", message = m}`)).Assess(large, assess.At(now))
		if got.Message != test.want {
			t.Errorf("%s: got %q, want %s", name, got.Message, test.want)
		}
	}
}
