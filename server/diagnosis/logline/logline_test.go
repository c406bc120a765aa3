package logline

import (
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/vitals/vitals/internal/text"
)

var start = time.Date(2026, 3, 2, 10, 0, 0, 0, time.UTC)

type sample struct {
	name, log, want string
	ending          Ending
}

// samples each start with "=== name | ending | the line that tells most". They spell out \e and \r.
func samples(tb testing.TB) (all []sample) {
	tb.Helper()
	data, err := os.ReadFile("testdata/logs.txt")
	if err != nil {
		tb.Fatal(err)
	}
	endings := map[string]Ending{"exited": Exited, "unresponsive": Unresponsive, "killed": Killed}
	for _, part := range strings.Split("\n"+string(data), "\n=== ")[1:] {
		heading, log, _ := strings.Cut(part, "\n")
		fields := strings.SplitN(heading+" ", " | ", 3)
		all = append(all, sample{fields[0], strings.NewReplacer(`\e`, "\x1b", `\r`, "\r").Replace(log), strings.TrimSpace(fields[2]), endings[fields[1]]})
	}
	return all
}

// stamped is a log as the runtime dates it.
func stamped(log string, at time.Time) string {
	var out strings.Builder
	for line := range strings.Lines(log) {
		out.WriteString(at.Format("2006-01-02T15:04:05.000000000Z07:00 ") + line)
	}
	return out.String()
}

func TestTheLineThatTellsMost(t *testing.T) {
	for _, s := range samples(t) {
		t.Run(s.name, func(t *testing.T) {
			forms := map[string]string{"plain": s.log, "with CRLF": strings.ReplaceAll(s.log, "\n", "\r\n")}
			if !slices.Contains([]string{"mysql", "an error of long ago", "a container that is gone", "a request that failed"}, s.name) { // which depend on how their lines start
				forms["stamped"] = stamped(s.log, start)
				forms["after a day's work"] = strings.Repeat("ERROR lost a packet\n"+strings.Repeat("INFO sold one\n", 40), 200) + s.log
			}
			for form, log := range forms {
				if got, found := Find(log, Run{Ending: s.ending}); got.Line != s.want || found != (s.want != "") {
					t.Errorf("%s: got %q, want %q", form, got.Line, s.want)
				}
			}
		})
	}
}

func TestAPanicIsFoundAboveThousandsOfFrames(t *testing.T) {
	log := "a\nb\nc\nd\ne\npanic: boom\n" + strings.Repeat("\ngoroutine 7 [select]:\nmain.work(0x1)\n\t/app/main.go:9 +0x1d\n", 1000)
	got, _ := Find(log, Run{})
	if got.Line != "panic: boom" || len(got.Lines) != 10 || got.Lines[0] != "b" || got.Lines[4] != got.Line {
		t.Errorf("got %q", got)
	}
}

func TestALineFromBeforeTheTroubleExplainsNothing(t *testing.T) {
	log := stamped("ERROR cache miss\n", start)
	for since, want := range map[time.Time]bool{start.Add(-time.Minute): true, start.Add(time.Minute): false} {
		if _, found := Find(log, Run{Ending: Unresponsive, Since: since}); found != want {
			t.Errorf("since %v, found is %t", since, found)
		}
	}
}

func TestAnyExcerptIsFromTheLogBoundedAndMasked(t *testing.T) {
	const secret = "Zq8xV2mK9pL4wN7c"
	key := strings.Repeat(secret, 4)
	planted := []string{
		"ERROR cannot open postgres://shop:" + secret + "@db/shop", "panic: password=" + secret, "FATAL pass\x1b[1mword=" + secret,
		`{"level":"fatal","msg":"refused","error":"token=` + secret + `"}`, `{"level":"fatal","msg":"no","error":"redis:\/\/a:` + secret + `@db"}`,
		`level=fatal msg="sent Authorization: Bearer ` + secret + `"`,
		"ERROR " + strings.Repeat("é", maxLineBytes/2-15) + " mysql://a:" + secret + "@db",
		"-----BEGIN PRIVATE KEY-----\n" + strings.Repeat(key+"\n", 12) + "-----END PRIVATE KEY-----",
		"Error: \xff\x00\u202e\x1b]0;title\x07" + strings.Repeat(" long", 1000), "{", "\t", "thread '", "Caused by:",
	}
	var lines []string
	for _, s := range samples(t) {
		lines = append(lines, strings.Split(s.log, "\n")...)
	}
	for seed := range uint64(1000) {
		random := rand.New(rand.NewPCG(seed, 0))
		var log string
		for range random.IntN(8) {
			from := random.IntN(len(lines))
			log += strings.Join(lines[from:min(len(lines), from+1+random.IntN(6))], "\n") + "\n"
			if random.IntN(2) == 0 {
				log += planted[random.IntN(len(planted))] + "\n"
			}
		}
		if random.IntN(2) == 0 {
			log = stamped(log, start)
		}
		got, _ := Find(log, Run{Ending: Ending(random.IntN(3))})
		if len(got.Lines) > 10 || (got.Line == "") != (len(got.Lines) == 0) {
			t.Fatalf("seed %d: got %q", seed, got)
		}
		for _, line := range append(got.Lines, got.Line) {
			if len(line) > maxLineBytes+len("…") || !utf8.ValidString(line) || strings.ContainsFunc(line, text.IsControl) || strings.Contains(line, secret[:6]) {
				t.Fatalf("seed %d: got %q", seed, line)
			}
		}
		words := strings.FieldsFunc(got.Line, func(r rune) bool { return r < 'a' || r > 'z' })
		if i := slices.IndexFunc(words, func(word string) bool { return len(word) > 1 && !strings.Contains(withoutColours(log), word) }); i >= 0 {
			t.Fatalf("seed %d: %q is not in the log: %q", seed, words[i], got.Line)
		}
	}
}

func BenchmarkFind(b *testing.B) {
	for name, line := range map[string]string{
		"text":   "2026-03-02 10:00:00 INFO [worker-%d] handled an order for a customer in 12 ms, with no trouble at all\n",
		"errors": `{"level":"error","ts":"2026-03-02T10:00:00Z","msg":"cannot handle order %d","error":"dial tcp 10.0.0.1:5432: connection refused"}` + "\n",
	} {
		var log strings.Builder
		for i := 0; log.Len() < 10<<20; i++ {
			fmt.Fprintf(&log, line, i)
		}
		log.WriteString("panic: boom\n")
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if got, _ := Find(log.String(), Run{}); got.Line != "panic: boom" {
					b.Fatal(got)
				}
			}
		})
	}
}
