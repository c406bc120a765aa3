package graph

import (
	"strings"
	"sync"

	"github.com/vitals/vitals/internal/delta"
)

const (
	// maxExemplarBytes bounds what a kind costs beyond its objects.
	maxExemplarBytes = 16 << 10
	// maxKeyframes bounds a chain of them, which is decoded whole. A pod's runs through its ReplicaSet to its Deployment.
	maxKeyframes = 4
)

// packed is an object's JSON, held as its difference from a sibling or an earlier version. It is immutable.
type packed struct {
	key *keyframe
	// delta is empty if the keyframe is this very object.
	delta string
}

// A keyframe is an object that others may be packed against, and lasts as long as they do. It is
// itself packed against its kind's exemplar and its owner, which holds its template. It is immutable.
type keyframe struct {
	exemplar *string
	owner    *keyframe // or nil
	delta    string
}

// packer compresses the objects of one cache.
type packer struct {
	// exemplar is the first of them, which has the field names and defaults of the rest.
	exemplar *string
}

// packHints is what an object probably resembles. Any of it may be nil.
type packHints struct{ sibling, earlier, owner *keyframe }

type scratch struct {
	text, delta []byte
	encoder     delta.Encoder
	// The text still holds this keyframe, if it is set, from keyStart to keyEnd.
	key              *keyframe
	keyStart, keyEnd int
}

var scratches = sync.Pool{New: func() any { return new(scratch) }}

// pack leaves out what the JSON has in common with known, which unpack must be given too.
func (p *packer) pack(json string, like packHints, known ...string) packed {
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	if p.exemplar == nil {
		p.exemplar = new(strings.Clone(json[:min(len(json), maxExemplarBytes)]))
	}
	key := like.earlier
	if like.sibling != nil && like.sibling.exemplar == p.exemplar {
		key = like.sibling
	}
	if key != nil {
		// An object that has drifted far starts afresh, and so lets go of a keyframe that no longer helps.
		s.encode(s.window(key, known), json)
		if len(s.delta) <= len(key.delta)*3/4 {
			return packed{key, string(s.delta)}
		}
	}
	key = &keyframe{exemplar: p.exemplar}
	if like.owner.depth() < maxKeyframes {
		key.owner = like.owner
	}
	s.text, s.key = s.text[:0], nil
	s.encode(s.keyframeWindow(key), json)
	key.delta = string(s.delta)
	return packed{key: key}
}

// unpack gives the JSON.
func (p packed) unpack(known ...string) string {
	if p.key == nil {
		return ""
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	s.window(p.key, known)
	if p.delta == "" {
		return string(s.text[s.keyStart:s.keyEnd])
	}
	start := s.decode(p.delta)
	return string(s.text[start:])
}

// start gives the JSON's first bytes, or all if it is shorter.
func (p packed) start(size int, known ...string) string {
	if p.key == nil {
		return ""
	}
	s := scratches.Get().(*scratch)
	defer scratches.Put(s)
	encoded := p.delta
	if encoded == "" {
		s.text, s.key, encoded = s.text[:0], nil, p.key.delta
		s.keyframeWindow(p.key)
	} else {
		s.window(p.key, known)
	}
	from := len(s.text)
	s.delta = append(s.delta[:0], encoded...)
	s.text = delta.DecodeStart(s.text, s.delta, size)
	return string(s.text[from:min(from+size, len(s.text))])
}

func (k *keyframe) depth() (depth int) {
	for ; k != nil; k = k.owner {
		depth++
	}
	return depth
}

// The methods below add to the text, and give the offset at which the window or the object begins.

func (s *scratch) window(key *keyframe, known []string) int {
	if s.key != key {
		s.text = s.text[:0]
		s.key, s.keyStart = key, s.addKeyframe(key)
		s.keyEnd = len(s.text)
	}
	s.text = s.text[:s.keyEnd]
	for _, text := range known {
		s.text = append(s.text, text...)
	}
	return s.keyStart
}

// keyframeWindow has the owner last, since the encoder prefers the later of two matches.
func (s *scratch) keyframeWindow(k *keyframe) int {
	owner := len(s.text)
	if k.owner != nil {
		owner = s.addKeyframe(k.owner)
	}
	window := len(s.text)
	s.text = append(append(s.text, *k.exemplar...), s.text[owner:window]...)
	return window
}

func (s *scratch) addKeyframe(k *keyframe) int {
	s.keyframeWindow(k)
	return s.decode(k.delta)
}

func (s *scratch) decode(encoded string) int {
	start := len(s.text)
	s.delta = append(s.delta[:0], encoded...)
	s.text = delta.Decode(s.text, s.delta)
	return start
}

func (s *scratch) encode(window int, json string) {
	start := len(s.text)
	s.text = append(s.text, json...)
	s.delta = s.encoder.Encode(s.delta[:0], s.text[window:], start-window)
}
