package delta_test

import (
	"bytes"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/vitals/vitals/internal/delta"
)

func roundTrip(t *testing.T, e *delta.Encoder, window, text []byte) (size int) {
	t.Helper()
	both := slices.Concat(window, text)
	encoded := e.Encode(nil, both, len(window))
	if got := delta.Decode(slices.Clone(window), encoded); !bytes.Equal(got, both) {
		t.Fatalf("against %q, %q came back as %q", window, text, got[len(window):])
	}
	if got := delta.DecodeStart(slices.Clone(window), encoded, len(text)/2); !bytes.HasPrefix(both, got) || len(got) < len(window)+len(text)/2 {
		t.Fatalf("against %q, %q starts with %q", window, text, got[len(window):])
	}
	return len(encoded)
}

// scribble mixes noise, hex digits, runs and pieces of what came before.
func scribble(r *rand.Rand, before []byte) (text []byte) {
	for range r.IntN(30) {
		alphabet := []string{"0123456789abcdef", "0123456789abcdefABg-", "a", "ab", "\x00\xff\"{}"}[r.IntN(5)]
		if all := slices.Concat(before, text); len(all) > 0 && r.IntN(2) == 0 {
			from := r.IntN(len(all))
			text = append(text, all[from:min(len(all), from+r.IntN(300))]...)
			continue
		}
		for range r.IntN(70) {
			text = append(text, alphabet[r.IntN(len(alphabet))])
		}
	}
	return text
}

func TestAnyTextComesBack(t *testing.T) {
	r, e := rand.New(rand.NewPCG(1, 2)), &delta.Encoder{}
	for range 2000 {
		window := scribble(r, nil)
		roundTrip(t, e, window, scribble(r, window))
	}
}

func TestASmallEditCostsLittle(t *testing.T) {
	window := make([]byte, 200_000)
	_, _ = rand.NewChaCha8([32]byte{}).Read(window)
	text := slices.Concat(window[:900], []byte("0123456789abcdef0f1e2d3c4b5a6978"), window[950:])
	if size := roundTrip(t, &delta.Encoder{}, window[:8000], text[:7000]); size > 40 {
		t.Errorf("32 hex digits took %d bytes", size)
	}
	roundTrip(t, &delta.Encoder{}, window, text)
}

func FuzzAnyTextComesBack(f *testing.F) {
	f.Add([]byte(`{"uid":"0123456789abcdef"}`), []byte(`{"uid":"fedcba9876543210f","uid":""}`))
	f.Fuzz(func(t *testing.T, window, text []byte) { roundTrip(t, &delta.Encoder{}, window, text) })
}
