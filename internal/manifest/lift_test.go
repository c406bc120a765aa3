package manifest

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/unicode"
)

type dice struct{ *rand.Rand }

func (d dice) pick(choices ...string) string { return choices[d.IntN(len(choices))] }

func indent(text, by string) string {
	return by + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n"+by) + "\n"
}

// yamlList has, inside its items, all that could be taken for the start of another or the end of the list.
func (d dice) yamlList() string {
	var items strings.Builder
	margin, anchored := d.pick("", "", "  "), false
	for i := range 1 + d.IntN(12) {
		field := d.pick("",
			"script: |\n  - not an item\n  kind: List\n", "kept: |+\n  text\n\n", "folded: one\n  - two\n",
			"items:\n- a\n- b: [c,\n    d]\n", "quoted: \"one\n<- two\n<kind: List\"\n", "single: 'one\n<- two'\n", "flow: [one\n<- two]\n",
			"shared: &a {n: "+fmt.Sprint(i)+"}\n", "shared: &a {n: "+fmt.Sprint(i)+"}\n", "glob: a*a &b\n", "on: [yes, 012, 1.50, é]\n")
		if anchored && d.IntN(2) == 0 {
			field += d.pick("again: *a\n", "<<: *a\n", "chain: &c [*a]\nend: *c\n")
		}
		anchored = anchored || strings.Contains(field, "&a")
		fields := d.pick("apiVersion: v1\nkind: Pod\n", "apiVersion: v1\nkind: Pod\n", "") + fmt.Sprintf("metadata: {name: p%d}\n", i) + field
		item := indent(d.pick("- ", "- ", "-\n  ", "- # note\n  ", "- &whole\n  ")+indent(fields, "  ")[2:], margin)
		items.WriteString(strings.ReplaceAll(item, "  <-", "-") + d.pick("", "", "\n", "# - note\n"))
	}
	kind := d.pick("kind: List\n", "kind: List\n", "kind: PodList\n", "kind: AllowList\nmetadata: {name: a}\n", "")
	opening := d.pick("items:\n", "items:\n", "items: # all\n\n", "\"items\":\n")
	return d.pick(
		"apiVersion: v1\n"+opening+items.String()+kind+d.pick("", "", "more:\n- a\n- b\n", "last: *a\n", "items: []\n"),
		"# note\napiVersion: &a v1\n"+kind+opening+items.String(),
		"apiVersion: v1\n"+kind+"spec:\n"+indent(opening+items.String(), "  "),
		"apiVersion: v1\n"+kind+"note: |\n"+indent(opening+items.String(), "  "),
		items.String())
}

func (d dice) jsonList() string {
	var items []any
	for i := range 1 + d.IntN(12) {
		item := d.pick(`"apiVersion":"v1","kind":"Pod",`, `"kind":"Pod","apiVersion":"v1",`, "") + fmt.Sprintf(`"metadata":{"name":"p%d"}`, i) +
			d.pick("", `,"items":[1,2]`, `,"z":"],\"<é\u00e9\u2028\b","a":2,"a":3`, `,"z":{"b":[],"a":{}},"y":null`)
		items = append(items, json.RawMessage("{"+item+"}"))
		if d.IntN(4) == 0 {
			items = append(items, 1234)
		}
	}
	list, _ := json.MarshalIndent(items, "", "    ")
	if d.IntN(2) == 0 {
		list, _ = json.Marshal(items)
	}
	kind := d.pick(`"kind": "List"`, `"kind": "PodList"`, `"kind": "AllowList", "metadata": {"name": "a"}`)
	return d.pick(
		fmt.Sprintf("{\n\"apiVersion\": \"v1\",\n\"items\": %s,\n%s}\n", list, kind),
		fmt.Sprintf(`{"apiVersion": "v1", %s, "spec": {"items": [1]}, "items": %s}`, kind, list),
		string(list)+"\n")
}

func (d dice) stream() string {
	var text string
	for range 1 + d.IntN(3) {
		text += d.pick(d.yamlList(), d.yamlList(), d.jsonList(), d.jsonList()+d.jsonList()+d.jsonList()) + d.pick("\n---\n", "\n...\n", "\n--- # note\n")
	}
	switch at := d.IntN(len(text)); d.IntN(4) {
	case 0:
		text = text[:at]
	case 1:
		text = text[:at] + d.pick("\"", "[", "}", "\n", ": ", "\n- ", "\t", " ", "*none ", "{{ a }}", "\n- .inf\n", strings.Repeat("[", 255)+strings.Repeat("]", 255)+",") + text[at:]
	}
	return strings.ToValidUTF8(text, "")
}

// advice may rest on text that has been lifted, and so parsed without fault.
var advice = regexp.MustCompile(`(?m) \(YAML is indented.*`)

func outcome(file File) (lines []string) {
	for obj := range Each(file.Objects) {
		lines = append(lines, obj.JSON())
	}
	return append(lines, advice.ReplaceAllString(fmt.Sprint(file.Err), ""))
}

func TestAnItemAtATimeGivesWhatTheWholeDoes(t *testing.T) {
	for seed := range uint64(200) {
		d := dice{rand.New(rand.NewPCG(seed, 0))}
		text := d.stream()
		saved := strings.ReplaceAll(text, "\n", d.pick("\n", "\r\n", "\r"))
		if d.IntN(4) == 0 {
			saved, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(saved)
		}
		whole, lifted := read(strings.NewReader(text), math.MaxInt), read(iotest.OneByteReader(strings.NewReader(saved)), 1+d.IntN(300))
		if diff := cmp.Diff(outcome(whole), outcome(lifted)); diff != "" {
			t.Fatalf("seed %d:\n%q\n%s", seed, text, diff)
		}
	}
}

func TestALongInputIsNeverHeldWhole(t *testing.T) {
	const count, batch = 500, 1000
	const inYAML, inJSON = "- apiVersion: v1\n  kind: Pod\n  metadata: *a\n", `{"apiVersion": "v1", "kind": "Pod"}`
	for name, text := range map[string]string{
		"YAML":          "apiVersion: v1\nitems:\n" + strings.Replace(strings.Repeat(inYAML, count), "*a", "&a {}", 1) + "kind: List\n",
		"indented YAML": "kind: List\nmetadata: &a {}\nitems:\n" + indent(strings.Repeat(inYAML, count), "  "),
		"YAML sequence": "# pods\n" + strings.ReplaceAll(strings.Repeat(inYAML, count), "*a", "{}"),
		"JSON":          `{"items": [` + strings.Repeat(inJSON+",\n", count-1) + inJSON + `], "kind": "List"}`,
		"one-line JSON": "[" + strings.Repeat(inJSON+",", count-1) + inJSON + "]",
		"JSON lines":    strings.Repeat(inJSON+"\n", count),
	} {
		var u unroller
		r := &reader{batchBytes: batch, maxBytes: 5 * batch, take: u.take}
		if err := r.read(strings.NewReader(text)); err != nil || len(u.objects) != count {
			t.Errorf("%s: got %d objects and %v", name, len(u.objects), err)
		}
	}
}

type endless string

func (e endless) Read(p []byte) (int, error) { return copy(p, e), nil }

func TestAnEndlessDocumentIsRefusedWithItsCause(t *testing.T) {
	filler := endless(strings.Repeat("x", 4000) + "\n")
	for start, want := range map[string]string{
		"a: b\n---\n":                         "document 2 (line 2): larger than the limit of 128 MiB",
		"items:\n- a: b\n- a: b: c\n- a: b\n": "document 1 (line 1): invalid YAML at line 3",
		"{\"items\": [\n{},\n{]":              "document 1 (line 1): invalid JSON at line 3",
	} {
		r := reader{batchBytes: 100, maxBytes: 1 << 20, take: func(Document) {}}
		if err := r.read(io.MultiReader(strings.NewReader(start), filler)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", start, err, want)
		}
	}
}
