package logline

import (
	"cmp"
	"strings"

	"github.com/vitals/vitals/internal/text"
)

// maxMatchedBytes is how much of a line the patterns see.
const maxMatchedBytes = 600

var (
	// A level as most formats write it: in capitals, in brackets, between tabs, or before a colon.
	levelWord = text.LazyRegexp(`^(?:[^"=]{0,100}?[^\w/"=-])??(?:(` + strings.ToUpper(levelNames) + `|LOG)(?:[^\w/=-]|$)|[\[:<\t](?i:(` + levelNames + `)) ?[\]>\t])` +
		`|^(?:\S+: )?(?i:(` + levelNames + `))(?: error)?(?:\[\w+\])?:`)

	crashWords = text.LazyRegexp(`^(?:panic: |fatal error: |SIG(?:SEGV|ABRT|BUS|ILL|FPE): |Stack overflow\.|Out of memory\.|Unable to find image)|^# +(?:SIG[A-Z]+ \(|There is insufficient memory)` +
		`|(?:Fatal|Parse) error: |\bOutOfMemory(?:Error|Exception)\b|^MemoryError|heap out of memory|^memory allocation of \d+ bytes failed|Assertion .* failed`)
	complaintWords = text.LazyRegexp(`(?i)\b(?:errors?|fatal|fail(?:s|ed|ure|ing)?|cannot|can't|could ?n[o']t|unable|invalid|illegal|unknown|unrecogni[sz]ed|unsupported|unexpected|` +
		`missing|refused|denied|forbidden|unauthori[sz]ed|unreachable|unavailable|timed out|timeout (?:after|waiting|while|expired)|i/o timeout|deadline exceeded|expired|corrupt\w*|malformed|` +
		`no such|no space|no route|not (?:found|set|defined|permitted|allowed|supported|specified|a directory|a valid)|does ?n[o']t exist|is (?:required|empty|a directory)|must (?:be|specify|set|provide)|` +
		`unbound variable|already in use|read-only file|too many|out of memory|bad (?:address|substitution|interpreter|directive|config\w*)|segmentation fault|core dumped|killed)\b(?:$|[^=/])`)
	harmlessWords = text.LazyRegexp(`(?i)\b(?:0|no|without) (?:errors?|fail\w+)|\b(?:errors?|failed|failures?)"?: ?(?:0|false|null|nil|none)\b|\bignor(?:ed|ing)\b|deprecat|\boptional\b|falling back|using (?:the )?defaults?`)
	// What supervisors, launchers and a program's last words add to a failure that has been told.
	echoWords = text.LazyRegexp(`(?i)\bexit(?:ed|ing)?(?: with)?(?: (?:error|exit|non-zero|return))*(?: (?:status|code))+[ :=]*\d+\W*(?:not expected\W*)?$|returned non-zero exit|\bcommand failed\b[^:]*$|` +
		`(?:^|[\]:] +|(?:error|fatal)\W+)(?:aborting|aborted|exiting|terminating|giving up|shutting down(?:: \w+)?)(?: now| due to (?:\w+ )?errors?| after (?:\w+ )?errors?)?\W*$|` +
		`(?:application|server|service) (?:run |startup )?failed(?: to start)?\W*(?:exiting\W*)?$|worker failed to boot|^npm (?:err!|error) (?:code|errno|path|command|signal|lifecycle|a complete|this is|failed at|workspace|location|\S+@\S+ \S+: | )|^make(?:\[\d+\])?: \*\*\*|` +
		`\berror(?:s|\(s\))? found in|\b(?:test|start-?up|initiali[sz]ation) failed\W*$|a fatal (?:exception has occurred|error has been detected)|could not create the java virtual machine|app crashed|fatal state|\(core dumped\)|\bexited unexpectedly\b`)
	signalWords = text.LazyRegexp(`(?i)\b(?:received|caught|got|handling|trapped)\b.{0,30}\b(?:sig(?:term|int|quit)|signal(?:\W+(?:15|term\w*|interrupt|quit)\b|\W*$))|\bsig(?:term|int|quit)\W.{0,20}(?:received|caught)|` +
		`received (?:a )?(?:fast|smart) shutdown|(?:shutdown|termination) signal`)
	stoppingWords = text.LazyRegexp(`(?i)\b(?:shutting down|shutdown (?:initiated|started|requested)|graceful(?:ly)? (?:shut|stop)\w*)\b`)
	tidyingWords  = text.LazyRegexp(`(?i)\b(?:shut ?down|stop(?:ping|ped)|clos(?:ing|ed)|exit(?:ing|ed)?|terminat(?:ing|ed)|draining|flush(?:ing|ed)|clean(?:ing)? ?up|destroy\w*|releas(?:ing|ed)|pausing|(?:good)?bye)\b`)
	// The errors that shutting down causes.
	cancelledWords = text.LazyRegexp(`context cancell?ed|[Ss]erver closed\W*$|use of closed network connection|InterruptedException|KeyboardInterrupt|^SystemExit|CancelledError|(?:Task|Operation)CanceledException|due to administrator command`)
	servingWords   = text.LazyRegexp(`(?i)\b(?:listening (?:on|at)|ready to (?:accept|serve|handle)|started \w+ in \d|(?:server|application) (?:is )?(?:started|ready|running)|startup complete|reconnected|recovered|` +
		`connected to|connection established|successfully connected|retry succeeded)\b`)
	request      = text.LazyRegexp(`\b(?:GET|HEAD|POST|PUT|PATCH|DELETE) +"?/\S*(?: HTTP/[\d.]+"? \d{3}\b| \d{3}\b)`)
	probeRequest = text.LazyRegexp(`kube-probe/|\b(?:GET|HEAD) +"?\S*/(?:health|ready|readiness|live|ping|metrics)`)
)

const levelNames = `trace|debug|dbg|info|inf|notice|note|system|warning|warn|wrn|error|erro|err|fail|severe|fatal|fata|ftl|critical|crit|emerg|alert|panic`

// rankOfLevel is what a level says of a record, and complaint at most for a warning.
func rankOfLevel(level string) rank {
	switch strings.ToLower(level) {
	case "fatal", "fata", "ftl", "f", "critical", "crit", "emerg", "emergency", "panic", "dpanic", "60":
		return fatal
	case "error", "erro", "err", "e", "fail", "severe", "alert", "50":
		return failure
	case "warning", "warn", "wrn", "w", "40", "":
		return complaint
	}
	return ordinary
}

// classify says what a line is. Some lines are known only by their neighbours.
func classify(lines []string, i int) clue {
	line := lines[i]
	if r, words, known := inTrace(lines, i); known {
		if r > echo && r < fatal {
			r = discount(r, head(words))
		}
		return clue{r, words, i}
	}
	if record, ok := parseRecord(line); ok {
		return clue{rankOf(record.level, record.text), cmp.Or(record.text, line), i}
	}
	var level string
	if m := levelWord().FindStringSubmatch(line[:min(len(line), 120)]); m != nil {
		level = cmp.Or(m[1:]...)
	}
	if rankOfLevel(level) != ordinary && crashWords().MatchString(head(line)) {
		return clue{fatal, line, i}
	}
	return clue{rankOf(level, line), line, i}
}

func head(line string) string { return line[:min(len(line), maxMatchedBytes)] }

// rankOf goes by a record's level, which may be "", and then by its words.
func rankOf(level, words string) rank {
	words = head(words)
	r := rankOfLevel(level)
	switch {
	case r < fatal && signalWords().MatchString(words):
		return signalled
	case r > complaint:
		return discount(r, words)
	case request().MatchString(words) || strings.Contains(words, "kube-probe/"):
		if probeRequest().MatchString(words) {
			return filler
		}
		return ordinary
	case r == complaint && complaintWords().MatchString(words) && !harmlessWords().MatchString(words):
		return discount(r, words)
	case stoppingWords().MatchString(words):
		return stopping
	case tidyingWords().MatchString(words):
		return tidying
	case servingWords().MatchString(words):
		return serving
	}
	return ordinary
}

// discount lowers the rank of an error that only follows from another.
func discount(r rank, words string) rank {
	switch {
	case cancelledWords().MatchString(words):
		return min(r, echo)
	case echoWords().MatchString(words):
		return echo
	}
	return r
}
