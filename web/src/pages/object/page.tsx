import { explain } from "../../api";
import { labelOf } from "../../clusters";
import { useLive } from "../../data";
import { DiagnosisCard, useDiagnosed } from "../../diagnosis";
import { moment, number, objectPath, sameObject } from "../../format";
import { Muting } from "../../muting";
import { chosenClusters, incidentLink, link, unescaped, withQuery } from "../../route";
import { SteadyText } from "../../steady";
import type { Context, Diagnosis, Ref, ResourceDetail, Verdict } from "../../types";
import { isCluster, Mention, VerdictTable } from "../../verdicts";
import { Badge, Card, Elapsed, Empty, Flags, Heading, Loading, MuteNote, SeverityFlag, Snippet } from "../../widgets";
import { History } from "./history";
import { Probes } from "./probes";
import { DecidingRule } from "./rule";
import { flatten, Tree } from "./tree";

export function ObjectPage({ params }: { params: Ref }) {
  const asked: Ref = {
    group: params.group === "core" ? "" : unescaped(params.group),
    kind: unescaped(params.kind),
    namespace: params.namespace === "-" ? "" : unescaped(params.namespace),
    name: unescaped(params.name),
  };
  const cluster = chosenClusters.value[0];
  const { data: found, refusal, busy, source } = useLive<ResourceDetail | Verdict>(withQuery(objectPath(asked), { cluster }));
  const context = useLive<Context>(withQuery(`${objectPath(asked)}/context`, { cluster }));
  const key = found ?? asked;
  const { group, kind, namespace, name } = key;
  return (
    <>
      <nav class="crumbs" aria-label="Breadcrumb">
        <a href={link("resources")}>Objects</a>
        {namespace && <a href={link("resources", { namespace })}>{namespace}</a>}
        {!isCluster(key) && <a href={link("resources", { namespace, group: group || "core", kind })}>{kind}</a>}
      </nav>
      <Heading title={labelOf(name)} tab={`${name} · ${kind}`}>{kind}{group && !isCluster(key) && ` · ${group}`}</Heading>
      {refusal ? (
        <section class="card">
          <Empty tone="Unknown" title={refusal.status === 403 ? "You may not see this object" : "Its health is not known"}>{explain(refusal)}</Empty>
        </section>
      ) : !found ? <Loading /> : (
        <div class="stack" key={source} aria-busy={busy}>
          <Summary found={found} />
          {"transitions" in found && !isCluster(found) && <Diagnosed verdict={found} />}
          {"transitions" in found && (context.data || context.error) && <Sections detail={found} root={context.refusal ? undefined : context.data} />}
        </div>
      )}
    </>
  );
}

function Summary({ found }: { found: ResourceDetail | Verdict }) {
  const labels = Object.entries("labels" in found ? found.labels : {}).map(([key, value]) => `${key}=${value}`);
  return (
    <section class="card verdict" data-tone={found.status || "None"}>
      <div class="lead">
        <Badge status={found.status} />{found.severity && <SeverityFlag severity={found.severity} />}<Flags of={found} />
        {found.since && <span class="muted">{found.stale ? "when last seen" : <>for <Elapsed since={found.since} /></>}, since {moment(found.since)}</span>}
      </div>
      {found.message && <p class="message"><SteadyText text={found.message} /></p>}
      <p class="lead">
        {found.cause && <span>Cause: <Mention of={found.cause} cluster={found.cluster} beside={found} /></span>}
        {"incident" in found && found.incident && <a href={incidentLink({ id: found.incident, cluster: found.cluster })}>See its incident</a>}
      </p>
      <MuteNote of={found} />
      {labels.length > 0 && <div class="chips">{labels.map((label) => <a href={link("resources", { labelSelector: label })}>{label}</a>)}</div>}
    </section>
  );
}

function Diagnosed({ verdict }: { verdict: Verdict }) {
  const { cluster, status, reason, generation } = verdict;
  const { data, busy } = useDiagnosed<Diagnosis>(withQuery(`${objectPath(verdict)}/diagnosis`, { cluster }), `${status} ${reason} ${generation}`);
  return data ? <DiagnosisCard diagnosis={data} about={verdict} cluster={cluster} busy={busy} /> : null;
}

function Sections({ detail, root }: { detail: ResourceDetail; root: Context | undefined }) {
  const { owned, ownedTotal, probes, loadBalancerURLs, transitions } = detail;
  const inTree = root ? flatten(root) : [];
  return (
    <>
      {root && (root.children || root.warnings) && <Card title="In its context"><Tree root={root} focus={detail} /></Card>}
      {owned.some((verdict) => !inTree.some((node) => sameObject(node, verdict))) && (
        <Card title="Unhealthy objects that it owns">
          <VerdictTable verdicts={owned} />
          {ownedTotal > owned.length && <p class="muted">The worst {owned.length} of {number(ownedTotal)}.</p>}
        </Card>
      )}
      {probes.length > 0 && <Probes probes={probes} />}
      {transitions.length > 0 && <History transitions={transitions} />}
      {/* A mute on a pod would go with the pod. */}
      {!isCluster(detail) && <Muting of={root ?? detail} named={!sameObject(root ?? detail, detail)} />}
      {loadBalancerURLs.length > 0 && <Card title="Load balancer URL">{loadBalancerURLs.map((url) => <Snippet text={url} />)}</Card>}
      <DecidingRule detail={detail} />
    </>
  );
}
