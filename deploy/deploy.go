// Package deploy gives the binary what it shares with the chart.
package deploy

import _ "embed"

// OperatorResources is YAML with the resources of known operators that Vitals may read, by API group.
//
//go:embed chart/files/operator-resources.yaml
var OperatorResources []byte
