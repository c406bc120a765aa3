package text

import (
	"regexp"
	"sync"
)

// LazyRegexp compiles an expression when it is first needed, so that an idle service does not hold it.
func LazyRegexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
