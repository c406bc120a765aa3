import { explain } from "../api";
import { countKinds, isBroken, refusalOf, useKinds, useSession } from "../data";
import { groupKind, number, some } from "../format";
import { link } from "../route";
import { Rows } from "../rows";
import { statuses } from "../statuses";
import type { Kind, Remedy, Status } from "../types";
import { Badge, Card, Empty, Flags, Heading, Loading, Snippet, Unseen } from "../widgets";

/** Worst first. */
const looks: Record<Kind["state"], [Status, string]> = {
  forbidden: ["Missing", "Forbidden"],
  failing: ["Degraded", "Failing"],
  syncing: ["Progressing", "Syncing"],
  ok: ["Healthy", "Watching"],
  omitted: ["", "Left out"],
};

const rank = ({ state }: Kind) => Object.keys(looks).indexOf(state);

/** These two watches feed verdicts, and get none. */
const inputOf = ({ rules, warnings }: Kind) => (rules && "Rule ConfigMaps") || (warnings && "Warning Events");

const nameOf = (kind: Kind) => inputOf(kind) || kind.kind;

const idOf = (kind: Kind) => [kind.cluster, groupKind(kind), inputOf(kind)].join(" ");

export function KindsPage() {
  const { data, error } = useKinds();
  if (refusalOf(error)) return <><Heading title="Kinds" /><Empty tone="Missing" title="The kinds cannot be shown">{explain(error)}</Empty></>;
  if (!data) return <Loading />;
  const kinds = data.items.toSorted((a, b) => rank(a) - rank(b) || nameOf(a).localeCompare(nameOf(b)));
  const count = (matches: (kind: Kind) => boolean) => countKinds(kinds.filter(matches));
  const [broken, omitted] = [count(isBroken), count(({ state }) => state === "omitted")];
  const forbidden = kinds.filter(({ state }) => state === "forbidden");
  const manyClusters = new Set(kinds.map(({ cluster }) => cluster)).size > 1;
  return (
    <>
      <Heading title="Kinds">
        {number(count(({ state }) => state === "ok" || state === "syncing"))} watched
        {broken > 0 && `, ${number(broken)} that cannot be listed`}{omitted > 0 && `, ${number(omitted)} left out`}
      </Heading>
      {[...new Set(forbidden.map(({ cluster }) => cluster))].map((cluster) => (
        <Forbidden key={cluster} kinds={forbidden.filter((kind) => kind.cluster === cluster)} remedy={data.remedies?.find((remedy) => remedy.cluster === cluster)} />
      ))}
      <section class="card flush">
        {kinds.length > 0 ? (
          <Rows kind="kinds" headings={["Watch", "Kind", "Health", "Objects"]} items={kinds}
            row={(kind) => <Row key={`${idOf(kind)} ${kind.namespace}`} kind={kind} namesCluster={manyClusters} />} />
        ) : (
          <Unseen>
            <Empty tone="None" title="No kinds are watched">
              Vitals may still be starting. If not, check its <code>--include</code> and <code>--exclude</code> flags.
            </Empty>
          </Unseen>
        )}
      </section>
    </>
  );
}

function Row({ kind, namesCluster }: { kind: Kind; namesCluster: boolean }) {
  const { state, cause, counts, total, cluster, group, version, namespace } = kind;
  const href = (status: string) => link("resources", { status, cluster, group: group || "core", kind: kind.kind, namespace });
  const present = statuses.filter((status) => counts[status]);
  const hasVerdicts = !inputOf(kind) && state !== "omitted";
  return (
    <tr>
      <td><Badge status={looks[state][0]}>{looks[state][1]}</Badge></td>
      <td>
        {hasVerdicts && (state === "ok" || total > 0) ? <a class="name" href={href("all")}>{kind.kind}</a> : <span class="name">{nameOf(kind)}</span>}{" "}
        <small>{[group, version].filter(Boolean).join("/")}{namespace && ` in ${namespace}`}{namesCluster && ` on ${cluster ?? "this cluster"}`}</small>
      </td>
      <td>
        {state === "omitted"
          ? <span class="muted">{cause}. To watch it, name it in <code>rbac.extraResources</code> or <code>--opt-in</code>.</span>
          : cause && (state === "forbidden" ? <small>{cause}</small> : <div class="error">{cause}</div>)}
        {present.length > 0 && (
          <div class={isBroken(kind) ? "counts last-seen" : "counts"}>
            {present.map((status) => (
              <a key={status} href={href(status)}>
                <Badge status={status === "None" ? "" : status}>{number(counts[status] ?? 0)} {status === "None" ? "with no health" : status}</Badge>
              </a>
            ))}
            <Flags of={{ stale: isBroken(kind) }} />
          </div>
        )}
      </td>
      <td>{hasVerdicts && <Total {...kind} />}</td>
    </tr>
  );
}

/** Only a watch that is in order knows how many there are. */
function Total({ state, total }: Kind) {
  if (state === "ok") return <>{number(total)}</>;
  return <span class="muted">{total === 0 ? "unknown" : `${number(total)} ${state === "syncing" ? "so far" : "last seen"}`}</span>;
}

function Forbidden({ kinds, remedy }: { kinds: Kind[]; remedy: Remedy | undefined }) {
  const cluster = kinds[0]?.cluster;
  const own = useSession().data?.cluster;
  const names = some([...new Set(kinds.map((kind) => (kind.rules ? "rule ConfigMaps" : nameOf(kind))))], 3);
  return (
    <Card title={`Vitals may not list ${names}${cluster ? ` in ${cluster}` : ""}`}>
      {remedy ? (
        <div class="remedy">
          <p>Run this as an administrator of {cluster ?? "the cluster"}. Vitals notices within half a minute, with no restart.</p>
          <Snippet text={remedy.command} />
          {remedy.creates && (
            <p class="muted">
              A Role needs its namespace, so this creates {some(remedy.creates, 3)} if need be. If you do not use a namespace, leave it out of{" "}
              <code>{kinds.some(({ rules, namespace = "" }) => !rules && remedy.creates?.includes(namespace)) ? "--namespaces" : "--trusted-namespaces"}</code>.
            </p>
          )}
        </div>
      ) : <p>An administrator must let Vitals list and watch {kinds.length > 1 ? "them" : "it"}.</p>}
      {remedy?.allCRDs && (
        <div class="remedy">
          <p>Or, if its roles came from {cluster === own ? "the chart" : <code>vitals rbac --member</code>}, grant it every operator's kinds at once:</p>
          <Snippet text={remedy.allCRDs} />
        </div>
      )}
      {kinds.some((kind) => !inputOf(kind)) && <p class="muted">If a kind does not matter, leave it out with <code>--exclude</code>.</p>}
    </Card>
  );
}
