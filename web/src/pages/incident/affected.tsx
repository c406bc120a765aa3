import { useState } from "preact/hooks";
import { number, objectPath, sameObject } from "../../format";
import { objectLink } from "../../route";
import type { Incident, Ref, Verdict } from "../../types";
import { hasPage, Reason } from "../../verdicts";
import { Badge, Card, Flags, SeverityFlag } from "../../widgets";

const step = 25;

const isWorkload = ({ group }: Ref) => group === "apps" || group === "batch";

/** An object hangs from its cause, or else from the workload that has the same cause, or else from the subject. */
function parentOf(verdict: Verdict, all: Verdict[], subject: Ref): Ref {
  const { cause } = verdict;
  const others = cause ? all.filter((other) => other !== verdict) : [];
  const sharesCause = (other: Verdict) => !isWorkload(verdict) && isWorkload(other) && cause?.kind === "Pod" && other.cause && sameObject(other.cause, cause);
  return others.find((other) => cause && sameObject(other, cause)) ?? others.find(sharesCause) ?? subject;
}

interface Line {
  of: Ref;
  /** A subject has none if it is well itself, or is no object. */
  verdict: Verdict | undefined;
  above: Verdict | undefined;
  /** For each level above it, whether more lines follow there. */
  continues: boolean[];
}

function linesOf({ subject, affected }: Incident): Line[] {
  const own = affected.find((verdict) => sameObject(verdict, subject));
  const left = new Set(affected.filter((verdict) => verdict !== own));
  const children = Map.groupBy(left, (verdict) => objectPath(parentOf(verdict, affected, subject)));
  const below = (line: Line, verdicts: Verdict[]): Line[] => [
    line,
    ...verdicts.flatMap((verdict, i) => !left.delete(verdict) ? [] :
      below({ of: verdict, verdict, above: line.verdict, continues: [...line.continues, i < verdicts.length - 1] }, children.get(objectPath(verdict)) ?? [])),
  ];
  const root: Line = { of: subject, verdict: own, above: undefined, continues: [] };
  const lines = below(root, children.get(objectPath(subject)) ?? []);
  return [...lines, ...below(root, [...left]).slice(1)]; // what is left hangs from a ring
}

export function Affected({ incident }: { incident: Incident }) {
  const [room, setRoom] = useState(step);
  const { cluster, subject, clearedAt, affected, affectedTotal, message } = incident;
  const lines = linesOf(incident);
  const unlisted = affectedTotal - affected.length;
  return (
    <Card title={clearedAt ? "What it affected" : "What it affects"}>
      {clearedAt && <p class="muted">These are as they were. Each link leads to the object as it is now, if it still exists.</p>}
      <ul class="tree">
        {lines.slice(0, room).map(({ of, verdict, above, continues }) => (
          <li key={objectPath(of)} aria-level={continues.length + 1}>
            {continues.map((more) => <span class="guide" data-continues={more || undefined} />)}
            <div class="branch">
              <div class="lead">
                <a class="name" href={hasPage(verdict ?? of) ? objectLink(of, cluster) : undefined}><span class="muted">{of.kind}</span> {of.name}</a>
                {of.namespace && of.namespace !== (above ?? subject).namespace && <span class="muted">in {of.namespace}</span>}
                {verdict && <><Badge status={verdict.status} />{verdict.severity && <SeverityFlag severity={verdict.severity} />}<Flags of={verdict} /></>}
                {continues.length === 0 && lines.length > 1 && <span class="tag">root</span>}
              </div>
              {/* One that only passes on another's trouble says nothing new. */}
              {verdict && !message.includes(verdict.message) && !(above && verdict.message.startsWith(above.message)) && <Reason text={verdict.message} />}
            </div>
          </li>
        ))}
      </ul>
      {lines.length > room ? (
        <p class="lead">
          <span class="muted">{number(room)} of {number(lines.length + unlisted)}</span>
          <button type="button" onClick={() => setRoom(room + 4 * step)}>Show more</button>
        </p>
      ) : unlisted > 0 && <p class="muted">and {number(unlisted)} more{clearedAt ? ", which were not kept" : ""}</p>}
    </Card>
  );
}
