// Small parts that several pages share.

import { useComputed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { now } from "./clock";
import { useChosenClusters, useClusters } from "./data";
import { duration, moment } from "./format";
import { link } from "./route";
import type { Incident, Severity, Status, StatusName, Verdict } from "./types";

interface Parent {
  children?: ComponentChildren;
}

const ring = "M8 1.75a6.25 6.25 0 1 0 0 12.5a6.25 6.25 0 1 0 0-12.5";

const triangle = "M8 1.9l6.6 11.6H1.4zM8 6.4v3M8 11.4v.1";

/** What gives a part of the page its colour and its icon. */
export type Tone = StatusName | Severity;

/** Each status and each severity has a shape of its own, so that colour is never the only sign. */
const shapes: Record<Tone, string> = {
  Healthy: `${ring}M5.3 8.2l1.9 1.9 3.5-3.9`,
  Suspended: `${ring}M6.4 5.8v4.4M9.6 5.8v4.4`,
  Progressing: "M14.1 9.2A6.25 6.25 0 1 1 13.3 4.7M13.8 1.6v3.4h-3.4",
  Missing: `${ring}M3.7 12.3l8.6-8.6`,
  Degraded: triangle,
  Unknown: `${ring}M6.2 6.4a1.85 1.85 0 1 1 2.7 1.6c-.6.3-.9.6-.9 1.1M8 11.3v.1`,
  None: `${ring}M5.5 8h5`,
  critical: "M5.4 1.75h5.2l3.65 3.65v5.2l-3.65 3.65H5.4l-3.65-3.65V5.4zM5.9 5.9l4.2 4.2M10.1 5.9l-4.2 4.2",
  warning: triangle,
  info: `${ring}M8 7.4v3.6M8 5v.1`,
};

export const Icon = ({ tone }: { tone: Tone }) => <svg viewBox="0 0 16 16" aria-hidden="true"><path d={shapes[tone]} /></svg>;

/** A status by icon, word and colour. Other states borrow a status's look and give their own word. */
export function Badge({ status, children }: { status: Status } & Parent) {
  return <span class="badge" data-tone={status || "None"}><Icon tone={status || "None"} />{children ?? (status || "No health")}</span>;
}

export function Flags({ of: { stuck, stale, muted, flapping } }: { of: Partial<Pick<Verdict & Incident, "stuck" | "stale" | "muted" | "flapping">> }) {
  return (
    <>
      {muted && <span class="flag" title="It counts in no summary, alert or notification">muted</span>}
      {stuck && <span class="flag" title="Progressing for longer than it should">stuck</span>}
      {flapping && <span class="flag" title="It has cleared and returned, so receivers wait longer to hear of its end">flapping</span>}
      {stale && <span class="flag stale" title="A watch that it rests on is broken, so this may be out of date">stale</span>}
    </>
  );
}

const meanings: Record<Severity, string> = {
  critical: "Something that should serve does not",
  warning: "It needs a person, though what should serve still does",
  info: "Nothing depends on it, so nobody is told",
};

export const SeverityFlag = ({ severity }: { severity: Severity }) => <span class={`flag ${severity}`} title={meanings[severity]}>{severity}</span>;

export const severityNames: Record<Severity, string> = { critical: "Critical", warning: "Warning", info: "Info" };

/** A severity by icon, word and colour. One that is muted or stale is `faded`, and has no colour. */
export function SeverityBadge({ severity, faded, children }: { severity: Severity; faded?: boolean } & Parent) {
  return <span class="badge" data-tone={faded ? "None" : severity} title={meanings[severity]}><Icon tone={severity} />{children ?? severityNames[severity]}</span>;
}

export function MuteNote({ of: { muted, mutedUntil, muteReason } }: { of: Pick<Verdict, "muted" | "mutedUntil" | "muteReason"> }) {
  return muted ? <small class="mute">Muted{mutedUntil && ` until ${moment(mutedUntil)}`}{muteReason && `: ${muteReason}`}</small> : null;
}

/** The time since a moment. It ticks without rendering anything else. */
export function Elapsed({ since }: { since: string | undefined }) {
  return since ? <time dateTime={since} title={moment(since)}><Ticking key={since} from={Date.parse(since)} /></time> : <>–</>;
}

const Ticking = ({ from }: { from: number }) => <>{useComputed(() => duration(now.value - from))}</>;

/** The top of a page. It names the browser's tab too. */
export function Heading({ title, tab = title, children }: { title: string; tab?: string } & Parent) {
  useLayoutEffect(() => void (document.title = `${tab} · Vitals`), [tab]);
  return <div class="heading"><h1>{title}</h1>{children && <p>{children}</p>}</div>;
}

export function Table({ kind, headings, children }: { kind: string; headings: string[] } & Parent) {
  return (
    <table class={kind}>
      <thead><tr>{headings.map((heading) => <th scope="col">{heading}</th>)}</tr></thead>
      <tbody>{children}</tbody>
    </table>
  );
}

export const Card = ({ title, children }: { title: string } & Parent) => <section class="card"><h2>{title}</h2>{children}</section>;

export function Empty({ tone, title, children }: { tone: Tone; title: string } & Parent) {
  return <div class="empty" data-tone={tone}><Icon tone={tone} /><h2>{title}</h2><p>{children}</p></div>;
}

/** Why a caller sees nothing at all. The children say it if neither the clusters nor its access do. */
export function Unseen({ children }: Parent) {
  const clusters = useChosenClusters();
  if (useClusters().length === 0) return <Loading />;
  if (clusters.length === 0) return <Empty tone="Missing" title="There is no such cluster">It may have been removed, or you may not see it.</Empty>;
  if (clusters.every(({ access }) => access === "none")) {
    return <Empty tone="Missing" title="You have no access to any namespace with objects">Ask for a binding to the role <code>vitals-viewer</code>.</Empty>;
  }
  const unread = clusters.find(({ state }) => state !== "ok");
  if (unread?.cause) return <Empty tone="Unknown" title="The cluster has not been read">{unread.cause}</Empty>;
  return children ? <>{children}</> : <Empty tone="None" title="No objects yet"><a href={link("kinds")}>See which kinds are watched</a></Empty>;
}

export const Loading = () => <p class="empty muted loading" role="status">Loading…</p>;

export function Notice({ tone, title, children }: { tone: StatusName; title: string } & Parent) {
  return <div class="notice" data-tone={tone}><Icon tone={tone} /><p><strong>{title}</strong> {children}</p></div>;
}

/** Text to take away, such as a command or a URL. */
export function Snippet({ text }: { text: string }) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    const timer = copied ? setTimeout(() => setCopied(false), 2_000) : undefined;
    return () => clearTimeout(timer);
  }, [copied]);
  const copy = () => navigator.clipboard.writeText(text).then(() => setCopied(true));
  // A browser would break a line at a flag's hyphen.
  const words = text.split(/(\S*-\S*)/).map((part, i) => (i % 2 ? <span class="word">{part}</span> : part));
  return <div class="snippet"><pre>{words}</pre>{isSecureContext && <button type="button" onClick={copy}>{copied ? "Copied" : "Copy"}</button>}</div>;
}

/** A script with its line numbers, which is how errors point into it. */
export function Listing({ script }: { script: string }) {
  return <pre class="listing" tabIndex={0}>{script.trimEnd().split("\n").map((line) => <span>{`${line}\n`}</span>)}</pre>;
}
