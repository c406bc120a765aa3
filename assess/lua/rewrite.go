package lua

import (
	"maps"
	"slices"
	"strconv"

	glua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// rewriter turns each construct that allocates (`..`, table constructors, closures and stores into
// tables) into a call of a hook that meters it. The interpreter has no other way to bound memory.
type rewriter struct {
	names map[string]bool // every identifier that the script reads or sets
	// hooks are those of all scripts, and those that were made for this one, by their placeholders.
	hooks map[glua.LValue]*glua.LFunction
	depth int
	// inFunctions is 0 in the script's own body, which returns only once.
	inFunctions int
	plainReads  bool
	tooDeep     bool
}

func newRewriter() *rewriter { return &rewriter{names: map[string]bool{}, hooks: maps.Clone(hooks)} }

// link replaces the hooks' placeholders with the hooks. As constants, no script can name or replace them.
func (r *rewriter) link(proto *glua.FunctionProto) {
	for i, constant := range proto.Constants {
		if hook, ok := r.hooks[constant]; ok {
			proto.Constants[i] = hook
		}
	}
	if !r.names["arg"] {
		proto.IsVarArg &^= glua.VarArgNeedsArg
	}
	for _, nested := range proto.FunctionPrototypes {
		r.link(nested)
	}
}

// descend counts one level of nesting. The compiler takes minutes over deep trees.
func (r *rewriter) descend() (ascend func()) {
	r.depth++
	r.tooDeep = r.tooDeep || r.depth > MaxNesting
	return func() { r.depth-- }
}

func (r *rewriter) block(stmts []ast.Stmt) []ast.Stmt {
	defer r.descend()()
	if r.tooDeep {
		return nil
	}
	out := make([]ast.Stmt, 0, len(stmts))
	for _, stmt := range stmts {
		out = append(out, r.stmt(stmt)...)
	}
	return out
}

func (r *rewriter) stmt(stmt ast.Stmt) []ast.Stmt {
	switch s := stmt.(type) {
	case *ast.AssignStmt:
		return []ast.Stmt{r.assignment(s)}
	case *ast.FuncDefStmt:
		return []ast.Stmt{r.assignment(definitionAsAssignment(s))}
	case *ast.LocalAssignStmt:
		if len(s.Exprs) == 1 {
			// A local function can call itself only while it stands bare.
			if fn, ok := s.Exprs[0].(*ast.FunctionExpr); ok {
				cost := r.function(fn)
				return []ast.Stmt{callStmt(charge(s, cost)), s}
			}
		}
		r.exprs(s.Exprs)
	case *ast.ReturnStmt:
		tailCall := r.inFunctions > 0 && len(s.Exprs) == 1 && isMultiValued(s.Exprs[0])
		r.exprs(s.Exprs)
		if tailCall {
			return []ast.Stmt{callStmt(charge(s, tailCallCost)), s}
		}
	case *ast.FuncCallStmt:
		s.Expr = r.expr(s.Expr)
	case *ast.DoBlockStmt:
		s.Stmts = r.block(s.Stmts)
	case *ast.WhileStmt:
		s.Condition, s.Stmts = r.expr(s.Condition), r.block(s.Stmts)
	case *ast.RepeatStmt:
		s.Condition, s.Stmts = r.expr(s.Condition), r.block(s.Stmts)
	case *ast.IfStmt:
		s.Condition, s.Then, s.Else = r.expr(s.Condition), r.block(s.Then), r.block(s.Else)
	case *ast.NumberForStmt:
		s.Init, s.Limit, s.Step, s.Stmts = r.expr(s.Init), r.expr(s.Limit), r.expr(s.Step), r.block(s.Stmts)
	case *ast.GenericForStmt:
		r.withPlainReads(true, s.Exprs)
		s.Stmts = r.block(s.Stmts)
	}
	return []ast.Stmt{stmt}
}

// definitionAsAssignment spells `function t:f() end` as `t.f = function(self) end`.
func definitionAsAssignment(def *ast.FuncDefStmt) *ast.AssignStmt {
	target := def.Name.Func
	if target == nil {
		target = at(def, &ast.AttrGetExpr{Object: def.Name.Receiver, Key: at(def, &ast.StringExpr{Value: def.Name.Method})})
		def.Func.ParList.Names = append([]string{"self"}, def.Func.ParList.Names...)
	}
	return at(def, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{def.Func}})
}

// assignment sends stores into tables through a hook. Values go by way of new locals, which keeps
// the order of evaluation, and keeps the compiler from building a call on top of a parameter.
func (r *rewriter) assignment(s *ast.AssignStmt) ast.Stmt {
	for i := range s.Lhs {
		s.Lhs[i] = r.place(s.Lhs[i])
	}
	r.exprs(s.Rhs)
	if field, ok := s.Lhs[0].(*ast.AttrGetExpr); ok && len(s.Lhs) == 1 {
		return callStmt(hookCall(field, storeHook, append([]ast.Expr{field.Object, field.Key}, s.Rhs...)...))
	}

	places, values := at(s, &ast.LocalAssignStmt{}), at(s, &ast.LocalAssignStmt{Exprs: s.Rhs})
	declare := func(in *ast.LocalAssignStmt) ast.Expr {
		name := "(" + strconv.Itoa(len(places.Names)+len(values.Names)) + ")"
		in.Names = append(in.Names, name)
		return at(s, &ast.IdentExpr{Value: name})
	}
	var stores []ast.Stmt
	for _, target := range s.Lhs {
		var store ast.Stmt
		if field, ok := target.(*ast.AttrGetExpr); ok {
			places.Exprs = append(places.Exprs, field.Object, field.Key)
			store = callStmt(hookCall(field, storeHook, declare(places), declare(places), declare(values)))
		} else {
			store = at(s, &ast.AssignStmt{Lhs: []ast.Expr{target}, Rhs: []ast.Expr{declare(values)}})
		}
		stores = append(stores, store)
	}
	slices.Reverse(stores) // Lua stores from right to left
	stmts := append([]ast.Stmt{values}, stores...)
	if len(places.Names) > 0 {
		stmts = append([]ast.Stmt{places}, stmts...)
	}
	return at(s, &ast.DoBlockStmt{Stmts: stmts})
}

func (r *rewriter) exprs(list []ast.Expr) {
	for i := range list {
		list[i] = r.expr(list[i])
	}
}

func (r *rewriter) expr(expr ast.Expr) ast.Expr {
	defer r.descend()()
	if r.tooDeep {
		return expr
	}
	switch e := expr.(type) {
	case *ast.IdentExpr:
		r.names[e.Value] = true
	case *ast.StringConcatOpExpr:
		return r.concatenation(e)
	case *ast.TableExpr:
		if record := r.record(e); record != nil {
			return record
		}
		return charge(e, r.constructor(e), e)
	case *ast.FunctionExpr:
		return charge(e, r.function(e), e)
	case *ast.FuncCallExpr:
		e.Func, e.Receiver = r.place(e.Func), r.expr(e.Receiver)
		r.withPlainReads(false, e.Args)
	case *ast.AttrGetExpr:
		return r.path(e)
	case *ast.LogicalOpExpr:
		e.Lhs, e.Rhs = r.expr(e.Lhs), r.expr(e.Rhs)
	case *ast.RelationalOpExpr:
		e.Lhs, e.Rhs = r.expr(e.Lhs), r.expr(e.Rhs)
	case *ast.ArithmeticOpExpr:
		e.Lhs, e.Rhs = r.expr(e.Lhs), r.expr(e.Rhs)
	case *ast.UnaryMinusOpExpr:
		e.Expr = r.expr(e.Expr)
	case *ast.UnaryNotOpExpr:
		e.Expr = r.expr(e.Expr)
	case *ast.UnaryLenOpExpr:
		e.Expr = r.expr(e.Expr)
	}
	return expr
}

func (r *rewriter) concatenation(e *ast.StringConcatOpExpr) ast.Expr {
	operands := []ast.Expr{e.Lhs, e.Rhs}
	for {
		last := len(operands) - 1
		rest, ok := operands[last].(*ast.StringConcatOpExpr)
		if !ok {
			keepFirstValue(operands[last])
			break
		}
		operands = append(operands[:last], rest.Lhs, rest.Rhs)
	}
	r.exprs(operands)
	return hookCall(e, concatHook, operands...)
}

// constructor rewrites a table's fields, and gives what the table costs.
func (r *rewriter) constructor(e *ast.TableExpr) int {
	cost, keyed := tableCost, false
	for i, field := range e.Fields {
		spreads := field.Key == nil && i == len(e.Fields)-1 && isMultiValued(field.Value)
		field.Value = r.expr(field.Value)
		if spreads {
			spread := charge(e, 0, field.Value)
			spread.AdjustRet = false
			field.Value = spread
		}
		if field.Key == nil {
			cost += slotCost
			continue
		}
		cost, keyed = cost+keyCost, true
		if _, constant := field.Key.(*ast.StringExpr); !constant {
			field.Key = hookCall(e, keyHook, r.expr(field.Key))
		}
	}
	if !keyed {
		// Without a keyed field to size it by, the table would take 2 KB on its first key.
		hint := &ast.Field{Key: at(e, &ast.StringExpr{}), Value: at(e, &ast.NilExpr{})}
		e.Fields = append([]*ast.Field{hint}, e.Fields...)
	}
	return cost
}

// function rewrites a function's body, and gives what a closure of it costs.
func (r *rewriter) function(e *ast.FunctionExpr) int {
	outer := r.names
	r.names = map[string]bool{}
	r.inFunctions++
	e.Stmts = r.block(e.Stmts)
	r.inFunctions--
	if e.ParList.HasVargs && r.names["arg"] {
		e.Stmts = append([]ast.Stmt{callStmt(hookCall(e, argHook, at(e, &ast.IdentExpr{Value: "arg"})))}, e.Stmts...)
	}
	cost := closureCost + len(r.names)*slotCost // any name may be an upvalue
	for name := range r.names {
		outer[name] = true
	}
	r.names = outer
	return cost
}

func isMultiValued(expr ast.Expr) bool {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

func keepFirstValue(expr ast.Expr) {
	switch e := expr.(type) {
	case *ast.FuncCallExpr:
		e.AdjustRet = true
	case *ast.Comma3Expr:
		e.AdjustRet = true
	}
}

func charge(where ast.PositionHolder, bytes int, values ...ast.Expr) *ast.FuncCallExpr {
	amount := at(where, &ast.NumberExpr{Value: strconv.Itoa(bytes)})
	return hookCall(where, chargeHook, append([]ast.Expr{amount}, values...)...)
}

func hookCall(where ast.PositionHolder, hook glua.LString, args ...ast.Expr) *ast.FuncCallExpr {
	placeholder := at(where, &ast.StringExpr{Value: string(hook)})
	return at(where, &ast.FuncCallExpr{Func: placeholder, Args: args, AdjustRet: true})
}

func callStmt(call *ast.FuncCallExpr) ast.Stmt { return at(call, &ast.FuncCallStmt{Expr: call}) }

// at gives a new node the lines of an old one, so that errors point into the script as written.
func at[Node ast.PositionHolder](where ast.PositionHolder, node Node) Node {
	node.SetLine(where.Line())
	node.SetLastLine(where.LastLine())
	return node
}
