package cluster

import (
	"time"

	"github.com/vitals/vitals/customizations"
	"github.com/vitals/vitals/internal/dump"
	"github.com/vitals/vitals/internal/manifest"
)

// A capture is what the dumps among the files say of themselves. It is immutable.
type capture struct {
	at     time.Time
	listed dump.Listed
}

// Now is the time at which the objects are judged.
func (c *Cluster) Now() time.Time {
	switch captured := c.CapturedAt(); {
	case c.options.Now != nil:
		return c.options.Now()
	case !captured.IsZero():
		return captured
	}
	return time.Now()
}

// CapturedAt is when the dump that the objects are from was made. It is zero for any other source, and until they are read.
func (c *Cluster) CapturedAt() time.Time { return c.capture.Load().at }

func (c *Cluster) isListedInDump(group, kind, namespace string) bool {
	selection := c.options.Selection
	return c.capture.Load().listed.Has(group, kind, namespace) && selection.HasKind(customizations.Kind{Group: group, Kind: kind}) && selection.hasNamespace(namespace)
}

// noteCapture must come before the objects are judged.
func (f *fileSource) noteCapture(objects []manifest.Packed) {
	listed := dump.Listed{}
	for path, file := range f.files {
		if file.err == nil && !file.passedOver {
			listed.Add(f.dumps.Hint(path))
		}
	}
	f.capture.Store(&capture{f.dumps.CapturedAt(manifest.Each(objects)), listed})
}
