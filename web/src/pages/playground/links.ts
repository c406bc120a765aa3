// Links into the playground. They are apart from it, so that a page that has one does not load the editor.

import { link } from "../../route";
import type { Ref, Rule } from "../../types";

export const playgroundPage = "rules/playground";

/** Tells a rule from any other, even from one with the same key in the same ConfigMap. */
export const ruleId = ({ cluster, source, ref, key, dataKey, scope, shadowed }: Rule) =>
  [cluster, source, ref, key, dataKey, scope, shadowed && "shadowed"].filter(Boolean).join(" ");

/** A broken rule's is the one that does not run. */
export const scriptOf = (rule: Rule) => (rule.error ? rule.written : rule.script);

/** Loads an object, and the script that decides it. */
export const tryObjectLink = ({ group, kind, namespace, name }: Ref, cluster: string | undefined) =>
  link(playgroundPage, { group, kind, namespace, name, cluster });

/** Loads a rule's script, and an object that its key fits. */
export const tryRuleLink = (rule: Rule, version?: "lastGood") => link(playgroundPage, { rule: ruleId(rule), lastGood: version && "true" });
