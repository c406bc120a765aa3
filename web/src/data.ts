// What pages read from the API, kept fresh. TanStack Query shares, caches and aborts the requests.

import { keepPreviousData, QueryClient, useQuery } from "@tanstack/preact-query";
import { get, Refusal } from "./api";
import { chosenClusters, withQuery } from "./route";
import type { Kind, KindList, Rule, RuleList, Session } from "./types";

/** Probes, watches and rules change without an event, so all is asked for again this often. */
export const pollInterval = 3_000;

export const queries = new QueryClient({
  // The next poll is the retry. A browser that is "offline" can still reach a port-forward.
  defaultOptions: { queries: { retry: false, networkMode: "always" } },
});

export interface Pace {
  /** Milliseconds between requests. With none, it is asked for at each change of a verdict too. */
  every?: number;
  /** Go on giving the last path's answer, as `isPlaceholderData`, until this one's comes. Mark it `aria-busy`. */
  keep?: boolean;
}

/** Follows a path of the API. The frame tells of a failure or a late answer, so a page explains only `refusalOf` its error. */
export function useLive<T>(path: string, { every, keep }: Pace = {}) {
  return useQuery({
    queryKey: [path],
    queryFn: ({ signal }) => get<T>(path, signal),
    refetchInterval: every ?? pollInterval,
    placeholderData: keep ? keepPreviousData : undefined,
    meta: { every: every ?? pollInterval, followsEvents: !every },
  });
}

/** An error that is about what was asked for, where the server is in order. */
export const refusalOf = (error: unknown) => (error instanceof Refusal && error.status < 500 && error.status !== 429 ? error : undefined);

export const useSession = () => useLive<Session>("session", { every: pollInterval });

/** The kinds of the chosen clusters, or of all. */
export const useKinds = () => useLive<KindList>(withQuery("kinds", { cluster: chosenClusters.value }), { every: pollInterval });

/** The rules of the chosen cluster, or of Vitals' own. They come with their scripts, so ask rarely where they are not shown. */
export const useRules = (every = pollInterval) => useLive<RuleList>(withQuery("rules", { cluster: chosenClusters.value[0] }), { every });

export const isBroken = ({ state }: Kind) => state === "forbidden" || state === "failing";

export const isFaulty = ({ error, failing }: Rule) => !!error || failing > 0;
