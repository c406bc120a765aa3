package state

import (
	"time"

	"github.com/vitals/vitals/assess"
	"github.com/vitals/vitals/client"
	"github.com/vitals/vitals/server/incident"
)

// A savedDiagnosis is stored apart from its incident, and gets only the room that all else leaves.
type savedDiagnosis struct {
	incidentName
	Diagnosis *client.Diagnosis `json:"diagnosis"`
}

type incidentName struct {
	Cluster   string     `json:"cluster,omitempty"`
	Subject   assess.Ref `json:"subject"`
	Began     time.Time  `json:"began"`
	Namespace string     `json:"namespace"`
}

func nameOf(saved *incident.Saved) incidentName {
	return incidentName{saved.Cluster, saved.Subject, saved.Began.UTC(), saved.Namespace}
}

// diagnosisEntries gives ended incidents the better tier, since an open one can be diagnosed again.
func (c contents) diagnosisEntries() (entries []entry) {
	for i := range c.incidents {
		saved := &c.incidents[i]
		if d := saved.Diagnosis; d != nil && (len(d.Findings)+len(d.Next) > 0 || d.Change != nil) {
			e := newEntry(diagnosesKey, saved.Cluster, saved.Namespace, savedDiagnosis{nameOf(saved), d})
			if e.claim.Tier = diagnosisTier; !saved.Ended {
				e.claim.Tier++
			}
			entries = append(entries, e)
		}
	}
	return entries
}

func attach(diagnoses []savedDiagnosis, incidents []incident.Saved) {
	byName := make(map[incidentName]*client.Diagnosis, len(diagnoses))
	for _, saved := range diagnoses {
		saved.Began = saved.Began.UTC()
		byName[saved.incidentName] = saved.Diagnosis
	}
	for i := range incidents {
		incidents[i].Diagnosis = byName[nameOf(&incidents[i])]
	}
}
