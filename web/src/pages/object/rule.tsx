import { sourceOf } from "../../format";
import { link } from "../../route";
import type { Origin, ResourceDetail } from "../../types";
import { Card, Listing, Notice } from "../../widgets";
import { tryObjectLink } from "../playground/links";

const scriptless: Partial<Record<Origin["source"], string>> = {
  conventions: "No rule names this kind, so its conditions, phase and generation were read in the usual way.",
  builtin: "This check is written in Go. A rule in a ConfigMap for this kind would take its place.",
};

export function DecidingRule({ detail }: { detail: ResourceDetail }) {
  const { rule, script, ruleError, lastGood } = detail;
  if (!rule) return null;
  return (
    <Card title="Deciding rule">
      <div class="lead">
        <strong>{sourceOf(rule)}</strong>{rule.key && <code>{rule.key}</code>}
        <a class="button" href={tryObjectLink(detail, detail.cluster)}>Try in the playground</a>
      </div>
      {ruleError && (
        <Notice tone="Degraded" title="This rule is broken.">
          <span class="error">{ruleError}</span>
          {lastGood ? "Its last good version, below, decides until it is fixed." : "It leaves its objects Unknown until it is fixed."}{" "}
          <a href={link("rules", { cluster: detail.cluster })}>See the rules</a>
        </Notice>
      )}
      {script ? <Listing script={script} /> : !ruleError && <p class="muted">{scriptless[rule.source]}</p>}
    </Card>
  );
}
