import { useEffect, useRef, useState } from "preact/hooks";
import { post } from "../../api";
import { withQuery } from "../../route";
import type { DryRunResult } from "../../types";

/** The server refuses a run that has waited eight seconds for its turn, and stops a script after one. */
const runTimeout = 12_000;

export interface Input {
  object: string;
  script: string;
  /** That of the rule which the script is from, until it is edited. */
  key: string | undefined;
  cluster: string | undefined;
}

/** A run with neither an answer nor an error is still under way. */
export interface Run {
  input: Input;
  answer?: DryRunResult;
  error?: unknown;
}

/** Keeps the latest dry run, which ends any before it. */
export function useRun() {
  const [run, setRun] = useState<Run>();
  const underWay = useRef<AbortController>();
  const abort = () => underWay.current?.abort();
  useEffect(() => abort, []);
  return {
    run,
    async start(input: Input) {
      abort();
      const { signal } = (underWay.current = new AbortController());
      const { cluster, ...body } = input;
      setRun({ input });
      const outcome = await post<DryRunResult>(withQuery("assess", { cluster }), body, AbortSignal.any([signal, AbortSignal.timeout(runTimeout)]))
        .then((answer) => ({ answer }), (error: unknown) => ({ error }));
      if (!signal.aborted) setRun({ input, ...outcome });
    },
    clear() {
      abort();
      setRun(undefined);
    },
  };
}
