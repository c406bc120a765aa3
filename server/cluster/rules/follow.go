package rules

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/follow"
)

// filesInterval is short beside the minute that the kubelet takes to update a mounted ConfigMap.
const filesInterval = 3 * time.Second

// Follow puts the rules in force, and gives a function that keeps them so until ctx ends. While a
// path is unreadable its rules from before stay, and a broken rule with no key reports the cause.
// Rules in a form that is not read are logged when they appear.
func (f Files) Follow(book *Book) (run func(context.Context) error, err error) {
	type rulesByPath = map[any][]*customizations.Rule
	var unread follow.Warnings
	files := follow.Files[any, []*customizations.Rule]{Period: filesInterval, Settle: time.Second, Equal: sameRules}
	files.Read = func(previous rulesByPath) (rulesByPath, error) {
		found, all := rulesByPath{}, Contents{}
		defer func() { unread.Log("some rules are not in force", "cause", all.Unread()...) }() // they may explain an error
		for _, p := range f.paths() {
			contents, err := f.load(p)
			all.Add(contents)
			switch {
			case err == nil:
				found[p] = contents.Rules
			case previous == nil: // at the start there is nothing to fall back on
				return nil, err
			default:
				origin := customizations.Origin{Source: p.source, Ref: p.path}
				isPathError := func(rule *customizations.Rule) bool {
					return rule.Origin == origin
				}
				found[p] = append(slices.DeleteFunc(slices.Clone(files.Current[p]), isPathError), &customizations.Rule{Origin: origin, Err: err})
			}
		}
		return found, nil
	}
	err = files.Load()
	book.ReplaceAll(files.Current)
	return func(ctx context.Context) error {
		files.Run(ctx, func([]any) { book.ReplaceAll(files.Current) })
		return nil
	}, err
}

func sameRules(a, b []*customizations.Rule) bool {
	return slices.EqualFunc(a, b, func(a, b *customizations.Rule) bool {
		return a.Origin == b.Origin && a.DataKey == b.DataKey && a.Scope == b.Scope && a.Written() == b.Written() &&
			fmt.Sprint(a.Err) == fmt.Sprint(b.Err)
	})
}
