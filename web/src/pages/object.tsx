import { explain, Refusal } from "../api";
import { now } from "../clock";
import { useLive } from "../data";
import { duration, moment, number, objectPath, sourceOf } from "../format";
import { chosenClusters, link, objectLink, unescaped, withQuery } from "../route";
import type { Detail, Key, Origin, Probe, Status, Transition, Verdict } from "../types";
import { VerdictTable } from "../verdicts";
import { Badge, Card, Elapsed, Empty, Flags, Heading, Icon, Listing, Loading, MuteNote, Snippet, Table } from "../widgets";
import { tryObjectLink } from "./playground/links";

export function ObjectPage({ params }: { params: Key }) {
  const asked: Key = {
    group: params.group === "core" ? "" : unescaped(params.group),
    kind: unescaped(params.kind),
    namespace: params.namespace === "-" ? "" : unescaped(params.namespace),
    name: unescaped(params.name),
  };
  const { data: found, error } = useLive<Detail | Verdict>(withQuery(objectPath(asked), { cluster: chosenClusters.value[0] }));
  const { group, kind, namespace, name } = found ?? asked;
  return (
    <>
      <nav class="crumbs" aria-label="Breadcrumb">
        <a href={link("resources")}>Objects</a>
        {namespace && <a href={link("resources", { namespace })}>{namespace}</a>}
        <a href={link("resources", { namespace, group: group || "core", kind })}>{kind}</a>
      </nav>
      <Heading title={name} tab={`${name} · ${kind}`}>{kind}{group && ` · ${group}`}</Heading>
      {error instanceof Refusal ? (
        <section class="card">
          <Empty tone="Unknown" title={error.status === 403 ? "You may not see this object" : "Its health is not known"}>{explain(error)}</Empty>
        </section>
      ) : found ? <><Summary found={found} />{"transitions" in found && <Sections detail={found} />}</> : <Loading />}
    </>
  );
}

function Summary({ found }: { found: Detail | Verdict }) {
  const labels = Object.entries("labels" in found ? found.labels : {}).map(([key, value]) => `${key}=${value}`);
  return (
    <section class="card verdict" data-tone={found.status || "None"}>
      <div class="lead">
        <Badge status={found.status} /><Flags of={found} />
        {found.since && <span class="muted">for <Elapsed since={found.since} />, since {moment(found.since)}</span>}
      </div>
      {found.message && <p class="message">{found.message}</p>}
      {found.cause && <p>Cause: <a href={objectLink(found.cause, found.cluster)}>{found.cause.kind}/{found.cause.name}</a></p>}
      <MuteNote of={found} />
      {labels.length > 0 && <div class="chips">{labels.map((label) => <a href={link("resources", { labelSelector: label })}>{label}</a>)}</div>}
    </section>
  );
}

function Sections({ detail }: { detail: Detail }) {
  const { owned, ownedTotal, probes, loadBalancerURLs } = detail;
  return (
    <>
      {owned.length > 0 && (
        <Card title="Unhealthy objects that it owns">
          <VerdictTable verdicts={owned} />
          {ownedTotal > owned.length && <p class="muted">The worst {owned.length} of {number(ownedTotal)}.</p>}
        </Card>
      )}
      {probes.length > 0 && <Probes probes={probes} />}
      {loadBalancerURLs.length > 0 && <Card title="Load balancer URL">{loadBalancerURLs.map((url) => <Snippet text={url} />)}</Card>}
      <History transitions={detail.transitions} />
      <DecidingRule detail={detail} />
    </>
  );
}

/** Worst first. */
const probeLooks: Record<Probe["state"], [Status, string]> = {
  failing: ["Degraded", "Failing"],
  pending: ["Progressing", "Pending"],
  waiting: ["Suspended", "Waiting"],
  skipped: ["", "Skipped"],
  passing: ["Healthy", "Passing"],
};

function Probes({ probes }: { probes: Probe[] }) {
  const rank = ({ state }: Probe) => Object.keys(probeLooks).indexOf(state);
  return (
    <Card title="Probes">
      <Table kind="probes" headings={["State", "Probe", "Target", "Last error", "Latency"]}>
        {probes.toSorted((a, b) => rank(a) - rank(b)).map((probe) => (
          <tr>
            <td><Badge status={probeLooks[probe.state][0]}>{probeLooks[probe.state][1]}</Badge></td>
            <td>{probe.role}, {probe.handler}<small>from {probe.source}</small></td>
            <td>{probe.pod}<small>{probe.target}</small></td>
            {probe.state === "passing" ? <td class="muted">{probe.lastError && `Earlier: ${probe.lastError}`}</td> : <td>{probe.lastError}</td>}
            <td>{probe.lastRun ? <>{probe.latencyMs.toFixed(1)} ms<small><Elapsed since={probe.lastRun} /> ago</small></> : "–"}</td>
          </tr>
        ))}
      </Table>
    </Card>
  );
}

function History({ transitions }: { transitions: Transition[] }) {
  const spells = transitions.map((transition, i) => {
    const end = transitions[i - 1]?.at;
    return { ...transition, length: transition.at ? (end ? Date.parse(end) : now.value) - Date.parse(transition.at) : 0 };
  });
  // On a logarithmic scale, a blip still shows beside a month of calm.
  const weight = (length: number) => Math.min(6, Math.max(1, Math.ceil(Math.log10(Math.max(length, 1) / 1000))));
  return (
    <Card title="History">
      <div class="strip" aria-hidden="true">
        {spells.toReversed().map(({ status, length }) => (
          <span data-tone={status || "None"} data-weight={weight(length)} title={`${status || "No health"} for ${duration(length)}`}><Icon tone={status || "None"} /></span>
        ))}
      </div>
      <div class="axis" aria-hidden="true"><span><Elapsed since={spells.at(-1)?.at} /> ago</span><span>now</span></div>
      {spells.length > 1 ? (
        <Table kind="history" headings={["Status", "From", "Reason", "For"]}>
          {spells.map(({ status, message, at, length }) => (
            <tr key={`${at} ${status}`}><td><Badge status={status} /></td><td class="muted">{at && moment(at)}</td><td>{message}</td><td>{duration(length)}</td></tr>
          ))}
        </Table>
      ) : <p class="muted">Its status has not changed since Vitals first saw it.</p>}
    </Card>
  );
}

const scriptless: Partial<Record<Origin["source"], string>> = {
  conventions: "No rule names this kind, so its conditions, phase and generation were read in the usual way.",
  builtin: "This check is written in Go. A rule in a ConfigMap for this kind would take its place.",
};

function DecidingRule({ detail }: { detail: Detail }) {
  const { rule, script } = detail;
  if (!rule) return null;
  return (
    <Card title="Deciding rule">
      <div class="lead">
        <strong>{sourceOf(rule)}</strong>{rule.key && <code>{rule.key}</code>}
        <a class="button" href={tryObjectLink(detail, detail.cluster)}>Try in the playground</a>
      </div>
      {script ? <Listing script={script} /> : <p class="muted">{scriptless[rule.source]}</p>}
    </Card>
  );
}
