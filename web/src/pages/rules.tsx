import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { explain } from "../api";
import { isBroken, isFaulty, refusalOf, useKinds, useRules } from "../data";
import { groupKind, number, plural, some, sourceOf } from "../format";
import { link, objectLink } from "../route";
import { Rows } from "../rows";
import type { OutOfReach, Rule, Status, Verdict } from "../types";
import { Badge, Empty, Heading, Loading, Notice, Unseen } from "../widgets";
import { playgroundPage, ruleId, scriptOf, tryObjectLink, tryRuleLink } from "./playground/links";

const isOwn = ({ source }: Rule) => source === "configmap" || source === "directory";

export function RulesPage() {
  const { data, error } = useRules();
  const [showsShipped, setShowsShipped] = useState(false);
  if (refusalOf(error)) return <><Heading title="Rules" /><Empty tone="Missing" title="The rules cannot be shown">{explain(error)}</Empty></>;
  if (!data) return <Loading />;
  if (data.items.length === 0) return <><Heading title="Rules" /><section class="card flush"><Unseen /></section></>;
  // A built-in rule that fails needs attention as much as any.
  const prominent = data.items.filter((rule) => isOwn(rule) || isFaulty(rule)).sort((a, b) => rank(a) - rank(b));
  const shipped = data.items.filter((rule) => !isOwn(rule) && !isFaulty(rule)).sort((a, b) => b.objects - a.objects);
  const yours = prominent.filter(isOwn).length;
  const tally = (["Broken", "Failing"] as const).map((state) => [prominent.filter((rule) => stateOf(rule) === state).length, state.toLowerCase()] as const);
  return (
    <>
      <div class="lead">
        <Heading title="Rules">
          {[(yours > 0 || !data.incomplete) && `${number(yours)} of your own`, ...tally.map(([count, word]) => count > 0 && `${number(count)} ${word}`)].filter(Boolean).join(", ")}
        </Heading>
        <a class="button" href={link(playgroundPage)}>Open the playground</a>
      </div>
      {data.incomplete && <Unread />}
      {prominent.length > 0 ? <section class="card flush"><RuleTable rules={prominent} /></section> : !data.incomplete && (
        <section class="card flush">
          <Empty tone="None" title="You have no rules of your own">
            Add scripts in Argo CD's format to a ConfigMap labelled <code>vitals.dev/rules: "true"</code>.
          </Empty>
        </section>
      )}
      <section class="card flush">
        <details onToggle={(event) => setShowsShipped(event.currentTarget.open)}>
          <summary>{plural(shipped.length, "built-in rule")}</summary>
          {showsShipped && <RuleTable rules={shipped} />}
        </details>
      </section>
    </>
  );
}

function Unread() {
  const watches = useKinds().data?.items.filter(({ rules, state }) => rules && state !== "ok") ?? [];
  if (watches.length > 0 && !watches.some(isBroken)) return <Notice tone="Progressing" title="Still reading rule ConfigMaps.">Some rules may not show yet.</Notice>;
  const forbidden = watches.some(({ state }) => state === "forbidden");
  return (
    <Notice tone="Missing" title={`Vitals ${forbidden ? "may not list" : "cannot read all"} rule ConfigMaps.`}>
      Rules in them may be missing here, and from verdicts. {watches.length > 0 && <a href={link("kinds")}>{forbidden ? "See how to grant them" : "See why"}</a>}
    </Notice>
  );
}

/** Worst first. */
const looks = {
  "Broken": "Degraded",
  "Failing": "Degraded",
  "No effect": "Missing",
  "Shadowed": "Suspended",
  "Unmatched": "",
  "In force": "Healthy",
  "No objects": "",
} satisfies Record<string, Status>;

function stateOf(rule: Rule): keyof typeof looks {
  if (rule.error) return "Broken";
  if (rule.failing > 0) return "Failing";
  if (rule.shadowed) return "Shadowed";
  if (rule.unmatched) return rule.outOfReach ? "No effect" : "Unmatched";
  return rule.objects > 0 ? "In force" : "No objects";
}

const rank = (rule: Rule) => Object.keys(looks).indexOf(stateOf(rule));

const RuleTable = ({ rules }: { rules: Rule[] }) => (
  <Rows kind="rules" headings={["State", "Rule", "Effect", "Script"]} items={rules} row={(rule) => <Row key={ruleId(rule)} rule={rule} />} />
);

function Row({ rule }: { rule: Rule }) {
  const { key, dataKey, scope, error, lastGood, example, cluster } = rule;
  const state = stateOf(rule);
  return (
    <tr>
      <td><Badge status={looks[state]}>{state}</Badge></td>
      <td>
        <span class="name">{key || dataKey || (isOwn(rule) ? "All its rules" : "Any other kind")}</span>
        <small title={dataKey}>{sourceOf(rule)}{cluster && ` in ${cluster}`}{scope && `, for ${scope} only`}</small>
        {rule.shadowedBy?.ref === rule.ref && dataKey && <small>{dataKey}</small>}
      </td>
      <td class="effect">
        {error && <div class="error">{error}</div>}
        {(key || !error) && <Effect rule={rule} />}
        {example && (!error || lastGood) && <Example verdict={example} />}
      </td>
      <td>{scriptOf(rule) && <a href={tryRuleLink(rule)} aria-label={`Try it: ${key}, from ${sourceOf(rule)}`}>Try it</a>}</td>
    </tr>
  );
}

const kindNames = (kinds: string[]) => some(kinds.map((kind) => kind.split("/").at(-1) ?? kind), 4);

/** What a rule does just now, which for a broken one may be nothing as well. */
function Effect({ rule }: { rule: Rule }) {
  const { shadowed, shadowedBy, matches, objects, failing, error, lastGood, neverMatches, outOfReach = [] } = rule;
  const decided = plural(objects, "object") + (matches[0] === rule.key ? "" : ` (${kindNames(matches)})`);
  let effect: ComponentChildren;
  if (shadowed) {
    effect = <>{error && "It has no effect: "}{shadowedBy ? <><code>{shadowedBy.key}</code> wins, from {sourceOf(shadowedBy)}{shadowedBy.cluster && ` in ${shadowedBy.cluster}`}.</> : "another rule wins."}</>;
  } else if (matches.length === 0) {
    effect = neverMatches && !error ? `It can never match: ${neverMatches}.` : outOfReach.length === 0 && !neverMatches && <Absence rule={rule} />;
  } else if (objects === 0) {
    effect = `It would decide ${kindNames(matches)}, but has no object just now.`;
  } else if (error && !lastGood) {
    effect = `It leaves ${decided} Unknown.`;
  } else {
    const subject = lastGood ? <>Its <a href={tryRuleLink(rule, "lastGood")}>last good version</a></> : "It";
    effect = <>{subject} {failing > 0 ? `fails on ${number(failing)} of` : "decides"} {decided}.</>;
  }
  return <>{effect && <p>{effect}</p>}{!shadowed && <Obstacles kinds={outOfReach} />}</>;
}

const absences: Record<NonNullable<Rule["absent"]>, string> = {
  notInstalled: "No kind that its key fits is installed.",
  notInFiles: "The files hold no object that its key fits.",
};

const Absence = ({ rule: { absent, meant } }: { rule: Rule }) => (
  <>{absent ? absences[absent] : "Its key fits none of the watched kinds that you see."}{meant && <> Did you mean <code>{meant}</code>?</>}</>
);

const obstacles: Record<OutOfReach["why"], (kinds: string) => ComponentChildren> = {
  forbidden: (kinds) => <>Vitals <a href={link("kinds")}>may not list</a> {kinds}.</>,
  omitted: (kinds) => <>Vitals <a href={link("kinds")}>leaves out</a> {kinds}.</>,
  clusterScoped: (kinds) => `A namespace's rule cannot decide ${kinds}, whose objects are in no namespace.`,
  secret: () => "Vitals never reads Secrets.",
  excluded: (kinds) => <>The flag <code>--include</code> or <code>--exclude</code> leaves out {kinds}.</>,
  outsideNamespaces: (kinds) => <>The flag <code>--namespaces</code> leaves out {kinds}, whose objects are in no namespace.</>,
  unnamed: (kinds) => `Vitals watches ${kinds} only if a cluster-wide rule names the kind, with no wildcard.`,
};

function Obstacles({ kinds }: { kinds: OutOfReach[] }) {
  const names = (wanted: OutOfReach["why"]) => kindNames(kinds.filter(({ why }) => why === wanted).map(({ kind }) => kind));
  return <>{[...new Set(kinds.map(({ why }) => why))].map((why) => <p key={why}>{obstacles[why](names(why))}</p>)}</>;
}

function Example({ verdict }: { verdict: Verdict }) {
  const { namespace, name, message, cluster } = verdict;
  return (
    <>
      <p>
        For example <a href={objectLink(verdict, cluster)} title={groupKind(verdict)}>{[namespace, name].filter(Boolean).join("/")}</a>:
      </p>
      <div class="error">{message}</div>
      <p><a href={tryObjectLink(verdict, cluster)}>Try the script on this object</a></p>
    </>
  );
}
