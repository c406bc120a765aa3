import { useEffect, useLayoutEffect, useMemo, useState } from "preact/hooks";
import { explain } from "../../api";
import { useSession } from "../../data";
import { chosenClusters, link, navigate, query } from "../../route";
import { Heading, Loading, Notice, Snippet } from "../../widgets";
import { useDraft, type Draft } from "./draft";
import { Editor } from "./editor";
import { playgroundPage } from "./links";
import { Gone, load } from "./load";
import { BrokenRule, mistakeOf, Result, type Mistake } from "./result";
import { useRun } from "./run";

const sampleObject = `apiVersion: example.com/v1
kind: Database
metadata:
  name: orders
status:
  conditions:
    - type: Ready
      status: "False"
      message: The disk is full
`;

const sampleScript = `local vitals = require("vitals")

local ready = vitals.condition(obj, "Ready")
if ready == nil then
  return vitals.progressing("Waiting for a status")
elseif ready.status == "True" then
  return vitals.healthy(ready)
end
return vitals.degraded(ready)
`;

export function PlaygroundPage() {
  const session = useSession().data;
  return (
    <>
      <nav class="crumbs" aria-label="Breadcrumb"><a href={link("rules")}>Rules</a></nav>
      <Heading title="Playground">The object is judged alone, without its pods or Events. The cluster is untouched.</Heading>
      {session ? <Playground user={session.user ?? ""} ownCluster={session.cluster} /> : <Loading />}
    </>
  );
}

function Playground({ user, ownCluster }: { user: string; ownCluster: string | undefined }) {
  const object = useDraft("object", user, sampleObject);
  const script = useDraft("script", user, sampleScript);
  const cluster = chosenClusters.value[0] === ownCluster ? undefined : chosenClusters.value[0];
  const { run, start, clear } = useRun();
  const assess = () => {
    const [{ text }, given] = [object.latest(), script.latest()];
    if (text.trim()) void start({ object: text, script: given.text, key: given.rule?.key, cluster });
    else clear();
  };

  const asked = query.value;
  const isAsked = asked.has("rule") || asked.has("name");
  const [failure, setFailure] = useState<string>();
  useEffect(() => {
    if (!isAsked) return;
    const leaving = new AbortController();
    setFailure(undefined);
    load(asked, object.latest().text, { cluster, signal: leaving.signal }).then((loaded) => {
      if (loaded.object) object.load(loaded.object);
      script.load(loaded.script);
      // The link is used up, so that neither a reload nor Back loads it over later typing.
      navigate(link(playgroundPage), { replace: true });
      assess();
    }, (error: unknown) => leaving.signal.aborted || setFailure(error instanceof Gone ? error.message : explain(error)));
    return () => leaving.abort();
  }, [asked]);

  const running = run && !run.answer && !run.error;
  const outOfDate = !!run && (run.input.object !== object.text || run.input.script !== script.text || run.input.cluster !== cluster);
  // Each click on "Go to line" makes a new object, so that each moves the cursor.
  const [visit, setVisit] = useState<object>();
  useLayoutEffect(() => setVisit(undefined), [run, outOfDate]); // a later effect could undo a quick click
  const marked = useMemo(() => {
    const line = script.rule?.errorLine;
    const mistake: Mistake | undefined = run && !outOfDate ? mistakeOf(run) : line ? { editor: "script", line } : undefined;
    return mistake && { ...mistake, focus: !!visit };
  }, [run, outOfDate, visit, script.rule]);

  if (isAsked && !failure) return <Loading />;
  return (
    <>
      {isAsked && <Notice tone="Missing" title={`The ${asked.has("rule") ? "rule" : "object"} was not loaded.`}>{failure}</Notice>}
      {object.lacking && !object.text.trim() && (
        <section class="card lacking">
          <p><strong>{object.lacking.title}</strong> {object.lacking.why}</p>
          {object.lacking.command && <Snippet text={object.lacking.command} />}
        </section>
      )}
      <div class="playground">
        <Pane name="object" label="Object" hint="YAML or JSON" draft={object} marked={marked} onRun={assess} />
        <Pane name="script" label="Script" hint="Lua, or nothing for the rule in force" draft={script} marked={marked} onRun={assess} />
      </div>
      <section class="card run" aria-label="Result">
        <div class="result" role="status">
          {running ? <p class="muted">Running… <button type="button" class="link" onClick={clear}>Cancel</button></p>
            : run ? <Result run={run} outOfDate={outOfDate} onShow={() => setVisit({})} />
            : script.rule?.error ? <BrokenRule error={script.rule.error} />
            : <p class="muted">{object.text.trim() ? <>The verdict will show here. <span class="keys">Ctrl+Enter assesses too.</span></> : "There is no object yet."}</p>}
        </div>
        <button type="button" class="primary" aria-keyshortcuts="Control+Enter" disabled={!object.text.trim()} onClick={assess}>Assess</button>
      </section>
    </>
  );
}

interface PaneProps {
  name: Mistake["editor"];
  label: string;
  hint: string;
  draft: Draft;
  marked: (Mistake & { focus: boolean }) | undefined;
  onRun(): void;
}

function Pane({ name, label, hint, draft, marked, onRun }: PaneProps) {
  const { text, origin, typed, aside, kept } = draft;
  return (
    <section class="pane" data-pane={name}>
      <header>
        <h2>{label}</h2>
        <span class="muted" title={origin}>{!typed && origin}</span>
        {aside.length > 0 && (
          <button type="button" class="link" onClick={draft.bringBack}>Bring back what you typed{aside.length > 1 && ` (${aside.length})`}</button>
        )}
      </header>
      <Editor name={name} label={label} hint={hint} text={text} marked={marked?.editor === name ? marked : undefined} onType={draft.type} onRun={onRun} />
      {!kept && <Notice tone="Missing" title="This is too large for the browser to keep.">Copy it before you leave the page.</Notice>}
    </section>
  );
}
