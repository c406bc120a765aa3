// What pages read from the API, kept fresh. TanStack Query shares, caches and aborts the requests.

import { QueryClient, useQueries, useQuery } from "@tanstack/preact-query";
import { useEffect, useRef } from "preact/hooks";
import { get, Refusal } from "./api";
import { browsedClusters, chosenClusters, ownCluster, withQuery } from "./route";
import type { Cluster, ClusterList, IncidentList, Kind, KindList, Rule, RuleList, Session } from "./types";

/** Probes, watches and rules change without an event, so all is asked for again this often. */
export const pollInterval = 3_000;
export const rarely = 30_000;

/** What has failed is asked for again soon, however rarely it is otherwise. */
const interval = (every: number) => ({ state }: { state: { error: unknown } }) => (state.error ? Math.min(every, pollInterval) : every);

export const queries = new QueryClient({
  // The next poll is the retry. A browser that is "offline" can still reach a port-forward.
  defaultOptions: { queries: { retry: false, networkMode: "always" } },
});

export interface Options<T> {
  /** Milliseconds between requests. With none, it is asked for at each change of a verdict too. */
  every?: number;
  /** What another answer says of the same thing. When that changes, this is asked for at once, so that the two agree. */
  about?: string;
  /** Go on giving the last path's answer until this one's comes. */
  keep?: boolean;
  /** Takes the place of a plain request. The path then only names the answer. */
  read?(signal: AbortSignal): Promise<T>;
}

export interface Live<T> {
  data: T | undefined;
  /** The path whose answer `data` is. */
  source: string;
  /** `data` is from another path or an earlier visit. Mark it `aria-busy`, which greys it. */
  busy: boolean;
  error: Error | null;
  /** The error, if it is for the page to show in place of `data`. The frame tells of any other, and of a late answer. */
  refusal: Refusal | undefined;
}

/** Follows a path of the API. */
export function useLive<T>(path: string, { every, about, keep, read }: Options<T> = {}): Live<T> {
  const { data, error, isFetchedAfterMount } = useQuery<T | null>({
    queryKey: [path],
    queryFn: ({ signal }) => read?.(signal) ?? get<T>(path, signal),
    refetchInterval: interval(every ?? pollInterval),
    // A query with no data at all would forget its error at each poll.
    initialData: null,
    initialDataUpdatedAt: 0,
    meta: { followsEvents: !every },
  });
  const known = useRef({ path, about });
  useEffect(() => {
    if (known.current.path === path && known.current.about !== about) void queries.invalidateQueries({ queryKey: [path] });
    known.current = { path, about };
  }, [path, about]);
  const last = useRef({ data, source: path });
  if (data || error || !keep) last.current = { data, source: path };
  const refusal = error instanceof Refusal && !data ? error : refusalOf(error);
  return { data: last.current.data ?? undefined, source: last.current.source, busy: !isFetchedAfterMount, error, refusal };
}

/** An error in the request, as opposed to a fault of the server. */
export const refusalOf = (error: unknown) => (error instanceof Refusal && error.status < 500 && error.status !== 429 ? error : undefined);

export const useSession = () => useLive<Session>("session", { every: pollInterval });

/** The caller's namespaces in each of some clusters. They only fill a menu, so they are asked for rarely. */
export function useSessions(clusters: string[]): Session[] {
  const paths = clusters.map((cluster) => withQuery("session", { cluster }));
  const asked = paths.map((path) => ({ queryKey: [path], queryFn: () => get<Session>(path), refetchInterval: interval(rarely), staleTime: pollInterval }));
  return useQueries({ queries: asked }).flatMap(({ data }) => data ?? []);
}

/** The clusters that the caller sees, Vitals' own first. */
export const useClusters = () => useLive<ClusterList>("clusters").data?.items ?? [];

/** Those of them that the address names, or all if it names none. */
export const useChosenClusters = () => useClusters().filter((cluster) => chosenClusters.value.length === 0 || isChosenCluster(cluster));

export const isChosenCluster = ({ name, own }: Cluster) => chosenClusters.value.includes(name) || (own && chosenClusters.value.includes(ownCluster));

const needingAPerson = { muted: "false", severity: "critical,warning" };

/** The count of the chosen clusters' incidents that are open and need a person. */
export const useOpenIncidents = () => useLive<IncidentList>(withQuery("incidents", { cluster: browsedClusters.value, ...needingAPerson, limit: "1" })).data;

/** The kinds of the chosen clusters, or of all. */
export const useKinds = () => useLive<KindList>(withQuery("kinds", { cluster: browsedClusters.value }), { every: pollInterval });

/** The rules of the chosen cluster, or of Vitals' own. They come with their scripts, so ask rarely where they are not shown. */
export const useRules = (every = pollInterval) => useLive<RuleList>(withQuery("rules", { cluster: chosenClusters.value[0] }), { every });

export const isBroken = ({ state }: Kind | Cluster) => state === "forbidden" || state === "failing";

/** A kind has a watch in each watched namespace, and counts once. */
export const countKinds = (watches: Kind[]) => new Set(watches.map(({ cluster, group, kind, rules }) => [cluster, group, kind, rules].join(" "))).size;

export const isFaulty = ({ error, failing }: Rule) => !!error || failing > 0;
