// Requests to the REST API. URLs are relative, so that the dashboard works under a proxy's path.

import { effect, signal } from "@preact/signals";
import { setClock } from "./clock";

const tokenKey = "vitals-token";
/** A caller's first request can take the server 25 seconds, while it looks for their namespaces. */
const requestTimeout = 30_000;

/** The server answered, and said no. Any other error means that it could not be reached. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    detail: string,
    /** Where the mistake is in a dry run's object. */
    readonly line?: number,
  ) {
    super(detail);
  }
}

/** A proxy answered in Vitals' place, with an error or a login page of its own. */
export class ForeignAnswer extends Error {}

/** The token lasts as long as the tab, and is never sent unasked as a cookie would be. */
export const token = signal(sessionStorage.getItem(tokenKey));
effect(() => (token.value ? sessionStorage.setItem(tokenKey, token.value) : sessionStorage.removeItem(tokenKey)));

/** Why the sign-in form is shown, while it is. */
export const signedOut = signal<"asked" | "rejected" | undefined>(undefined);

export async function send(path: string, init: RequestInit): Promise<Response> {
  const headers = new Headers(init.headers);
  const sent = token.peek();
  if (sent) headers.set("Authorization", `Bearer ${sent}`);
  const response = await fetch(`api/v1/${path}`, { ...init, headers });
  if (!response.headers.has("Vitals-Api")) {
    void response.body?.cancel();
    throw new ForeignAnswer(`Something else answered in Vitals' place (HTTP ${response.status}). If a proxy needs you to sign in, reload the page.`);
  }
  setClock(response.headers.get("Date"));
  if (response.status === 401 && sent === token.peek()) {
    signedOut.value ??= sent ? "rejected" : "asked";
    token.value = null;
  }
  if (response.headers.get("Content-Type") === "application/problem+json") {
    const problem = (await response.json()) as { detail: string; line?: number };
    throw new Refusal(response.status, problem.detail, problem.line);
  }
  // A 404 that is not a problem document is the verdict Missing.
  if (!response.ok && response.status !== 404) throw new Error(`HTTP ${response.status}`);
  return response;
}

function exchange(path: string, init: RequestInit, signal?: AbortSignal): Promise<Response> {
  const timeout = AbortSignal.timeout(requestTimeout);
  return send(path, { ...init, signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
}

export const get = async <T>(path: string, signal?: AbortSignal) => (await exchange(path, {}, signal)).json() as Promise<T>;

export const getText = async (path: string, signal?: AbortSignal) => (await exchange(path, {}, signal)).text();

export const post = async <T>(path: string, body: unknown, signal?: AbortSignal) =>
  (await exchange(path, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) }, signal)).json() as Promise<T>;

/** What went wrong with a request, as a sentence. */
export function explain(error: unknown): string {
  if (error instanceof Refusal) return error.message.replace(/^[a-z](?=[a-z]*[ ,])/, (first) => first.toUpperCase()).replace(/[^.]$/, "$&.");
  if (error instanceof ForeignAnswer) return error.message;
  return error instanceof DOMException && error.name === "TimeoutError" ? "Vitals did not answer in time." : "Vitals cannot be reached.";
}
