package synthetic

import (
	"fmt"
	"hash/fnv"
	"math/rand/v2"
	"strings"
	"time"
)

var words = strings.Fields(`account admin alert analytics archive asset audit auth backup batch billing booking broker budget
	cache campaign cart catalog channel chat checkout claim client cluster comment config consent content coupon courier credit
	customer dashboard delivery device digest dispatch document driver edge email engine export feature feed fleet forecast fraud
	gateway geo graph identity image import index ingest insight inventory invoice journal label ledger lookup loyalty mailer
	market media member merchant metrics mobile model notify offer order partner payment payout photo planner policy portal
	pricing profile promo quota ranking rating receipt refund region render report review reward risk router sales scheduler
	search segment session settle shipping signal social stock storage stream supply support survey sync tax tenant ticket
	token tracking trade travel upload vault vendor video wallet warehouse webhook worker`)

type random struct{ *rand.Rand }

// random gives each thing a stream of its own, so that it can be made again without the others.
func (c Cluster) random(thing ...any) random {
	name := fnv.New64a()
	fmt.Fprintln(name, thing...)
	return random{rand.New(rand.NewPCG(c.Seed, name.Sum64()))}
}

func (r random) between(low, high int) int { return low + r.IntN(high-low+1) }

func (r random) age(low, high time.Duration) time.Duration {
	return low + time.Duration(r.Int64N(int64(high-low)))
}

func (r random) oneOf(choices ...string) string { return choices[r.IntN(len(choices))] }

func (r random) word() string { return r.oneOf(words...) }

func (r random) text(alphabet string, length int) string {
	text := make([]byte, length)
	for i := range text {
		text[i] = alphabet[r.IntN(len(alphabet))]
	}
	return string(text)
}

func (r random) hex(length int) string { return r.text("0123456789abcdef", length) }

// suffixLetters are those that Kubernetes adds to a generated name.
const suffixLetters = "bcdfghjklmnpqrstvwxz2456789"

func (r random) suffix(length int) string { return r.text(suffixLetters, length) }

// distinctSuffix looks random, but differs for each of 14 million numbers in a row, as an API server would see to.
func distinctSuffix(number int) string {
	suffix := make([]byte, 5)
	number *= 7_368_787 // which has no factor in common with the number of letters
	for i := range suffix {
		suffix[i], number = suffixLetters[number%len(suffixLetters)], number/len(suffixLetters)
	}
	return string(suffix)
}

func (r random) uid() string {
	return r.hex(8) + "-" + r.hex(4) + "-4" + r.hex(3) + "-" + r.text("89ab", 1) + r.hex(3) + "-" + r.hex(12)
}

func (r random) version() int { return r.between(10_000_000, 99_999_999) }

func (r random) release() string {
	return fmt.Sprintf("%d.%d.%d", r.IntN(9), r.IntN(40), r.IntN(20))
}

// setting gives the name of an environment variable, and the JSON member that sets it.
func (r random) setting() (name, value string) {
	name = strings.ToUpper(r.word() + "_" + r.word())
	switch r.IntN(7) {
	case 0:
		return name + "_URL", fmt.Sprintf(`"value":"https://%s-%s.%s.svc.cluster.local:%d/v%d"`, r.word(), r.word(), r.word(), r.between(3000, 9999), r.between(1, 3))
	case 1:
		return name + "_PASSWORD", fmt.Sprintf(`"valueFrom":{"secretKeyRef":{"name":"%s-%s","key":%q}}`, r.word(), r.suffix(10), r.word())
	case 2:
		return name + "_ID", fmt.Sprintf(`"value":%q`, r.uid())
	case 3:
		return name + "_KEY", fmt.Sprintf(`"value":%q`, r.hex(32))
	case 4:
		return name + "_ENABLED", fmt.Sprintf(`"value":%q`, r.oneOf("true", "false"))
	case 5:
		return name + "_TIMEOUT_MS", fmt.Sprintf(`"value":"%d"`, 50*r.between(1, 600))
	default:
		return name + "_TOPIC", fmt.Sprintf(`"value":"%s.%s.%s"`, r.word(), r.word(), r.suffix(6))
	}
}
