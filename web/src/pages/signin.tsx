import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { signedOut, token } from "../api";
import { queries } from "../data";
import { Masthead } from "../frame";
import { Heading, Notice, Snippet } from "../widgets";

/** A token as people paste it: wrapped by a terminal, in quotes, or with the rest of its header. */
const tokenIn = (pasted: string) => pasted.replace(/["'\u200b\ufeff]/g, "").replace(/^\s*(authorization:\s*)?bearer\s+/i, "").replace(/\s/g, "");

export function SignInPage() {
  const field = useRef<HTMLInputElement>(null);
  const [malformed, setMalformed] = useState(false);
  useLayoutEffect(() => {
    queries.clear(); // the next user may see less than the last
    field.current?.focus();
  }, []);
  const submit = (event: Event) => {
    event.preventDefault();
    const given = tokenIn(field.current?.value ?? "");
    // A header can carry nothing else.
    if (!/^[!-~]+$/.test(given)) return setMalformed(true);
    token.value = given;
    signedOut.value = undefined;
  };
  return (
    <>
      <Masthead />
      <main>
        <form class="card signin" onSubmit={submit}>
          <Heading title="Sign in" />
          <p class="muted">Use a Kubernetes token. You will see the namespaces that its roles allow. It is kept in this tab only.</p>
          {malformed ? (
            <div role="alert"><Notice tone="Degraded" title="That is not a token.">One has only plain letters, digits and punctuation. Copy it again, whole.</Notice></div>
          ) : signedOut.value === "rejected" && (
            <div role="alert"><Notice tone="Degraded" title="The cluster does not accept that token.">It may have expired.</Notice></div>
          )}
          <label>Token<input ref={field} type="password" name="token" required autocomplete="off" /></label>
          <button class="primary">Sign in</button>
          <p class="muted">To get one for a service account:</p>
          <Snippet text="kubectl create token NAME -n NAMESPACE" />
        </form>
      </main>
    </>
  );
}
