import { explain } from "../../api";
import { labelOf } from "../../clusters";
import { useClusters, useLive } from "../../data";
import { DiagnosisCard, useDiagnosed } from "../../diagnosis";
import { moment, sameObject } from "../../format";
import { Muting } from "../../muting";
import { chosenClusters, incidentLink, link, objectLink, query, unescaped, withQuery } from "../../route";
import { SteadyText } from "../../steady";
import type { IncidentDetail } from "../../types";
import { hasPage, isCluster, Mention } from "../../verdicts";
import { Badge, Elapsed, Empty, Flags, Heading, Loading, MuteNote, SeverityBadge } from "../../widgets";
import { Affected } from "./affected";
import { endings, lasted, Occurrences } from "./occurrences";

const subjectHasPage = ({ subject, affected }: IncidentDetail) => hasPage(affected.find((verdict) => sameObject(verdict, subject)) ?? subject);

export function IncidentPage({ params }: { params: { id: string } }) {
  const path = `incidents/${encodeURIComponent(unescaped(params.id))}`;
  const { data: found, refusal, busy, source } = useLive<IncidentDetail>(withQuery(path, { at: query.value.get("at") ?? "", diagnosis: "false" }));
  const subject = found?.subject;
  const cluster = found?.cluster ?? chosenClusters.value[0];
  const isOneOfSeveral = useClusters().length > 1 && subject && !isCluster(subject);
  return (
    <>
      <nav class="crumbs" aria-label="Breadcrumb">
        <a href={link("", { cluster })}>Incidents</a>
        {subject?.namespace && <a href={link("", { cluster, namespace: subject.namespace })}>{subject.namespace}</a>}
      </nav>
      <Heading title={subject ? labelOf(subject.name) : "Incident"} tab={subject ? `${labelOf(subject.name)} · Incident` : "Incident"}>
        {subject && `${subject.kind}${isOneOfSeveral ? ` · ${labelOf(cluster)}` : ""}`}
      </Heading>
      {refusal ? (
        <section class="card">
          <Empty tone="None" title={refusal.status === 404 ? "This incident is not here" : "This incident cannot be shown"}>
            {explain(refusal)} <a href={link("")}>See the open incidents</a>
          </Empty>
        </section>
      ) : !found ? <Loading /> : (
        <div class="stack" key={source} aria-busy={busy}>
          <Summary incident={found} />
          <Diagnosed path={path} incident={found} />
          {!isCluster(found.subject) && <Affected incident={found} />}
          {found.history.length > 1 && <Occurrences incident={found} />}
          {!found.clearedAt && subjectHasPage(found) && !isCluster(found.subject) && <Muting of={{ ...found.subject, cluster: found.cluster, mutedUntil: found.mutedUntil }} />}
        </div>
      )}
    </>
  );
}

function Summary({ incident }: { incident: IncidentDetail }) {
  const { status, severity, since, clearedAt, endReason = "Recovered", stale, message, subject, cause, cluster, history: [latest], partOf } = incident;
  const { word, tone, meaning } = endings[endReason];
  return (
    <section class="card verdict" data-tone={clearedAt || incident.muted ? "None" : severity}>
      <div class="lead">
        {clearedAt ? <Badge status={tone}>{word}</Badge> : <SeverityBadge severity={severity} faded={incident.muted} />}
        {!clearedAt && <><strong>{status === "Progressing" ? "Stuck" : status}</strong><Flags of={{ stale, muted: incident.muted, flapping: incident.flapping }} /></>}
        <span class="muted">
          {clearedAt ? <><Elapsed since={clearedAt} /> ago, after {lasted(incident)}</> : stale ? `when last seen, since ${moment(since)}` : <>for <Elapsed since={since} />, since {moment(since)}</>}
        </span>
      </div>
      {clearedAt && <p class="muted">It was {status === "Progressing" ? "stuck" : status} ({severity}) from {moment(since)} to {moment(clearedAt)}. {meaning}</p>}
      {message && <p class="message"><SteadyText text={message} /></p>}
      <p class="lead">
        {!sameObject(cause, subject) && <span>Cause: <Mention of={cause} cluster={cluster} beside={subject} /></span>}
        {subjectHasPage(incident) && <a href={objectLink(subject, cluster)}>See the {subject.kind} as it is now</a>}
        {partOf && <a href={incidentLink({ id: partOf, cluster })}>See the incident that it is in now</a>}
        {clearedAt && latest && !latest.clearedAt && <a href={incidentLink({ id: incident.id, cluster })}><strong>It is broken again. See that</strong></a>}
      </p>
      {!clearedAt && <MuteNote of={incident} />}
    </section>
  );
}

function Diagnosed({ path, incident: { since, clearedAt, reason, subject, affected: [first], cluster } }: { path: string; incident: IncidentDetail }) {
  const { data, busy } = useDiagnosed<IncidentDetail>(withQuery(path, { at: since }), `${reason} ${first?.generation} ${clearedAt}`);
  return data?.diagnosis ? <DiagnosisCard diagnosis={data.diagnosis} about={first ?? subject} cluster={cluster} past={Boolean(data.clearedAt)} busy={busy} /> : null;
}
