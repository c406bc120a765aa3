import { number, objectPath, refPath, sameObject } from "../../format";
import { link, objectLink } from "../../route";
import { isTroubled, statuses } from "../../statuses";
import { SteadyText, useSteadyRows } from "../../steady";
import type { Context, Ref, Verdict, Warning } from "../../types";
import { Left, Reason } from "../../verdicts";
import { Badge, Elapsed, Flags, Icon } from "../../widgets";

export const flatten = (node: Context): Context[] => [node, ...(node.children ?? []).flatMap(flatten)];

/** A Node or claim that is in order takes no line of its own. */
const isAside = (node: Context) => node.relation === "used" && !isTroubled(node.status) && !node.children && !node.warnings;

interface Line {
  node: Context;
  /** The ids of the objects down to it, and their states. */
  id: string;
  rank: string;
  /** For each level above it, whether more lines follow there. */
  continues: boolean[];
  above: Context | undefined;
}

function linesOf(node: Context, parent?: Line, last = true): Line[] {
  const line: Line = {
    node,
    id: `${parent?.id ?? "tree"} ${objectPath(node)}`,
    rank: `${parent?.rank} ${node.status} ${node.since}`,
    continues: parent ? [...parent.continues, !last] : [],
    above: parent?.node,
  };
  const children = node.children?.filter((child) => !isAside(child)) ?? [];
  return [line, ...children.flatMap((child, i) => linesOf(child, line, i === children.length - 1))];
}

function relationOf({ relation, kind }: Context): string | undefined {
  if (relation === "used") return kind === "Node" ? "runs it" : kind === "PersistentVolumeClaim" ? "mounted" : "referred to";
  return relation && { owned: undefined, selected: "has its pods", selecting: "selects its pods", affected: "affected", causing: undefined }[relation];
}

export function Tree({ root, focus }: { root: Context; focus: Verdict }) {
  const rows = useSteadyRows(linesOf(root), ({ id }) => id, ({ rank }) => rank);
  const shown = new Set(rows.flatMap(({ item: { node } }) => (node.hidden ? [] : objectPath(node))));
  const isShown = (key: Ref) => shown.has(objectPath(key));
  return (
    <ul class="tree">
      {rows.map(({ id, key, item: { node, continues, above }, left }) => {
        const isCause = focus.cause && sameObject(node, focus.cause);
        // The page's top has its own message, and one that has a cause only passes on that object's.
        const tells = !sameObject(node, focus) && (isCause || (isTroubled(node.status) && !(node.cause && isShown(node.cause))));
        const asides = node.children?.filter(isAside) ?? [];
        return (
          <li key={key} data-row={id} data-left={left || undefined} aria-level={continues.length + 1} aria-current={sameObject(node, focus) ? "true" : undefined}>
            {continues.map((more) => <span class="guide" data-continues={more || undefined} />)}
            <div class="branch">
              <div class="lead">
                <a class="name" href={objectLink(node, node.cluster)}><span class="muted">{node.kind}</span> {node.name}</a>
                {node.namespace !== (above ?? node).namespace && node.namespace && <span class="muted">in {node.namespace}</span>}
                {left ? <Left /> : node.hidden ? <span class="muted">You may not see its health</span> : <><Badge status={node.status} /><Flags of={node} /></>}
                {isCause ? <span class="tag">cause</span> : <span class="muted">{relationOf(node)}</span>}
              </div>
              {tells && node.message && <Reason text={node.message} />}
              {asides.length > 0 && <small class="asides">{asides.map((aside) => <Aside {...aside} />)}</small>}
              {node.warnings?.map((warning) => <Event warning={warning} about={node} />)}
              <More {...node} />
            </div>
          </li>
        );
      })}
    </ul>
  );
}

const Aside = (node: Context) => (
  <a class="mention" href={objectLink(node, node.cluster)} data-tone={node.status || "None"} title={node.status || "No health"}>
    <Icon tone={node.status || "None"} />{node.kind} {node.name}<Flags of={{ stale: node.stale }} />
  </a>
);

function Event({ warning: { reason, message, count, last }, about }: { warning: Warning; about: Context }) {
  return (
    <p class="event">
      <a href={objectLink(about, about.cluster)} title="A Warning Event">{reason}</a> <SteadyText text={message} />{" "}
      <span class="muted">{count > 1 && `${number(count)} times, last `}{last && <><Elapsed since={last} /> ago</>}</span>
    </p>
  );
}

function More(node: Context) {
  const { more, cluster } = node;
  if (!more) return null;
  const counts = statuses.filter((status) => more[status]).map((status) => `${number(more[status] ?? 0)} ${status === "None" ? "with no health" : status}`);
  const href = link("resources", { cluster, beneath: refPath(node) });
  return <small><a class="mention" href={href}>Not shown beneath it: {counts.join(", ")}</a></small>;
}
