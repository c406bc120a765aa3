package client

// RuleList is every rule, in order of precedence.
type RuleList struct {
	Items []Rule `json:"items"`
	// Incomplete says that rule ConfigMaps are not all being read just now, so there may be more.
	Incomplete bool `json:"incomplete"`
}

// Rule is one rule, with what it decides and what is wrong with it.
type Rule struct {
	Origin
	DataKey string `json:"dataKey,omitempty"`
	Scope   string `json:"scope"`
	// Script is the last good version if LastGood is set.
	Script string `json:"script,omitempty"`

	Error string `json:"error,omitempty"`
	// Written is a broken rule's script as its author gave it, and ErrorLine the line in it that does not compile.
	Written   string `json:"written,omitempty"`
	ErrorLine int    `json:"errorLine,omitempty"`
	LastGood  bool   `json:"lastGood,omitempty"`

	Shadowed     bool         `json:"shadowed"`
	ShadowedBy   *Origin      `json:"shadowedBy,omitempty"`
	Unmatched    bool         `json:"unmatched"`
	Matches      []string     `json:"matches"`
	OutOfReach   []OutOfReach `json:"outOfReach,omitempty"`
	NeverMatches string       `json:"neverMatches,omitempty"`
	// Fits has the watched kinds that its key matches, if it is shadowed.
	Fits []string `json:"fits,omitempty"`
	// Absent is [NotInstalled] or [NotInFiles] if its key fits no kind that there is. Meant is the key that it may be a typo for.
	Absent string `json:"absent,omitempty"`
	Meant  string `json:"meant,omitempty"`

	// Objects counts those that it decides, and Failing those on which it gives no answer, such as Example.
	Objects int      `json:"objects"`
	Failing int      `json:"failing"`
	Example *Verdict `json:"example,omitempty"`
}

// OutOfReach is a kind that a rule matches, but whose objects it never gets.
type OutOfReach struct {
	Kind string `json:"kind"`
	// Why is forbidden or omitted, as the kind's watch is, or one of the reasons below.
	Why string `json:"why"`
}

// Why a kind is out of a rule's reach.
const (
	// ClusterScoped keeps a kind from a namespace's rule.
	ClusterScoped = "clusterScoped"
	// Secret is never read.
	Secret = "secret"
	// Excluded is left out by --include or --exclude.
	Excluded = "excluded"
	// OutsideNamespaces is cluster-scoped, while --namespaces is given.
	OutsideNamespaces = "outsideNamespaces"
	// Unnamed is watched only once a cluster-wide rule has it as its exact key.
	Unnamed = "unnamed"
)

// Where a rule's kind is absent from.
const (
	NotInstalled = "notInstalled"
	NotInFiles   = "notInFiles"
)
