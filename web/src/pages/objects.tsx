import { useSeveralClusters } from "../clusters";
import { useLive } from "../data";
import { FilterBar, filters, isFiltered, refined, Refused, unfiltered } from "../filters";
import { number, plural } from "../format";
import { HeldRows, useHeld } from "../held";
import type { Paging } from "../pager";
import { chosenClusters, link, query, withQuery } from "../route";
import { statuses, sum, troubled } from "../statuses";
import type { Counts, ResourceList, StatusName } from "../types";
import { rowId, VerdictTable } from "../verdicts";
import { Empty, Heading, Icon, Loading, Unseen } from "../widgets";

const paging: Paging = { parameter: "page", size: 100 };

/** With no filter, so that a held row that no longer matches still has its status. */
const pick = (rowIds: string[]) => ({ object: rowIds.map((id) => id.slice(id.lastIndexOf(" ") + 1)), limit: "5000" });

export function ObjectsPage() {
  const chosen = query.value.getAll("status").flatMap((names) => names.split(",")).filter((name) => name && name !== "all");
  const held = useHeld<ResourceList>({ name: "resources", parameters: { ...filters(), status: chosen }, paging, id: rowId, pick });
  const { data: list, refusal, busy, source } = held;
  const withCluster = useSeveralClusters();
  return (
    <>
      <Headline />
      {list && <Tiles counts={list.counts} chosen={chosen} busy={busy || Boolean(refusal)} />}
      <section class="card flush">
        <FilterBar topLevel />
        {refusal ? <Refused refusal={refusal} /> : !list || (busy && list.total === 0) ? <Loading /> : (
          <HeldRows held={held}>
            <VerdictTable key={source} verdicts={list.items} withCluster={withCluster} />
            {list.length === 0 && list.total === 0 && <Nothing list={list} />}
          </HeldRows>
        )}
      </section>
    </>
  );
}

/** It speaks of all objects whatever the filters, so that no search passes for good news. */
function Headline() {
  const all = useLive<ResourceList>(withQuery("resources", { cluster: chosenClusters.value, limit: "1" })).data;
  const bad = all ? sum(all.counts, troubled) : 0;
  const verdict = bad > 0 ? `${number(bad)} ${bad === 1 ? "needs" : "need"} attention` : all?.incomplete ? "no known trouble" : "none needs attention";
  return <Heading title="Objects">{all && all.total > 0 && `${number(all.total)} watched, ${verdict}`}</Heading>;
}

function Tiles({ counts, chosen, busy }: { counts: Counts; chosen: string[]; busy: boolean }) {
  const attention = chosen.length === troubled.length && troubled.every((name) => chosen.includes(name));
  const tile = (label: string, names: readonly StatusName[], current: boolean, tone?: StatusName) => {
    const count = sum(counts, names);
    return (
      <a key={label} href={refined({ status: current || names === statuses ? "" : names.join() })} data-tone={count ? tone : undefined} aria-current={current ? "true" : undefined}>
        <strong>{number(count)}</strong><span>{tone && <Icon tone={tone} />}{label}</span>
      </a>
    );
  };
  const shown = statuses.filter((name) => counts[name] || chosen.includes(name) || (name !== "Missing" && name !== "None"));
  return (
    <nav class="tiles statuses" aria-label="Filter by status" aria-busy={busy}>
      {tile("All", statuses, chosen.length === 0)}
      {tile("Need attention", troubled, attention)}
      {shown.map((name) => tile(name === "None" ? "No health" : name, [name], !attention && chosen.includes(name), name))}
    </nav>
  );
}

function Nothing({ list }: { list: ResourceList }) {
  const total = sum(list.counts);
  const doubt = list.incomplete && <>Some kinds are not being listed. <a href={link("kinds")}>See which</a>. </>;
  if (total > 0) {
    const title = isFiltered() ? "No matching object has this status" : "No object has this status";
    return <Empty tone="None" title={title}>{doubt}<a href={refined({ status: "" })}>Show {plural(total, "object")} with another</a></Empty>;
  }
  if (isFiltered()) return <Empty tone="None" title="No object matches">{doubt}<a href={unfiltered()}>Clear the filters</a></Empty>;
  return <Unseen />;
}
