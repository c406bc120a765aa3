import { explain } from "../api";
import { refusalOf, useLive } from "../data";
import { FilterBar, filters, isFiltered, refined, unfiltered } from "../filters";
import { number, plural } from "../format";
import { amended, query, withQuery } from "../route";
import type { Counts, ResourceList, StatusName } from "../types";
import { VerdictTable } from "../verdicts";
import { Empty, Heading, Icon, Loading } from "../widgets";

const pageSize = 100;
const troubled: StatusName[] = ["Unknown", "Degraded", "Missing", "Progressing"];
const untroubled: StatusName[] = ["Suspended", "Healthy", "None"];

const sum = (counts: Counts, names: StatusName[]) => names.reduce((total, name) => total + (counts[name] ?? 0), 0);

export function ObjectsPage() {
  const chosen = query.value.getAll("status").join();
  const status = chosen === "all" ? "" : chosen || troubled.join();
  const path = withQuery("resources", { ...filters(), status, limit: `${pageSize}`, continue: query.value.getAll("continue") });
  const { data: list, error, isPlaceholderData } = useLive<ResourceList>(path, { keep: true });
  const refusal = refusalOf(error);
  const bad = list ? sum(list.counts, troubled) : 0;
  return (
    <>
      <Heading title={bad ? `${plural(bad, "object")} ${bad === 1 ? "needs" : "need"} attention` : "Overview"} tab="Overview" />
      {list && <Tiles counts={list.counts} chosen={chosen} />}
      <section class="card flush">
        <FilterBar topLevel />
        <div aria-busy={isPlaceholderData}>
          {refusal ? <Empty tone="Missing" title="These filters cannot be used">{explain(refusal)} <a href={refined({ status: "", labelSelector: "" })}>Clear them</a></Empty>
            : !list ? <Loading />
            : list.items.length > 0 ? <VerdictTable verdicts={list.items} />
            : isFiltered() ? <Empty tone="None" title="No object matches"><a href={unfiltered()}>Clear the filters</a></Empty>
            : chosen || list.incomplete ? <Empty tone="None" title="No object has this status" />
            : <Empty tone="Healthy" title="All is well" />}
          {list && list.total > pageSize && (
            <footer class="pager">
              <span>{number(list.items.length)} of {number(list.total)}, worst first</span>
              {list.continue && <a class="button" href={amended({ continue: list.continue })}>Next page</a>}
            </footer>
          )}
        </div>
      </section>
    </>
  );
}

function Tiles({ counts, chosen }: { counts: Counts; chosen: string }) {
  const tile = (status: string, count: number, label: string, tone?: StatusName) => (
    <a key={status} href={refined({ status })} data-tone={count ? tone : undefined} aria-current={chosen === status ? "true" : undefined}>
      <strong>{number(count)}</strong><span>{tone && <Icon tone={tone} />}{label}</span>
    </a>
  );
  const rare = (name: StatusName) => (name === "Missing" || name === "None") && !counts[name];
  const names = [...troubled, ...untroubled];
  return (
    <nav class="tiles" aria-label="Filter by status">
      {tile("", sum(counts, troubled), "Need attention")}
      {names.filter((name) => !rare(name)).map((name) => tile(name, counts[name] ?? 0, name === "None" ? "No health" : name, name))}
      {tile("all", sum(counts, names), "All")}
    </nav>
  );
}
