// Lines for the user's own kubectl.

import type { Key } from "./types";

/** A name may hold anything, and must stay one word in a shell. */
const quoted = (word: string) => (/^[\w.:/@=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

/** Prints an object. Another cluster's name stands for its context. */
export function kubectlGet({ group, kind, namespace, name }: Key, context: string | undefined): string {
  const type = [kind.toLowerCase(), group].filter(Boolean).join(".");
  const words = ["kubectl", context && ["--context", context], "get", `${type}/${name}`, namespace && ["-n", namespace], "-o", "yaml"];
  return words.flat().flatMap((word) => (word ? quoted(word) : [])).join(" ");
}
