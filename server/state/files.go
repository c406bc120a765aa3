package state

import (
	"encoding/json"
	"fmt"

	"github.com/tidwall/gjson"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/server/incident"
)

// Ref names the ConfigMap of a Vitals that runs in a namespace.
func Ref(namespace string) assess.Ref {
	return assess.Ref{Kind: "ConfigMap", Namespace: namespace, Name: configMapName}
}

// DecodeIncidents gives the incidents in a copy of the ConfigMap, with their diagnoses.
func DecodeIncidents(configMap *assess.Object, ownCluster string) ([]incident.Saved, error) {
	var data map[string]string
	if err := json.Unmarshal([]byte(gjson.Get(configMap.JSON(), "data").Raw), &data); err != nil {
		return nil, fmt.Errorf("its data cannot be read: %w", err)
	}
	saved, err := decode(data)
	saved.nameOwnCluster(ownCluster)
	return saved.incidents, err
}

// EncodeIncidents gives the data of a ConfigMap that holds only these incidents.
func EncodeIncidents(incidents []incident.Saved) map[string]string {
	data, _ := contents{incidents: incidents}.encode(nil) // only other parts count as left out
	return data
}
