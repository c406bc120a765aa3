package customizations

import (
	"sync"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/assess/builtin"
	"github.com/vitals/vitals/assess/conventions"
	"github.com/vitals/vitals/assess/lua"
	"github.com/vitals/vitals/customizations/catalog"
)

var conventionsRule = &Rule{Origin: Origin{Source: SourceConventions}, Check: builtin.UnlessMisspelt(builtin.WithCauses(conventions.Check))}

var builtinRules = sync.OnceValue(func() []*Rule {
	rules, err := FromDirectory(catalog.FS, "catalog")
	if err != nil {
		panic(err) // it is embedded
	}
	for _, kind := range builtin.Kinds() {
		if kind.Check != nil {
			rules = append(rules, &Rule{Origin: Origin{Ref: "kubernetes", Key: kind.Key()}, Check: kind.Check})
		}
	}
	for _, rule := range rules {
		rule.Source = SourceBuiltin
		if rule.Script != "" {
			rule.Check = builtin.WithCauses(compileOnUse(rule.Script))
		}
	}
	return compile(rules, nil)
})

// compileOnUse spares a cluster the memory of the scripts for operators that it does not have.
func compileOnUse(source string) assess.Check {
	compiled := sync.OnceValues(func() (*lua.Script, error) { return compileShared(source) })
	return assess.CheckFunc(func(obj *assess.Object, env assess.Env) assess.Health {
		script, err := compiled()
		if err != nil {
			return assess.Failed(err)
		}
		return script.Assess(obj, env)
	})
}
