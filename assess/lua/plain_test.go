package lua_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/test/plainlua"
)

// show prints any value, in the order of pairs.
const show = `
local function show(v, depth)
  if type(v) == "function" then return "function" end
  if type(v) ~= "table" then return tostring(v) end
  if (depth or 0) > 4 then return "..." end
  local parts = {}
  for k, child in pairs(v) do parts[#parts + 1] = show(k, 9) .. "=" .. show(child, (depth or 0) + 1) end
  return "{" .. table.concat(parts, ",") .. "}"
end
`

// comparePlain runs a body that returns one value, in the sandbox and on a stock state. It reports
// whether the body ran to its end.
func comparePlain(t *testing.T, body string) bool {
	t.Helper()
	return comparePlainOn(t, widget, body)
}

func comparePlainOn(t *testing.T, object, body string) bool {
	t.Helper()
	source := show + "local result = (function(...)\n" + body + "\nend)(1, 'two')\nreturn {status = 'Healthy', message = show(result)}"
	script, err := plainlua.Compile(source)
	if err != nil {
		t.Fatalf("%v in:\n%s", err, body)
	}
	var decoded any
	if err := json.Unmarshal([]byte(object), &decoded); err != nil {
		t.Fatal(err)
	}
	_, want, wantErr := plainlua.Run(script, decoded)
	got := untimed(compile(t, source)).Assess(parse(t, object), assess.At(now))
	if (got.Err != nil) != (wantErr != nil) || wantErr == nil && got.Message != want {
		t.Fatalf("%s\nsandbox: %q\nplain:   %q %v", body, got.Message, want, wantErr)
	}
	return wantErr == nil
}

func TestSandboxAgreesWithStock(t *testing.T) {
	for _, body := range []string{
		`return obj`,
		`return {obj.spec == obj.spec, obj.status.conditions[1] == obj.status.conditions[1], rawequal(obj.spec, obj.status)}`,
		`return {rawget(obj, "kind"), getmetatable(obj), #obj, next(obj.spec.empty), (next(obj, "kind")), unpack(obj.spec.holes)}`,
		`for k in pairs(obj.spec) do obj.spec[k] = k:len() > 3 and k or nil end return obj.spec`,
		`obj.status = nil obj.extra = {} return {obj.status, obj}`,
		`table.sort(obj.status.conditions, function(a, b) return a.type < b.type end) return obj.status`,
		`return setmetatable({}, {__index = obj.spec}).replicas`,
		`local seen = {[obj.spec] = 1} obj.spec.x = 1 return seen[obj.spec]`,
		`error = obj.nothing select = 1 return {error == nil, select}`,
		`local t = {n = 1} function t:add(by) self.n = self.n + by return self end function t.twice(x) return 2 * x end return t:add(t.twice(2)).n`,
		`local function f(a, m) local x = 1 m = m .. a .. x return m end return f("a", "m")`,
		`local function f(t) t = t or {} t = {t} return t end return f()`,
		`local function f(m) m = m and m .. "!" or "" return m end return f("a")`,
		`local log = {} local function at(x) log[#log + 1] = x return x end local t = {} t[at(1)], t[at(2)] = at(3), at(4), at(5) return {log, t}`,
		`local t = {} t.a, t.a = 1, 2 t.b, t.c = ... t.d = ... t.e = (function() end)() return t`,
		`local function two() return "a", "b" end return {"x" .. two(), "y" .. ..., two()}`,
		`local m = {__concat = function(a, b) return "<" .. type(a) .. type(b) .. ">" end} local t = setmetatable({}, m) return 1 .. 2 .. t .. 3 .. 4`,
		`local t = setmetatable({}, {__newindex = function(t, k, v) rawset(t, k, v .. "!") end}) t.a = "x" t.a = t.a .. "?" return t`,
		`local function f(...) return arg.n, #arg end return {f(1, 2, 3)}`,
		`local function fib(n) if n < 2 then return n end return fib(n - 1) + fib(n - 2) end return fib(10)`,
		`local s = "" for i = 1, 3 do if i == 2 then goto continue end s = s .. i ::continue:: end return s`,
		`local n = 0 repeat local t = {n} n = n + 1 until t[1] > 2 return n`,
		`local a = ("x"):rep(300) .. "a" local b, c = a .. "b", a .. "c" local d = b .. "d" return {a:sub(-2), b:sub(-2), c:sub(-2), d:sub(-3)}`,
		`return {pcall(error, {1}), pcall(nil), xpcall(function() error("x", 0) end, function(e) return e .. "!" end)}`,
		`return {table.concat({1, "b", 3}, ",", 2), table.concat({}, ","), table.concat({1, 2}, "", 3), table.concat({1, 2, 3}, "", 1, 9)}`,
		`local t = {b = 1, a = nil, c = 3} t.a = 2 t.b = nil t.d = nil t.e = 5 t.b = 6 return t`,
		`local t = {} for i = 16, 1, -1 do t["k" .. i] = i end return {t, {a = 1, b = 2, a = 3}}`,
		`local function two() return 1, 2 end local t = {a = two(), b = two()} return {t, {a = ...}, #t}`,
		`local t = {x = 1, y = 2} for k, v in pairs(t) do t[k] = v + 1 t.z = 0 end return {t, next(t, "none")}`,
		`local v = require("vitals").degraded({reason = "R"}) v.extra = 1 v.since = "s" return {v, require("vitals").healthy()}`,
		`local v = require("vitals") return {v.because(v.waiting(), {kind = "K"}), v.because({cause = 1, a = 2}), v.because(obj.spec), v.because({1})}`,
		`local t = setmetatable({}, {__index = function(_, k) return {[k] = obj} end}) return {t.a.a.spec.replicas, ("x").len == string.len}`,
		`local t, i = {all = {pairs}, step = next}, 0 for k in t.all[i + 1](obj.metadata.labels) do return k end`,
		`local t = {step = next} for k in t.step, obj.metadata.labels do return k .. obj.kind:lower() end`,
		`local function two() return obj, 2 end return {two().spec.replicas, (select(2, pcall(function() return obj.spec.none.deeper end)))}`,
		`return select(2, pcall(function() return obj` + "\n.none\n.deeper" + ` end))`,
		`return {` + strings.Repeat("1, ", 100) + `}`,
		`return {` + strings.Repeat("1, ", 49) + `...}`,
		`return {("%5s|%-5d|%q|%x|%%|%s"):format("a", 1, "q", 255, nil), ("a.b"):find(".", 1, true)}`,
		`return {("k=v, x=y"):gsub("(%w+)=(%w+)", "%2=%1"), ("abc"):gsub("%w", {a = 1, b = false}), ("abc"):gsub("", "-"), ("abc"):gsub("%w", string.upper, 2)}`,
	} {
		if !comparePlain(t, body) {
			t.Errorf("it fails on both: %s", body)
		}
	}
}

// programs writes random scripts of the constructs that the sandbox rewrites or serves from views.
type programs struct{ *rand.Rand }

func (p programs) pick(choices ...string) string { return choices[p.IntN(len(choices))] }

// fill replaces each T with a table, S with a string or number, V with any value and K with a key.
func (p programs) fill(template string, depth int) string {
	var out strings.Builder
	for _, c := range template {
		if choices, ok := grammar[c]; ok {
			if depth > 2 {
				choices = choices[:3]
			}
			out.WriteString(p.fill(p.pick(choices...), depth+1))
		} else {
			out.WriteRune(c)
		}
	}
	return out.String()
}

var grammar = map[rune][]string{
	'T': {"t", "u", "obj.spec", "obj.metadata.labels", "obj.status.conditions", "obj.spec.empty", "({})", "({V, V})", "({a = V, [K] = V})", "({V, many()})", "id(T)", "({b = V, a = V})", "({c = T}).c"},
	'S': {"s", "'x'", "2", "g", "(S .. S)", "(S .. S .. many())", "#T", "type(V)", "('y'):rep(200)", "(V and S or S)"},
	'K': {"'a'", "1", "'replicas'", "3", "'b'", "2.5", "0", "S"},
	'V': {"nil", "true", "s", "S", "T", "T[K]", "rawget(T, K)", "(next(T))", "(V or V)", "(function() return V end)()", "getmetatable(T)", "T.a", "T.b", "(t.a == u.b)"},
	'X': {
		"t[K] = V", "s = S", "g = S", "id(T)[K] = V", "t = T", "u = T", "id(T).a, id(T)[K] = V, V", "t.b, u.b = many()", "rawset(T, K, V)",
		"t.a = V", "t.c = V", "table.insert(T, S)", "table.remove(T)", "if V then X else X end", "for i = 1, 2 do X end", "function u.f() X end",
		"for k, v in pairs(obj.metadata) do g = k .. #g X end", "do local function f(s) s = S X end f('p') end",
	},
}

func compareProgram(t *testing.T, seed uint64) bool {
	t.Helper()
	p := programs{rand.New(rand.NewPCG(seed, 0))}
	return comparePlain(t, `local t, u, s = {}, {1}, "s" g = "g"
local function id(x) return x end
local function many() return "m", "n" end
`+p.fill("X;\nX;\nX;\nX;\nX;\n", 0)+"return {t, u, s, g, obj}")
}

func TestRandomProgramsAgreeWithStock(t *testing.T) {
	const count = 600
	finished := 0
	for seed := range uint64(count) {
		if compareProgram(t, seed) {
			finished++
		}
	}
	if finished < count*3/4 {
		t.Errorf("only %d of %d programs ran to their end", finished, count)
	}
}

// json writes a value with all the spacing and escapes that JSON allows.
func (p programs) json(depth int) string {
	var parts []string
	space := p.pick("", "", " ", "\n\t")
	switch kind := p.IntN(6); {
	case depth == 0 || depth < 3 && kind == 0:
		for _, i := range p.Perm(40)[:p.IntN(40>>(2*depth))] {
			parts = append(parts, fmt.Sprintf(`"%s%d"%s:%[3]s%s`, p.pick("k", "k", `\u006b`), i, space, p.json(depth+1)))
		}
		return "{" + space + strings.Join(parts, space+","+space) + space + "}"
	case depth < 3 && kind == 1:
		for range p.IntN(4) {
			parts = append(parts, p.json(depth+1))
		}
		return "[" + space + strings.Join(parts, space+","+space) + space + "]"
	}
	return p.pick("null", "true", "false", "0", "-1.5e2", `""`, `"a"`, `"]}\""`, `"\\"`, `"\\\"{["`, `"é\n\u00e9"`, `"null"`)
}

func TestViewsShowWhatDecodingDoesInAnyOrderOfReads(t *testing.T) {
	for seed := range uint64(80) {
		p := programs{rand.New(rand.NewPCG(seed, 0))}
		object := fmt.Sprintf(` {"spec": %s, "apiVersion": "v1", "other": %s, "status": %s, "kind": "K"} `, p.json(0), p.json(0), p.json(p.IntN(2)))
		var reads string
		for range p.IntN(6) {
			reads += fmt.Sprintf("obj.%s.k%d or 0, obj.%s or 0, ", p.pick("spec", "other"), p.IntN(40), p.pick("kind", "status", "metadata"))
		}
		if !comparePlainOn(t, object, "return {"+reads+"obj}") {
			t.Fatalf("it fails on both: %s", object)
		}
	}
}

func FuzzRewriter(f *testing.F) {
	f.Add(uint64(1 << 40))
	f.Fuzz(func(t *testing.T, seed uint64) { compareProgram(t, seed) })
}

func TestPatternFunctionsAgreeWithStock(t *testing.T) {
	p := programs{rand.New(rand.NewPCG(2, 0))}
	for range 400 {
		subject := p.pick("", "a", "ab ab", "a1-b2", "(a(b))", "aaa")
		pattern := p.pick("", "^", "") + p.pick("a", "%a+", "(a)", "()", ".-", "%b()", "(%w)(%d?)", "[^a]*") + p.pick("", "$", "b", "%s*")
		comparePlain(t, fmt.Sprintf(`local s, p, all = %q, %q, {}
for a, b in s:gmatch(p) do all[#all + 1] = {a, b} end
return {all, {s:find(p, %[3]s)}, {s:match(p, %[3]s)}, {s:gsub(p, %s)}}`, subject, pattern, p.pick("1", "2", "-2", "9", "0"),
			p.pick(`"<%0>"`, `"%1%%"`, `"%2"`, `"%x%"`, `"-", 1`, `{a = "A"}`, `function(c) return c ~= "a" and 7 end`)))
	}
}
