// What an editor holds. It lasts as long as the tab, and nothing that was typed is ever loaded over.

import { signal, useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Rule } from "../../types";

export interface Content {
  text: string;
  /** Where it was loaded from, in words. */
  origin?: string;
  /** Stands in for an object that could not be loaded. */
  lacking?: { title: string; why: string; command?: string };
  /** The rule that a script is from, with why it is broken if this is its broken version. */
  rule?: Pick<Rule, "key" | "error" | "errorLine">;
}

interface Stored extends Content {
  typed?: boolean;
  /** Typed texts that made way for others, latest first. */
  aside: string[];
}

export type Draft = ReturnType<typeof useDraft>;

/** Each user has drafts of their own, since one may hold an object that the next may not read. */
export function useDraft(name: string, user: string, sample: string) {
  const key = `vitals-${name}:${user}`;
  const state = useMemo(() => signal<Stored>(JSON.parse(sessionStorage.getItem(key) ?? "null") ?? { text: sample, origin: "A sample", aside: [] }), [key]);
  const kept = useSignal(true);
  const write = (next: Stored) => {
    state.value = next;
    try {
      sessionStorage.setItem(key, JSON.stringify(next));
      kept.value = true;
    } catch {
      kept.value = false;
    }
  };
  const worthKeeping = ({ typed, text }: Stored) => (typed && text.trim() ? [text] : []);
  return {
    ...state.value,
    /** False while it is too large for the browser's storage. */
    kept: kept.value,
    latest: (): Content => state.peek(),
    type: (text: string) => write({ ...state.peek(), text, typed: true, rule: undefined }),
    load(content: Content) {
      const now = state.peek();
      write({ ...content, aside: [...new Set([...worthKeeping(now), ...now.aside])] });
    },
    /** Takes the latest text that was set aside, and puts the present one behind the rest. */
    bringBack() {
      const now = state.peek();
      const [text = "", ...rest] = now.aside;
      write({ text, typed: true, aside: [...new Set([...rest, ...worthKeeping(now)])] });
    },
  };
}
