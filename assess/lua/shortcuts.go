package lua

import (
	"fmt"
	"slices"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// The rewrites of this file change no result and bound nothing. They only make a run quicker.

// maxPathKeys bounds the work of one step.
const maxPathKeys = 8

// hook gives the placeholder of the hook that is made for some keys.
func (r *rewriter) hook(kind glua.LString, keys []string, build func([]string) glua.LGFunction) glua.LString {
	placeholder := kind + glua.LString(fmt.Sprintf("%q", keys))
	r.hooks[placeholder] = function(build(keys))
	return placeholder
}

// path reads `a.b.c` in one call.
func (r *rewriter) path(e *ast.AttrGetExpr) ast.Expr {
	var keys []string
	var root ast.Expr = e
	for !r.plainReads && len(keys) < maxPathKeys {
		field, ok := root.(*ast.AttrGetExpr)
		if !ok || field.Line() != e.Line() {
			break
		}
		key, ok := field.Key.(*ast.StringExpr)
		if !ok {
			break
		}
		keys, root = append(keys, key.Value), field.Object
	}
	if keys == nil {
		return r.place(e)
	}
	slices.Reverse(keys)
	keepFirstValue(root)
	return hookCall(e, r.hook(pathPrefix, keys, pathHook), r.expr(root))
}

// withPlainReads turns [rewriter.path] off or on for some expressions. The compiler loses the result of a
// call that comes first in the head of a for loop, unless that call is the whole head.
func (r *rewriter) withPlainReads(plain bool, list []ast.Expr) {
	outer := r.plainReads
	r.plainReads = plain
	r.exprs(list)
	r.plainReads = outer
}

// place rewrites what is assigned to or called, and leaves its last key as it is. Errors name a function by that.
func (r *rewriter) place(expr ast.Expr) ast.Expr {
	field, ok := expr.(*ast.AttrGetExpr)
	if !ok {
		return r.expr(expr)
	}
	field.Object, field.Key = r.expr(field.Object), r.expr(field.Key)
	return field
}

// record makes a record of a constructor that has only a few named fields. It gives nil for any other.
func (r *rewriter) record(e *ast.TableExpr) ast.Expr {
	var keys []string
	var values []ast.Expr
	for _, field := range e.Fields {
		key, ok := field.Key.(*ast.StringExpr)
		if !ok || len(keys) == maxRecordKeys || slices.Contains(keys, key.Value) {
			return nil
		}
		keys, values = append(keys, key.Value), append(values, field.Value)
	}
	for _, value := range values {
		keepFirstValue(value)
	}
	r.exprs(values)
	return hookCall(e, r.hook(recordPrefix, keys, recordHook), values...)
}

// pathHook makes hook(table), which is `table.key.key...`. It spares each view a call of its metatable.
func pathHook(keys []string) glua.LGFunction {
	return func(l *glua.LState) int {
		s, value := sandboxOf(l), l.Get(1)
		for _, key := range keys {
			if table, ok := value.(*glua.LTable); ok {
				if v := viewBehind(table); v != nil {
					value = s.get(v, key)
					continue
				}
			}
			value = l.GetField(value, key)
		}
		l.Push(value)
		return 1
	}
}

// recordHook makes hook(value, ...), which is `{key = value, ...}`.
func recordHook(keys []string) glua.LGFunction {
	return func(l *glua.LState) int {
		l.Push(makeRecord(l, keys, func(i int) glua.LValue { return l.Get(i + 1) }))
		return 1
	}
}
