// Fetches what a link to the playground names.

import { explain, get, getText, post } from "../../api";
import { refusalOf } from "../../data";
import { groupKind, objectPath, sourceOf } from "../../format";
import { kubectlGet } from "../../kubectl";
import { ownCluster, withQuery } from "../../route";
import type { DryRunResult, KindList, Ref, ResourceDetail, ResourceList, Rule, RuleList } from "../../types";
import type { Content } from "./draft";
import { ruleId, scriptOf } from "./links";

export interface Loaded {
  /** With none, the one in the editor stays. */
  object?: Content;
  script: Content;
}

interface Request {
  cluster: string | undefined;
  signal: AbortSignal;
}

/** The link is to something that is no longer there. */
export class Gone extends Error {}

/** `present` is what the object's editor holds. */
export async function load(query: URLSearchParams, present: string, request: Request): Promise<Loaded> {
  const part = (name: string) => query.get(name) ?? "";
  if (query.has("rule")) return loadRule(part("rule"), query.has("lastGood"), present, request);
  const key = { group: part("group"), kind: part("kind"), namespace: part("namespace"), name: part("name") };
  const [object, script] = await Promise.all([objectOf(key, request), deciderOf(key, request)]);
  return { object, script };
}

async function loadRule(id: string, lastGood: boolean, present: string, request: Request): Promise<Loaded> {
  const rule = (await get<RuleList>(withQuery("rules", { cluster: request.cluster }), request.signal)).items.find((rule) => ruleId(rule) === id);
  const text = rule && (lastGood ? rule.script : scriptOf(rule));
  if (!text) throw new Gone("It has been changed or removed.");
  const { key, error, errorLine } = rule;
  const origin = `${key || rule.dataKey} in ${sourceOf(rule)}${rule.lastGood ? (lastGood ? ", last good version" : ", as written") : ""}`;
  const script = { text, origin, rule: lastGood ? { key } : { key, error, errorLine } };
  if (await fits(key, present, request)) return { script };
  const sample = await sampleOf(rule, request);
  const lacking = { title: `There is no sample${key && ` of ${key}`}.`, why: "You see no object that this rule's key fits. Paste one below." };
  return { script, object: sample ? await objectOf(sample, request) : { text: "", lacking } };
}

/** Only the server reads YAML and keys, so a dry run of a script that does nothing tells. */
async function fits(key: string, object: string, { cluster, signal }: Request): Promise<boolean> {
  if (!key || !object.trim()) return false;
  try {
    return !(await post<DryRunResult>(withQuery("assess", { cluster }), { object, key, script: "return" }, signal)).otherKind;
  } catch (error) {
    if (isRefused(error)) return false;
    throw error;
  }
}

/** An object that the rule fails on, or else the worst of a kind that its key fits. */
async function sampleOf({ example, matches, fits = matches, scope }: Rule, { cluster, signal }: Request): Promise<Ref | undefined> {
  if (example) return example;
  const within = { cluster: cluster ?? ownCluster };
  const { items: kinds } = await get<KindList>(withQuery("kinds", within), signal);
  for (const { group, kind } of kinds.filter((kind) => kind.total > 0 && fits.includes(groupKind(kind)))) {
    const { items } = await get<ResourceList>(withQuery("resources", { ...within, group: group || "core", kind, namespace: scope, limit: "1" }), signal);
    if (items[0]) return items[0];
  }
  return undefined;
}

async function deciderOf(key: Ref, { cluster, signal }: Request): Promise<Content> {
  const { script, rule, lastGood, ruleError } = await get<ResourceDetail>(withQuery(objectPath(key), { cluster }), signal);
  if (!script || !rule) return { text: "" };
  const origin = `${rule.key} in ${sourceOf(rule)}${lastGood ? ", last good version" : ""}`;
  return { text: script, origin, rule: { key: rule.key, error: lastGood ? undefined : ruleError } };
}

async function objectOf(key: Ref, { cluster, signal }: Request): Promise<Content> {
  const origin = `${key.kind} ${[key.namespace, key.name].filter(Boolean).join("/")}`;
  try {
    return { text: await getText(withQuery(`${objectPath(key)}/manifest`, { cluster }), signal), origin };
  } catch (error) {
    if (!isRefused(error)) throw error;
    return { text: "", lacking: { title: `Paste ${origin} below.`, why: `${explain(error)} This command prints it:`, command: kubectlGet(key, cluster) } };
  }
}

const isRefused = (error: unknown) => !!refusalOf(error) && refusalOf(error)?.status !== 401;
