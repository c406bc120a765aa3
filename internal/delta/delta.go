// Package delta compresses a text against others that are much like it.
//
// It is LZ77 over a window that the caller fills. General compressors can start from a dictionary
// too, but keep or build tens of kilobytes for each one, and here every workload has its own.
package delta

import (
	"encoding/binary"
	"encoding/hex"
	"math"
	"math/bits"
)

// A delta is a series of steps, each of which adds literal bytes and then copies earlier ones:
//
//	uvarint  the number of literal bytes, shifted left over the flags
//	bytes    those, or half as many with hexFlag
//	uvarint  the number of bytes to copy
//	uvarint  how far back they are, with distanceFlag
const (
	// hexFlag says that each literal byte stands for two lower-case hex digits, as in IDs and digests.
	hexFlag = 1 << iota
	// distanceFlag is clear for a copy that keeps in step with the last one from the window.
	distanceFlag
	flagBits = iota
)

const (
	hashBits = 13
	// A match is found by its first hashed bytes, or is taken from inStep bytes if it needs no distance.
	hashed, inStep = 6, 3
	// stride is how densely the window is indexed. A match that is found late is followed backwards.
	stride = 3
	// minHex is the shortest run of hex digits that pays for a step of its own.
	minHex = 10
	// word is how many bytes are read at a time.
	word = 8
)

// An Encoder is for one goroutine. The zero value is ready to use.
type Encoder struct {
	// seen holds the latest position of each hash.
	seen [1 << hashBits]uint32
}

func load(text []byte, at int) uint64 { return binary.LittleEndian.Uint64(text[at:]) }

func hash(text []byte, at int) uint64 {
	return (load(text, at) << (64 - 8*hashed)) * 0x9e3779b185ebca87 >> (64 - hashBits)
}

// Encode appends to out the delta that gives text[start:] from the window text[:start].
func (e *Encoder) Encode(out, text []byte, start int) []byte {
	clear(e.seen[:])
	last := len(text) - word
	for at := 0; at < min(start, last); at += stride {
		e.seen[hash(text, at)] = uint32(at)
	}
	done, usual := start, 0
	for at := max(start, 1); at <= last; {
		slot := &e.seen[hash(text, at)]
		distance, length := match(text, at, at-int(*slot), usual)
		*slot = uint32(at)
		if length == 0 {
			at++
			continue
		}
		for at > done && at > distance && text[at-1] == text[at-1-distance] {
			at, length = at-1, length+1
		}
		out = appendStep(out, text[done:at], length, distance, distance != usual)
		if at-distance < start {
			usual = distance
		}
		at += length
		done = at
	}
	if done < len(text) {
		out = appendStep(out, text[done:], 0, 0, false)
	}
	return out
}

// match chooses between two distances. Its length is 0 if neither is worth a step.
func match(text []byte, at, found, usual int) (distance, length int) {
	if usual > 0 {
		if same := common(text[at:], text[at-usual:]); same >= inStep {
			distance, length = usual, same
		}
	}
	if found > 0 && found != usual {
		if same := common(text[at:], text[at-found:]); same >= hashed && same > length+2 {
			return found, same
		}
	}
	return distance, length
}

// common is the length of the prefix that a shares with b, which is no shorter.
func common(a, b []byte) (n int) {
	for ; n+word <= len(a); n += word {
		if differing := load(a, n) ^ load(b, n); differing != 0 {
			return n + bits.TrailingZeros64(differing)/8
		}
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}

func appendStep(out, literal []byte, length, distance int, withDistance bool) []byte {
	flags := 0
	for {
		from, to := findHex(literal)
		if from == to {
			break
		}
		if from > 0 {
			out = append(appendLiteral(out, literal[:from], 0), 0)
		}
		if to == len(literal) {
			literal, flags = literal[from:], hexFlag
			break
		}
		out, literal = append(appendLiteral(out, literal[from:to], hexFlag), 0), literal[to:]
	}
	if withDistance {
		flags |= distanceFlag
	}
	out = binary.AppendUvarint(appendLiteral(out, literal, flags), uint64(length))
	if withDistance {
		out = binary.AppendUvarint(out, uint64(distance))
	}
	return out
}

// findHex gives the bounds of the first long run of hex digits, cut to an even length, or equal bounds.
func findHex(text []byte) (from, to int) {
	for ; to < len(text); to++ {
		if c := text[to]; '0' <= c && c <= '9' || 'a' <= c && c <= 'f' {
			continue
		}
		if to-from >= minHex {
			break
		}
		from = to + 1
	}
	if to-from < minHex {
		return 0, 0
	}
	return from + (to-from)%2, to
}

func appendLiteral(out, literal []byte, flags int) []byte {
	if flags&hexFlag == 0 {
		return append(binary.AppendUvarint(out, uint64(len(literal)<<flagBits|flags)), literal...)
	}
	out, _ = hex.AppendDecode(binary.AppendUvarint(out, uint64(len(literal)/2<<flagBits|flags)), literal) // findHex has checked it
	return out
}

// Decode appends to a window the text that was encoded against it, or against its end.
// The delta must be one that Encode gave.
func Decode(window, delta []byte) []byte { return DecodeStart(window, delta, math.MaxInt) }

// DecodeStart is [Decode], but may stop once it has so many bytes of the text.
func DecodeStart(window, delta []byte, size int) []byte {
	next := func() int {
		value, size := binary.Uvarint(delta)
		delta = delta[size:]
		return int(value)
	}
	text, usual := window, 0
	for len(delta) > 0 && len(text)-len(window) < size {
		head := next()
		literal := delta[:head>>flagBits]
		delta = delta[len(literal):]
		if head&hexFlag != 0 {
			text = hex.AppendEncode(text, literal)
		} else {
			text = append(text, literal...)
		}
		length, distance := next(), usual
		if head&distanceFlag != 0 {
			distance = next()
		}
		from := len(text) - distance
		if from < len(window) {
			usual = distance
		}
		for length > 0 { // a copy may overlap what it writes
			part := text[from:min(from+length, len(text))]
			text, length = append(text, part...), length-len(part)
		}
	}
	return text
}
