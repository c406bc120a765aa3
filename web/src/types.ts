// The parts of the REST API that the dashboard reads. server/api/openapi.yaml describes all of it.

export type Status = "" | "Healthy" | "Suspended" | "Progressing" | "Missing" | "Degraded" | "Unknown";

/** A status as queries and counts spell it. */
export type StatusName = Exclude<Status, ""> | "None";

export type Counts = Partial<Record<StatusName, number>>;

export type Key = {
  group: string;
  kind: string;
  namespace: string;
  name: string;
};

export interface Origin {
  source: "configmap" | "directory" | "builtin" | "conventions" | "request";
  ref: string;
  key: string;
  /** Set for a ConfigMap of another cluster. */
  cluster?: string;
}

export interface Verdict extends Key {
  cluster?: string;
  status: Status;
  reason?: string;
  message: string;
  rule?: Origin;
  since?: string;
  resourceVersion: string;
  stale: boolean;
  stuck: boolean;
  cause?: Key;
  muted?: boolean;
  mutedUntil?: string;
  muteReason?: string;
}

export interface List<T> {
  items: T[];
}

export interface ResourceList extends List<Verdict> {
  total: number;
  counts: Counts;
  incomplete: boolean;
}

export interface Transition {
  status: Status;
  /** As it was at its worst. */
  message: string;
  lastMessage?: string;
  at?: string;
}

export interface Warning {
  reason: string;
  message: string;
  count: number;
  last?: string;
}

export interface Context extends Verdict {
  relation?: "owned" | "selected" | "selecting" | "used" | "affected" | "causing";
  hidden?: boolean;
  warnings?: Warning[];
  children?: Context[];
  more?: Counts;
}

export interface Incident extends Pick<Verdict, "cluster" | "status" | "message" | "stale" | "muted" | "mutedUntil" | "muteReason"> {
  id: string;
  reason: string;
  since: string;
  clearedAt?: string;
  subject: Key;
  cause: Key;
  affected: Verdict[];
  affectedTotal: number;
}

export interface IncidentList extends List<Incident> {
  total: number;
  incomplete: boolean;
}

export interface Cluster {
  name: string;
  own: boolean;
  state: "syncing" | "ok" | "failing" | "forbidden";
  reason?: string;
  cause?: string;
  access: "all" | "some" | "none";
  incomplete: boolean;
  total: number;
  counts: Counts;
}

export interface Probe {
  pod: string;
  role: string;
  source: string;
  handler: string;
  target: string;
  state: "waiting" | "pending" | "passing" | "failing" | "skipped";
  latencyMs: number;
  lastError?: string;
  lastRun?: string;
}

export interface Detail extends Verdict {
  labels: Record<string, string>;
  script?: string;
  transitions: Transition[];
  owned: Verdict[];
  ownedTotal: number;
  probes: Probe[];
  loadBalancerURLs: string[];
}

export interface Rule extends Origin {
  dataKey?: string;
  scope: string;
  script?: string;
  error?: string;
  written?: string;
  lastGood?: boolean;
  shadowed: boolean;
  shadowedBy?: Origin;
  unmatched: boolean;
  matches: string[];
  neverMatches?: string;
  outOfReach?: OutOfReach[];
  objects: number;
  failing: number;
  example?: Verdict;
}

export interface OutOfReach {
  kind: string;
  why: "forbidden" | "omitted" | "clusterScoped";
}

export interface RuleList extends List<Rule> {
  incomplete: boolean;
}

export interface DryRun extends Verdict {
  error?: string;
  errorLine?: number;
  scriptRan: boolean;
}

export interface Remedy {
  cluster?: string;
  command: string;
  allCRDs?: string;
}

export interface KindList extends List<Kind> {
  remedies?: Remedy[];
}

export interface Kind {
  cluster?: string;
  group: string;
  kind: string;
  version: string;
  resource: string;
  namespace?: string;
  state: "syncing" | "ok" | "forbidden" | "failing" | "omitted";
  cause?: string;
  rules?: boolean;
  warnings?: boolean;
  total: number;
  counts: Counts;
}

export interface Session {
  user?: string;
  /** The name of the cluster that Vitals runs in. */
  cluster?: string;
  clusterWide: boolean;
  namespaces: string[];
}
