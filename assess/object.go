package assess

import (
	"errors"
	"strings"
	"time"
	"unsafe"

	"github.com/tidwall/gjson"
)

// Object is a Kubernetes object, held as JSON and read in place, so that a check pays only for the
// fields that it looks at. It is immutable.
//
// Every string that it gives is a part of that JSON: clone one before keeping it for long.
type Object struct {
	Group, Kind     string
	Namespace, Name string

	// Metadata, Spec and Status are the top-level fields of those names.
	Metadata, Spec, Status gjson.Result

	// LastWrite is when anything but metadata was last written, by the managedFields that Parse dropped, or zero.
	LastWrite time.Time
	// LastEdit is when the spec was last written, by the same record, or zero. To remove a field may leave no trace there.
	LastEdit time.Time

	json string
	// annotations are the JSON of that field, which each assessment reads several times.
	annotations string
	deleting    bool
}

// Parse reads an object from valid JSON, and drops its metadata.managedFields.
func Parse(data string) (*Object, error) {
	o, err := outlineOf(data)
	switch {
	case err != nil:
		return nil, err
	case o.managedFields.Exists():
		return o.rewrite("", "")
	case o.kind.Str == "":
		return nil, errors.New("not a Kubernetes object: kind must be a string")
	case o.apiVersion.Str == "":
		return nil, errors.New("not a Kubernetes object: apiVersion must be a string")
	case o.Metadata.Type != gjson.Null && !o.Metadata.IsObject():
		return nil, errors.New("metadata must be a map")
	case o.name.Type == gjson.JSON:
		return nil, errors.New("metadata.name must be a string")
	case o.namespace.Type == gjson.JSON:
		return nil, errors.New("metadata.namespace must be a string")
	}
	obj := o.Object
	obj.Group, obj.Kind, obj.Namespace, obj.Name = GroupOf(o.apiVersion.Str), o.kind.Str, o.namespace.String(), o.name.String()
	return &obj, nil
}

// ParseItem is [Parse] for an item of a typed list, from which the API server may leave out the given
// apiVersion and kind. It keeps no part of data.
func ParseItem(data []byte, apiVersion, kind string) (*Object, error) {
	o, err := outlineOf(unsafe.String(unsafe.SliceData(data), len(data))) //nolint:gosec // rewrite copies all that it keeps
	if err != nil {
		return nil, err
	}
	return o.rewrite(apiVersion, kind)
}

// An outline is where the well-known fields are in an object's JSON.
type outline struct {
	Object
	apiVersion, kind, name, namespace, managedFields gjson.Result
	// begin is just inside the object's brace, and managedFieldsAt is where that key is.
	begin, managedFieldsAt int
}

func outlineOf(data string) (o outline, err error) {
	root := gjson.Parse(data)
	if !root.IsObject() {
		return o, errors.New("not a Kubernetes object: expected a map with apiVersion and kind")
	}
	o.json, o.begin = data, root.Index+1
	for key, value := range root.ForEach {
		switch key.Str {
		case "apiVersion":
			o.apiVersion = value
		case "kind":
			o.kind = value
		case "metadata":
			o.Metadata = value
		case "spec":
			o.Spec = value
		case "status":
			o.Status = value
		}
	}
	for key, value := range o.Metadata.ForEach {
		switch key.Str {
		case "name":
			o.name = value
		case "namespace":
			o.namespace = value
		case "annotations":
			o.annotations = value.Raw
		case "deletionTimestamp":
			o.deleting = value.Str != ""
		case "managedFields":
			o.managedFields, o.managedFieldsAt = value, key.Index
		}
	}
	return o, nil
}

// rewrite parses a copy of the JSON that has no managedFields, and has the given type if it had no kind.
func (o *outline) rewrite(apiVersion, kind string) (*Object, error) {
	const space = " \t\r\n"
	before, after := o.json[o.begin:], ""
	if o.managedFields.Exists() {
		before = strings.TrimRight(o.json[o.begin:o.managedFieldsAt], space)
		var more bool
		after, more = strings.CutPrefix(strings.TrimLeft(o.json[o.managedFields.Index+len(o.managedFields.Raw):], space), ",")
		if !more {
			before = strings.TrimSuffix(before, ",")
		}
	}
	head := append(make([]byte, 0, 128), '{')
	if kind != "" && !o.kind.Exists() && strings.TrimSpace(before) != "}" {
		head = gjson.AppendJSONString(append(head, `"kind":`...), kind)
		head = append(gjson.AppendJSONString(append(head, `,"apiVersion":`...), apiVersion), ',')
	}
	obj, err := Parse(string(head) + before + after)
	if err == nil {
		obj.LastWrite, obj.LastEdit = lastWriteAndEdit(o.managedFields)
	}
	return obj, err
}

// lastWriteAndEdit finds both times in one pass, since managedFields are often half of an object.
func lastWriteAndEdit(managedFields gjson.Result) (write, edit time.Time) {
	for _, manager := range managedFields.ForEach {
		at := ParseTime(manager.Get("time").Str)
		if !at.After(edit) {
			continue
		}
		fields := manager.Get("fieldsV1")
		ownsContent, ownsSpec, ownsStatus := !fields.Exists(), false, false
		for field := range fields.ForEach {
			ownsContent = ownsContent || field.Str != "f:metadata"
			ownsSpec = ownsSpec || field.Str == "f:spec"
			ownsStatus = ownsStatus || field.Str == "f:status"
		}
		if ownsContent && at.After(write) {
			write = at
		}
		if ownsSpec && !ownsStatus { // or its time may be of the status alone
			edit = at
		}
	}
	return write, edit
}

// JSON is the whole object.
func (o *Object) JSON() string { return o.json }

// UID is metadata.uid.
func (o *Object) UID() string { return o.Metadata.Get("uid").String() }

// ResourceVersion is metadata.resourceVersion.
func (o *Object) ResourceVersion() string { return o.Metadata.Get("resourceVersion").String() }

// Created is metadata.creationTimestamp, or zero.
func (o *Object) Created() time.Time { return ParseTime(o.Metadata.Get("creationTimestamp").Str) }

// IsDeleting reports whether metadata.deletionTimestamp is set. Some clients write null where it is not.
func (o *Object) IsDeleting() bool { return o.deleting }

// Annotation is the value of one annotation, or "".
func (o *Object) Annotation(key string) string {
	return member(gjson.Parse(o.annotations), key)
}

// Label is the value of one label, or "".
func (o *Object) Label(key string) string {
	return member(o.Metadata.Get("labels"), key)
}

// member takes a key as it is, which in a path would need escaping.
func member(object gjson.Result, key string) string {
	for name, value := range object.ForEach {
		if name.Str == key {
			return value.String()
		}
	}
	return ""
}

// HasStatus reports whether status holds anything but nulls.
func (o *Object) HasStatus() bool {
	for _, member := range o.Status.ForEach {
		if member.Type != gjson.Null {
			return true
		}
	}
	return false
}

// Ref names the object.
func (o *Object) Ref() Ref { return Ref{o.Group, o.Kind, o.Namespace, o.Name} }

// Owner is one of an object's ownerReferences. Its Namespace is the object's own, though the owner
// may have none.
type Owner struct {
	Ref
	UID string
}

// Owners gives metadata.ownerReferences.
func (o *Object) Owners() (owners []Owner) {
	for _, ref := range o.Metadata.Get("ownerReferences").ForEach {
		if kind := ref.Get("kind").Str; kind != "" {
			owners = append(owners, Owner{Ref{GroupOf(ref.Get("apiVersion").Str), kind, o.Namespace, ref.Get("name").Str}, ref.Get("uid").Str})
		}
	}
	return owners
}

// GroupOf is the group in an apiVersion, which is "" for the core group.
func GroupOf(apiVersion string) string {
	if group, _, found := strings.Cut(apiVersion, "/"); found {
		return group
	}
	return ""
}

// GroupKind is "group/Kind", or the bare kind in the core group. Rule keys are matched against it.
func GroupKind(group, kind string) string {
	if group == "" {
		return kind
	}
	return group + "/" + kind
}
