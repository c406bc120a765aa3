package kube

import (
	"errors"
	"io"

	"github.com/go-json-experiment/json/jsontext"
	"github.com/tidwall/gjson"
)

// newDecoder only finds where values end. With encoding/json, that is a quarter of a cold start.
func newDecoder(body io.Reader) *jsontext.Decoder {
	return jsontext.NewDecoder(body, jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
}

type listMetadata struct{ resourceVersion, continueToken string }

var errNotAList = errors.New("the server's answer is not a list")

// readList passes on a list's items as they arrive, so that only one is in memory at a time. An
// item is valid only during the call. An answer that is cut short, or is no list, is an error: it must not read as "all objects are gone".
func readList(body io.Reader, each func(item []byte) error) (metadata listMetadata, err error) {
	decoder, hasItems := newDecoder(body), false
	err = readMembers(decoder, func(name string) error {
		hasItems = hasItems || name == "items"
		if name == "items" && decoder.PeekKind() != 'n' {
			return readInside(decoder, '[', ']', func() error {
				item, err := decoder.ReadValue()
				if err != nil {
					return err
				}
				return each(item)
			})
		}
		value, err := decoder.ReadValue()
		if name == "metadata" {
			metadata = listMetadata{gjson.GetBytes(value, "resourceVersion").Str, gjson.GetBytes(value, "continue").Str}
		}
		return err
	})
	if err == nil && !hasItems {
		err = errNotAList
	}
	return metadata, err
}

// readMembers reads an object, calling next to read each of its values.
func readMembers(decoder *jsontext.Decoder, next func(name string) error) error {
	return readInside(decoder, '{', '}', func() error {
		name, err := decoder.ReadToken()
		if err != nil {
			return err
		}
		return next(name.String())
	})
}

// readInside reads an object or an array, calling next for each of its members.
func readInside(decoder *jsontext.Decoder, opening, closing jsontext.Kind, next func() error) error {
	token, err := decoder.ReadToken()
	if err == nil && token.Kind() != opening {
		err = errNotAList
	}
	for err == nil && decoder.PeekKind() != closing {
		err = next()
	}
	if err == nil {
		_, err = decoder.ReadToken()
	}
	return err
}

// A watchEvent's object is valid until the next is read.
type watchEvent struct {
	kind   string
	object []byte
}

// read takes a watch's next event, or gives io.EOF if the server ended the stream in good order.
func (e *watchEvent) read(decoder *jsontext.Decoder) error {
	e.kind, e.object = "", e.object[:0]
	if decoder.PeekKind() != '{' {
		_, err := decoder.ReadValue()
		return err
	}
	return readMembers(decoder, func(name string) error {
		value, err := decoder.ReadValue()
		switch name {
		case "type":
			e.kind = gjson.ParseBytes(value).Str
		case "object":
			e.object = append(e.object[:0], value...)
		}
		return err
	})
}
