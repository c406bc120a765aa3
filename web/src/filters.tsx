// The filters of a list. The address is their only state, so each takes effect at once, however slow the link.

import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { explain, type Refusal } from "./api";
import { useClusters, useKinds, useSessions } from "./data";
import { groupKind } from "./format";
import { amended, chosenClusters, link, navigate, ownCluster, path, query, unescaped, type Parameters } from "./route";
import { Empty } from "./widgets";

const typingPause = 200;

/** The parameters that narrow a list. They are those of the API. */
const narrowing = ["q", "namespace", "group", "kind", "labelSelector", "topLevel", "beneath"];

/** The address's filters, for a request or for a link to another list. */
export const filters = (): Parameters => Object.fromEntries([...narrowing, "cluster"].map((name) => [name, query.value.getAll(name)]));

export const isFiltered = () => narrowing.some((name) => query.value.get(name));

/** A link to the start of the present list, with some parameters changed. */
export const refined = (parameters: Parameters) => amended({ ...parameters, page: "", mutedPage: "", timelinePage: "" });

export const unfiltered = () => refined(Object.fromEntries(narrowing.map((name) => [name, ""])));

const joined = (name: string, separator = ",") => query.value.getAll(name).join(separator);

/** Stands in place of a list that the server will not give. */
export function Refused({ refusal }: { refusal: Refusal }) {
  if (refusal.status >= 500) return <Empty tone="Unknown" title="This list cannot be shown">{explain(refusal)}</Empty>;
  const why = explain(refusal).replace(/^labelSelector/, "The label selector");
  return <Empty tone="Missing" title="These filters cannot be used">{why} <a href={`#${path.value}`}>Clear them</a></Empty>;
}

export function FilterBar({ topLevel }: { topLevel?: boolean }) {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => {
    const focusSearch = (event: KeyboardEvent) => {
      if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      form.current?.querySelector("input")?.focus();
    };
    addEventListener("keydown", focusSearch);
    return () => removeEventListener("keydown", focusSearch);
  }, []);
  return (
    <form class="filters" role="search" autocomplete="off" ref={form} onSubmit={(event) => event.preventDefault()}>
      <TextFilter name="q" value={joined("q", " ")} type="search" label="Search" placeholder="Search names and reasons" shortcut="/" />
      <NamespaceFilter />
      <KindFilter />
      <TextFilter name="labelSelector" value={joined("labelSelector")} type="text" label="Label selector" placeholder="Labels: app=web" />
      {topLevel && (
        <label title="Leave out objects whose owner answers for them">
          <input type="checkbox" name="topLevel" checked={query.value.get("topLevel") === "true"}
            onInput={(event) => navigate(refined({ topLevel: event.currentTarget.checked ? "true" : "" }))} />
          Top-level only
        </label>
      )}
      {topLevel && <Beneath />}
    </form>
  );
}

/** The filter that a link in an object's tree sets. */
function Beneath() {
  const above = query.value.get("beneath");
  if (!above) return null;
  const [, kind = "", , name = ""] = above.split("/").map(unescaped);
  return <p class="beneath">Only what is beneath <a href={link(`resources/${above}`)}>{kind} {name}</a>. <a href={refined({ beneath: "" })}>Show all</a></p>;
}

interface TextFilterProps {
  name: string;
  value: string;
  type: "search" | "text";
  label: string;
  placeholder: string;
  shortcut?: string;
}

/** All that is typed in one visit to the field is one step for Back. */
function TextFilter({ name, value, type, label, placeholder, shortcut }: TextFilterProps) {
  const field = useRef<HTMLInputElement>(null);
  const typing = useRef({ timer: 0, wrote: "" }).current;
  const apply = () => {
    if (!typing.timer || !field.current) return;
    clearTimeout(typing.timer);
    typing.timer = 0;
    navigate(refined({ [name]: field.current.value }), { replace: typing.wrote === location.hash });
    typing.wrote = location.hash;
  };
  const finish = () => {
    apply();
    typing.wrote = "";
  };
  useLayoutEffect(() => {
    if (field.current && !typing.timer && field.current.value !== value) field.current.value = value; // or the caret would jump
  }, [value]);
  const typed = () => {
    clearTimeout(typing.timer);
    typing.timer = setTimeout(apply, typingPause);
  };
  return (
    <input ref={field} type={type} name={name} placeholder={placeholder} aria-label={label} aria-keyshortcuts={shortcut} spellcheck={false}
      onInput={typed} onBlur={finish} onKeyDown={(event) => event.key === "Enter" && finish()} />
  );
}

export type Choice = [value: string, label: string];

interface PickerProps {
  name: string;
  label: string;
  chosen: Choice;
  choices: Choice[];
  linkTo(value: string): string;
}

/** What is chosen is offered even if it is not among the choices, since the address still asks for it. */
export function Picker({ name, label, chosen, choices, linkTo }: PickerProps) {
  // There can be thousands, which Preact passes over if they are the very same.
  const options = useMemo(() => choices.map(([value, text]) => <option key={value} value={value}>{text}</option>), [choices.join()]);
  // With autocomplete, Back would have the browser put back a choice that the address does not hold.
  return (
    <select name={name} autocomplete="off" aria-label={label} value={chosen[0]} onInput={(event) => navigate(linkTo(event.currentTarget.value))}>
      {options}
      {!choices.some(([value]) => value === chosen[0]) && <option value={chosen[0]}>{chosen[1]}</option>}
    </select>
  );
}

function NamespaceFilter() {
  const clusters = useClusters().map(({ name }) => name || ownCluster);
  const sessions = useSessions(chosenClusters.value.length > 0 ? chosenClusters.value : clusters);
  const names = [...new Set(sessions.flatMap(({ namespaces }) => namespaces))].sort();
  const choices: Choice[] = [["", "All namespaces"], ...names.map((name): Choice => [name, name])];
  if (sessions.some(({ clusterWide }) => clusterWide)) choices.push(["-", "Cluster-scoped"]);
  const chosen: Choice = [joined("namespace"), joined("namespace", ", ")];
  return <Picker name="namespace" label="Namespace" chosen={chosen} choices={choices} linkTo={(namespace) => refined({ namespace })} />;
}

function KindFilter() {
  // Each cluster, and each namespace that is watched alone, has the kind again.
  const present = new Map(useKinds().data?.items.filter(({ total }) => total > 0).map((each) => [`${each.group || "core"}/${each.kind}`, each]));
  const names = [...present.values()].map(({ kind }) => kind);
  const choices = [...present]
    .sort(([, a], [, b]) => a.kind.localeCompare(b.kind))
    .map(([value, each]): Choice => [value, names.indexOf(each.kind) === names.lastIndexOf(each.kind) ? each.kind : groupKind(each)]);
  const chosen: Choice = [`${joined("group")}/${joined("kind")}`, joined("kind", ", ") || joined("group", ", ")];
  const linkTo = (value: string) => {
    const [group, kind] = value.split("/");
    return refined({ group, kind });
  };
  return <Picker name="kind" label="Kind" chosen={chosen} choices={[["/", "All kinds"], ...choices]} linkTo={linkTo} />;
}
