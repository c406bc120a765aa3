package assess_test

import (
	"cmp"
	"encoding/json"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/vitals/vitals/assess"
)

func parse(t *testing.T, fields string) *assess.Object {
	t.Helper()
	obj, err := assess.Parse(`{"apiVersion": "example.com/v1", "kind": "Widget", ` + fields + `}`)
	if err != nil {
		t.Fatal(err)
	}
	return obj
}

func TestParseRefusesWhatIsNoObject(t *testing.T) {
	for input, want := range map[string]string{
		`[]`:                               "expected a map",
		`{"apiVersion": "v1"}`:             "kind must be a string",
		`{"kind": "Pod", "apiVersion": 1}`: "apiVersion must be a string",
		`{"kind": "Pod", "apiVersion": "v1", "metadata": []}`:              "metadata must be a map",
		`{"kind": "Pod", "apiVersion": "v1", "metadata": {"name": ["a"]}}`: "metadata.name must be a string",
	} {
		if _, err := assess.Parse(input); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", input, err, want)
		}
	}
}

func TestParseDropsManagedFieldsAndNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for range 200 {
		fields := []string{
			`"managedFields" : [{"time": "2026-03-02T10:00:00Z", "fieldsV1": {"f:spec": {}}}, {"time": "2026-01-01T00:00:00Z"}]`,
			`"name": "managedFields"`, `"labels": {"managedFields": "x"}`, `"uid":"u"`,
		}[:1+random.IntN(4)]
		random.Shuffle(len(fields), func(i, j int) { fields[i], fields[j] = fields[j], fields[i] })
		space := []string{"", " ", "\n\t"}[random.IntN(3)]
		input := space + `{"spec": {"managedFields": 1}, "apiVersion": "v1", "kind": "K", "metadata":` + space +
			`{` + space + strings.Join(fields, space+","+space) + space + `}}`

		obj, err := assess.Parse(input)
		var got, want map[string]any
		if err != nil || json.Unmarshal([]byte(obj.JSON()), &got) != nil || json.Unmarshal([]byte(input), &want) != nil {
			t.Fatalf("%s gave %+v, %v", input, obj, err)
		}
		delete(want["metadata"].(map[string]any), "managedFields")
		if !reflect.DeepEqual(got, want) || obj.LastWrite.Format(time.RFC3339) != "2026-03-02T10:00:00Z" {
			t.Fatalf("%s gave %s, last written %v", input, obj.JSON(), obj.LastWrite)
		}
	}
}

func TestDeletionComesBeforeTheCheck(t *testing.T) {
	obj := parse(t, `"metadata": {"deletionTimestamp": "2026-03-02T10:00:30Z", "deletionGracePeriodSeconds": 30, "finalizers": ["a.io/x", "b.io/y"]}`)
	got := assess.Run(obj, assess.Always(assess.Health{Status: assess.Healthy}), time.Time{})
	if got.Status != assess.Progressing || got.Message != "Pending deletion, held by finalizers: a.io/x, b.io/y" ||
		got.Since.Format(time.RFC3339) != "2026-03-02T10:00:00Z" {
		t.Errorf("got %+v", got)
	}
}

func TestACheckThatPanicsGivesUnknown(t *testing.T) {
	check := assess.CheckFunc(func(*assess.Object, assess.Env) assess.Health { panic("boom") })
	if got := assess.Run(parse(t, `"spec": {}`), check, time.Time{}); got.Status != assess.Unknown || !strings.Contains(got.Message, "boom") {
		t.Errorf("got %+v", got)
	}
}

func TestMessagesAreShortValidText(t *testing.T) {
	got := assess.Run(parse(t, `"spec": {}`), assess.Always(assess.Health{Message: "\xff" + strings.Repeat("é", assess.MaxMessageBytes)}), time.Time{})
	if len(got.Message) > assess.MaxMessageBytes || !utf8.ValidString(got.Message) || !strings.HasSuffix(got.Message, "é…") {
		t.Errorf("got %d bytes that end in %q", len(got.Message), got.Message[len(got.Message)-8:])
	}
}

func TestARememberedFailureIsMasked(t *testing.T) {
	const secret, masked = "password=hunter22", "password=***"
	for _, message := range []string{secret, "something else"} {
		failure := &assess.Failure{Message: secret}
		got := assess.Run(parse(t, `"spec": {}`), assess.Always(assess.Health{Message: message, Failure: failure}), time.Time{})
		if got.Failure.Message != masked || failure.Message != secret {
			t.Errorf("beside %q: got %q, and the check's own became %q", message, got.Failure.Message, failure.Message)
		}
	}
}

func TestBegan(t *testing.T) {
	const conditions = `"status": {"conditions": [
		{"type": "Ready", "message": "disk full", "lastTransitionTime": "2026-01-01T00:00:00Z"},
		{"type": "Synced", "reason": "Paused", "lastTransitionTime": "2026-02-01T00:00:00Z"},
		{"type": "Other", "lastTransitionTime": "2026-03-01T00:00:00Z"}]}`
	const metadata = `"metadata": {"creationTimestamp": "2025-01-01T00:00:00Z", "managedFields": [
		{"time": "2025-06-01T00:00:00Z", "fieldsV1": {"f:status": {}}}, {"time": "2025-07-01T00:00:00Z", "fieldsV1": {"f:metadata": {}}}]}`
	for _, test := range []struct{ fields, message, want string }{
		{conditions, "Ready: disk full", "2026-01-01"},
		{conditions, "Paused", "2026-02-01"},
		{conditions, "something else", "2026-03-01"},
		{metadata, "", "2025-01-01"},
		{metadata + `, "status": {"phase": "Failed"}`, "", "2025-06-01"},
		{`"status": {"conditions": [{"lastTransitionTime": "1970-01-01T00:00:00Z"}, 7]}`, "", "0001-01-01"},
	} {
		if got := assess.Began(parse(t, test.fields), assess.Health{Message: test.message}).Format(time.DateOnly); got != test.want {
			t.Errorf("%q of %s: got %s, want %s", test.message, test.fields, got, test.want)
		}
	}
}

func TestParseItemAgreesWithParseAndKeepsNothing(t *testing.T) {
	const managed = `"managedFields": [{"time": "2026-01-02T03:04:05Z"}]`
	for _, metadata := range []string{``, `"name": "a"`, managed, managed + ` , "name": "a"`, `"name": "a", ` + managed, `"name": "a",` + managed + `,"namespace": "b"`} {
		for _, own := range []string{``, `"kind": "Own", "apiVersion": "own/v1", `} {
			fields := `"metadata": { ` + metadata + ` }, "spec": {"kind": "Other"}}`
			want, err := assess.Parse(`{` + cmp.Or(own, `"kind": "Widget", "apiVersion": "example.com/v1", `) + fields)
			if err != nil {
				t.Fatal(err)
			}
			item := []byte(" \n{" + own + fields)
			got, err := assess.ParseItem(item, "example.com/v1", "Widget")
			clear(item)
			if err != nil || got.Ref() != want.Ref() || !got.LastWrite.Equal(want.LastWrite) || got.Spec.Raw != want.Spec.Raw ||
				got.Metadata.Raw != want.Metadata.Raw || !json.Valid([]byte(got.JSON())) {
				t.Errorf("got %+v, %v; want %+v", got, err, want)
			}
		}
	}
	for _, item := range []string{``, `null`, `{}`, `{ }`, `[]`, `{"kind": 1}`} {
		if _, err := assess.ParseItem([]byte(item), "v1", "Pod"); err == nil {
			t.Errorf("%q was read as an object", item)
		}
	}
}
