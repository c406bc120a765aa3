package client

import (
	"time"

	"github.com/vitals/vitals/assess"
)

// Timeline has a lane for each subject that had an incident in some span of time. The one whose latest
// occurrence began or cleared last comes first.
type Timeline struct {
	Items []Lane `json:"items"`
	// IDs are those of the lanes' incidents on all pages, in order, if the query has "withIds".
	IDs []string `json:"ids,omitempty"`
	// Total is the number of lanes on all pages.
	Total int `json:"total"`
	// Counts are of the lanes that each severity would select.
	Counts SeverityCounts `json:"counts"`
	// Incomplete says that a kind that the query covers is not being listed just now.
	Incomplete bool `json:"incomplete"`
}

// Lane is all of one subject's occurrences in the span.
type Lane struct {
	Latest Incident `json:"latest"`
	// Bars are latest first, and the first is Latest alone.
	Bars []Bar `json:"bars"`
}

// Bar is one occurrence or, where a lane has too many, several that cleared close together.
type Bar struct {
	Count int `json:"count"`
	// Since is the first one's, and ClearedAt and EndReason are the last one's.
	Since     time.Time `json:"since"`
	ClearedAt time.Time `json:"clearedAt,omitzero"`
	EndReason EndReason `json:"endReason,omitempty"`
	// At is when the worst one began. The fields below are that one's.
	At       time.Time       `json:"at"`
	Severity assess.Severity `json:"severity"`
	Reason   string          `json:"reason"`
	Muted    bool            `json:"muted"`
}
