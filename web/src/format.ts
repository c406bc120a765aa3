import type { Origin, Ref } from "./types";

export const number = new Intl.NumberFormat("en").format;

export const plural = (n: number, noun: string) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

/** The first few of some names: "Job, Pod and 3 more". */
export const some = (names: string[], most: number) => names.slice(0, most).join(", ") + (names.length > most ? ` and ${number(names.length - most)} more` : "");

export const groupKind = ({ group, kind }: Pick<Ref, "group" | "kind">) => (group ? `${group}/${kind}` : kind);

const units = [["d", 86_400], ["h", 3_600], ["m", 60], ["s", 1]] as const;

/** A length of time in its largest unit and, while that is a single digit, the next: "3h 20m". */
export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const first = units.findIndex(([, size]) => seconds >= size);
  const [unit, size] = units[first] ?? ["s", 1];
  const whole = Math.floor(seconds / size);
  const finer = unit === "m" ? undefined : units[first + 1];
  const rest = finer && whole < 10 ? Math.floor((seconds % size) / finer[1]) : 0;
  return rest ? `${whole}${unit} ${rest}${finer?.[0]}` : `${whole}${unit}`;
}

const moments = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "medium" });

export const moment = (time: string) => moments.format(new Date(time));

export function sourceOf({ source, ref }: Origin): string {
  return {
    configmap: `ConfigMap ${ref}`,
    directory: `Script tree ${ref}`,
    builtin: ref === "catalog" ? "Built-in catalog" : "Built-in check",
    conventions: "Conventions",
    request: "Your script",
  }[source];
}

/** An object as the API's paths and parameters name it. */
export const refPath = ({ group, kind, namespace, name }: Ref) => [group || "core", kind, namespace || "-", name].map(encodeURIComponent).join("/");

export const objectPath = (ref: Ref) => `resources/${refPath(ref)}`;

export const sameObject = (a: Ref, b: Ref) => objectPath(a) === objectPath(b);
