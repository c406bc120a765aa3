// Refreshes the page when a verdict changes, and says when what it shows is out of date.

import type { Query } from "@tanstack/preact-query";
import { useEffect, useState } from "preact/hooks";
import { Refusal, send } from "./api";
import { pollInterval, queries, refusalOf } from "./data";

/** The server's heartbeat comes every ten seconds. */
const longestSilence = 25_000;
const retryDelay = 1_500;
/** However fast the cluster changes, refreshes are at least this far apart. */
const refreshGap = 400;
/** An answer that takes longer than this is late. */
const grace = 4_000;

const sleep = (ms: number) => new Promise((resolve) => setTimeout(resolve, ms));

/**
 * Follows the event stream until the signal aborts, and calls `heard` whenever anything arrives or the
 * stream breaks. Pages then ask for just what they show, so the cost does not grow with the cluster.
 * EventSource would do, but it cannot send a token.
 */
async function follow(signal: AbortSignal, heard: (connected: boolean) => void): Promise<void> {
  while (!signal.aborted) {
    const silence = new AbortController();
    let timer = 0;
    const expectMore = () => {
      clearTimeout(timer);
      timer = setTimeout(() => silence.abort(), longestSilence);
    };
    try {
      expectMore();
      const response = await send("events", { signal: AbortSignal.any([signal, silence.signal]) });
      retryTroubled();
      const reader = response.body?.getReader();
      while (reader && !(await reader.read()).done) {
        expectMore();
        heard(true);
      }
    } catch {
      // The refresh that follows meets the same fault, and reports it.
    }
    clearTimeout(timer);
    if (!signal.aborted) heard(false);
    await sleep(retryDelay);
  }
}

let wanted = false;
let refreshing = false;

/** Folds any number of changes into one refresh at a time. After each, it pauses for as long as that took. */
async function refreshSoon(): Promise<void> {
  wanted = true;
  if (refreshing) return;
  for (refreshing = true; wanted; ) {
    wanted = false;
    const began = performance.now();
    await queries.refetchQueries({ type: "active", predicate: ({ meta }) => meta?.["followsEvents"] === true }, { cancelRefetch: false });
    await sleep(Math.max(refreshGap, Math.min(performance.now() - began, pollInterval)));
  }
  refreshing = false;
}

/** Keeps the stream open, and says whether it is. A hidden tab gives it up: a browser allows just six connections to one host. */
export function useStream(): boolean {
  const [streaming, setStreaming] = useState(false);
  useEffect(() => {
    let stream = new AbortController();
    const listen = () => {
      stream.abort();
      stream = new AbortController();
      if (document.hidden) return;
      void follow(stream.signal, (connected) => {
        setStreaming(connected);
        void refreshSoon();
      });
    };
    listen();
    document.addEventListener("visibilitychange", listen);
    return () => {
      document.removeEventListener("visibilitychange", listen);
      stream.abort();
    };
  }, []);
  return streaming;
}

export interface Outage {
  /** Absent while an answer is only late. */
  error?: Error | undefined;
  /** When the oldest thing on the page was read, on the browser's clock. */
  shownFrom?: number | undefined;
}

/** Since when each query has waited for its answer. */
const asked = new WeakMap<Query, number>();

function isTroubled(query: Query): boolean {
  const { data, error, fetchStatus } = query.state;
  // Any page can say that its one path has no answer. The session has one unless Vitals is in trouble.
  if (!query.meta || refusalOf(error) || (error instanceof Refusal && !data && query.queryKey[0] !== "session")) return false;
  return error !== null || (fetchStatus === "fetching" && performance.now() - (asked.get(query) ?? Infinity) > grace);
}

/** Vitals is back, so nothing waits for its next poll or for a request that hangs, and no other page keeps an old error. */
function retryTroubled(): void {
  queries.removeQueries({ type: "inactive", predicate: isTroubled });
  void queries.refetchQueries({ type: "active", predicate: isTroubled });
}

function outage(): Outage | undefined {
  const troubled = queries.getQueryCache().findAll({ type: "active", predicate: isTroubled });
  if (troubled.length === 0) return undefined;
  const times = troubled.map(({ state }) => state.dataUpdatedAt).filter(Boolean);
  return { error: troubled.find(({ state }) => state.error)?.state.error ?? undefined, shownFrom: times.length ? Math.min(...times) : undefined };
}

/** Says that an answer has failed or is late. The frame's own requests outlast any click, so clicking hides nothing. */
export function useOutage(): Outage | undefined {
  const [found, setFound] = useState<Outage>();
  useEffect(() => {
    const check = () => setFound(outage());
    const timer = setInterval(check, 500);
    const unsubscribe = queries.getQueryCache().subscribe((event) => {
      if (event.type !== "updated") return;
      if (event.action.type === "fetch") asked.set(event.query, performance.now());
      else check();
    });
    return () => {
      clearInterval(timer);
      unsubscribe();
    };
  }, []);
  return found;
}
