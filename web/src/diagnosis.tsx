// What to fix, as the pages of an incident and of an object both show it.

import { useLive } from "./data";
import { moment, plural, sameObject } from "./format";
import { SteadyText } from "./steady";
import type { Change, Diagnosis, Finding, Log, Ref } from "./types";
import { Mention } from "./verdicts";
import { Card, Elapsed, Snippet } from "./widgets";

/** A diagnosis reads logs, so it is asked for seldom, and at once when what it is about changes. */
export const useDiagnosed = <T,>(path: string, about: string) => useLive<T>(path, { every: 15_000, about });

interface Props {
  diagnosis: Diagnosis;
  about: Ref;
  cluster: string | undefined;
  /** It was made while the trouble lasted, which is over. */
  past?: boolean;
  busy: boolean;
}

export function DiagnosisCard({ diagnosis: { findings, change, log, managedBy, next }, about, cluster, past, busy }: Props) {
  if (findings.length + next.length === 0 && !change && !log) return null;
  return (
    <Card title={past ? "What was found at the time" : "What to fix"}>
      <div class="diagnosis" aria-busy={busy}>
        {findings.length > 0 && (
          <section>
            <h3>{headingOf(findings)}</h3>
            <ul class="findings">{findings.map((finding) => <FindingItem finding={finding} about={about} cluster={cluster} />)}</ul>
          </section>
        )}
        {change && <section><h3>The change</h3><Diff change={change} about={about} cluster={cluster} /></section>}
        {log && <section><h3>The log</h3><Excerpt log={log} about={about} cluster={cluster} /></section>}
        {managedBy && (
          <section>
            <h3>Managed by</h3>
            <p>
              {managedBy.group === "helm.sh" ? `Helm release ${managedBy.name}` : managedBy.namespace ? <Mention of={managedBy} cluster={cluster} beside={about} /> : `${managedBy.kind} ${managedBy.name}`}
              {managedBy.source && <span class="muted">, from {managedBy.source}</span>}
            </p>
          </section>
        )}
        {next.length > 0 && (
          <section>
            <h3>{past ? "Steps then" : "Next steps"}</h3>
            <ol class="next-steps">{next.map(({ why, command }) => <li key={command}><p>{why}</p><Snippet text={command} /></li>)}</ol>
          </section>
        )}
      </div>
    </Card>
  );
}

/** A finding with no field, or one in a status such as a Node's condition, is nothing that anyone has set. */
function headingOf(findings: Finding[]): string {
  const noun = findings.every(({ field }) => field && !field.startsWith("status.")) ? "setting" : "fault";
  return `The ${noun}${findings.length === 1 ? "" : "s"}`;
}

type Near = Pick<Props, "about" | "cluster">;

function FindingItem({ finding: { text, object, field }, about, cluster }: Near & { finding: Finding }) {
  const isElsewhere = !sameObject(object, about);
  return (
    <li>
      <p><SteadyText text={text} /></p>
      {(field || isElsewhere) && <small>{isElsewhere && <><Mention of={object} cluster={cluster} beside={about} />{" "}</>}{field && <code>{field}</code>}</small>}
    </li>
  );
}

function Diff({ change: { object, revision, lastGood, at, by, fields, more }, about, cluster }: Near & { change: Change }) {
  const named = <Mention of={object} cluster={cluster} beside={about} />;
  return (
    <div>
      <p>
        {lastGood ? <>Revision <strong>{revision}</strong> of {named} replaced <strong>{lastGood}</strong>, the last that worked.</> : <>{named} was written.</>}
        {(at || by) && <small>{at && <><Elapsed since={at} /> ago, on {moment(at)} </>}{by && `by ${by}`}</small>}
      </p>
      {fields.length > 0 && (
        <ul class="diff">
          {fields.map(({ path, from, to, hidden }) => (
            <li key={path}>
              <span class="path">{path.replace(/^spec\.template\.spec\./, "")}</span>
              {from && <del>{from}</del>}
              {to && <ins>{to}</ins>}
              {!from && !to && <span class="muted">{hidden ? "Changed. To see the values, you need the right to get the object." : "Changed."}</span>}
            </li>
          ))}
          {more && <li class="muted">and {plural(more, "more field")}</li>}
        </ul>
      )}
    </div>
  );
}

function Excerpt({ log: { pod, container, previous, line, lines }, about, cluster }: Near & { log: Log }) {
  // Of a structured record, the line is only the message and the error.
  const squeezed = (text: string) => text.replace(/\s+/g, " ");
  const telling = lines.findLastIndex((each) => squeezed(each).includes(line));
  return (
    <div>
      {telling < 0 && <p class="telling"><SteadyText text={line} /></p>}
      <pre class="log" tabIndex={0}>{lines.map((each, i) => (i === telling ? <mark>{each}</mark> : <span>{each}</span>))}</pre>
      <small>
        Container {container} of <Mention of={{ group: "", kind: "Pod", namespace: about.namespace, name: pod }} cluster={cluster} beside={about} />
        {previous && ", in the run that failed"}
      </small>
    </div>
  );
}
