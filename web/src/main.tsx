import { QueryClientProvider } from "@tanstack/preact-query";
import { render } from "preact";
import { Redirect, Route, Router, Switch } from "wouter-preact";
import { signedOut } from "./api";
import { queries, useClusters } from "./data";
import { Frame } from "./frame";
import { lazy } from "./lazy";
import { IncidentPage } from "./pages/incident/page";
import { IncidentsPage } from "./pages/incidents/page";
import { KindsPage } from "./pages/kinds";
import { ObjectPage } from "./pages/object/page";
import { ObjectsPage } from "./pages/objects";
import { RulesPage } from "./pages/rules";
import { SignInPage } from "./pages/signin";
import { amended, chosenClusters, path, query, useFragment, withQuery } from "./route";
import type { Ref } from "./types";

const PlaygroundPage = lazy("playground", async () => (await import("./pages/playground/playground")).PlaygroundPage);

/** Rules are the own cluster's unless another is chosen, so one is for a caller who sees only others. */
function VisibleRules() {
  const [own, other] = useClusters();
  const lacksChoice = path.value.startsWith("/rules") && chosenClusters.value.length === 0;
  return lacksChoice && own?.access === "none" && other ? <Redirect to={amended({ cluster: other.name })} replace /> : null;
}

function App() {
  if (signedOut.value) return <SignInPage />;
  return (
    <Frame>
      <VisibleRules />
      <Switch>
        <Route<Record<keyof Ref, string>> path="/resources/:group/:kind/:namespace/:name" component={ObjectPage} />
        <Route path="/incidents/:id" component={IncidentPage} />
        <Route path="/rules" component={RulesPage} />
        <Route path="/rules/playground" component={PlaygroundPage} />
        <Route path="/kinds" component={KindsPage} />
        <Route path="/resources" component={ObjectsPage} />
        {/* Incidents are filtered by no status, so a link with one means objects. */}
        <Route>{query.value.has("status") ? <Redirect to={withQuery("#/resources", {}, query.value)} replace /> : <IncidentsPage />}</Route>
      </Switch>
    </Frame>
  );
}

render(
  <QueryClientProvider client={queries}>
    <Router hook={useFragment}><App /></Router>
  </QueryClientProvider>,
  document.querySelector("#app")!,
);
