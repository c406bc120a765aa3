import type { ComponentChildren } from "preact";
import { useRules } from "../data";
import { plural, sourceOf } from "../format";
import { lazy } from "../lazy";
import { link, query } from "../route";
import type { Rule, Status } from "../types";
import { Badge, Empty, Heading, Loading, Table } from "../widgets";

const Playground = lazy("playground", async () => (await import("./playground")).Playground);

const namedMatches = 4;

export function RulesPage() {
  const rules = useRules().data?.items;
  if (!rules) return <Loading />;
  const isOwn = (rule: Rule) => rule.source === "configmap" || rule.source === "directory";
  const yours = rules.filter(isOwn).sort((a, b) => standing(a).rank - standing(b).rank);
  const shipped = rules.filter((rule) => !isOwn(rule)).sort((a, b) => b.matches.length - a.matches.length);
  const broken = yours.filter((rule) => rule.error).length;
  const named = query.value;
  const asked = rules.find(({ source, ref, key }) => source === named.get("source") && ref === (named.get("ref") ?? "") && key === named.get("key"));
  return (
    <>
      <Heading title="Rules">{yours.length} of your own{broken > 0 && `, ${broken} broken`}</Heading>
      <section class="card flush">
        {yours.length > 0 ? <RuleTable rules={yours} /> : (
          <Empty tone="None" title="You have no rules of your own">
            Add scripts in Argo CD's format to a ConfigMap labelled <code>vitals.dev/rules: "true"</code>.
          </Empty>
        )}
      </section>
      <Playground script={asked?.script} />
      <section class="card flush"><details><summary>{plural(shipped.length, "built-in rule")}</summary><RuleTable rules={shipped} /></details></section>
    </>
  );
}

function standing(rule: Rule): { rank: number; status: Status; word: string; detail: ComponentChildren } {
  if (rule.error) {
    const effect = rule.lastGood ? "Its last good version stays in force." : rule.matches.length > 0 && "The objects that it would decide are Unknown.";
    return { rank: 0, status: "Degraded", word: "Broken", detail: <><div class="error">{rule.error}</div>{effect && <small>{effect}</small>}</> };
  }
  if (rule.shadowed) {
    const winner = rule.shadowedBy;
    return { rank: 1, status: "Suspended", word: "Shadowed", detail: winner ? <><code>{winner.key}</code> wins, from {sourceOf(winner)}</> : "Another rule wins" };
  }
  if (rule.unmatched) {
    const detail = rule.neverMatches ? `It can never match: ${rule.neverMatches}` : <span class="muted">No watched kind fits its key</span>;
    return { rank: 2, status: "", word: "Unmatched", detail };
  }
  const kinds = rule.matches.slice(0, namedMatches).map((match) => match.split("/").at(-1));
  const more = rule.matches.length - kinds.length;
  return { rank: 3, status: "Healthy", word: "In force", detail: `Decides ${kinds.join(", ")}${more ? ` and ${more} more` : ""}` };
}

function RuleTable({ rules }: { rules: Rule[] }) {
  return (
    <Table kind="rules" headings={["State", "Rule", "Effect", "Script"]}>
      {rules.map((rule) => {
        const { source, ref, key } = rule;
        const { status, word, detail } = standing(rule);
        return (
          <tr>
            <td><Badge status={status}>{word}</Badge></td>
            <td><span class="name">{key || rule.dataKey || "Any other kind"}</span><small>{sourceOf(rule)}{rule.scope && `, for ${rule.scope} only`}</small></td>
            <td>{detail}</td>
            <td>{rule.script && <a href={link("rules", { source, ref, key })} aria-label={`Try ${key} in the playground`}>Try it</a>}</td>
          </tr>
        );
      })}
    </Table>
  );
}
