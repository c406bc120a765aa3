-- Source: Knative Serving's lifecycle (pkg/apis/serving/v1): failed means observed and Ready=False.
local vitals = require("vitals")

if vitals.stale(obj) then
  return vitals.waiting()
end
local failure = vitals.condition(obj, "ConfigurationsReady", "False") or vitals.condition(obj, "RoutesReady", "False")
  or vitals.condition(obj, "Ready", "False")
if not failure then
  return vitals.ready(obj)
elseif obj.kind == "Revision" and vitals.get(obj, "metadata", "labels", "serving.knative.dev/routingState") == "reserve" then
  -- A revision keeps its failure after a better one has replaced it.
  return vitals.suspended(vitals.join("No route uses it", vitals.explain(failure)))
elseif failure.reason == "Unschedulable" or (failure.message or ""):find("nodes are available", 1, true) then
  -- Knative fails a revision as soon as its pod waits for a node.
  return vitals.failing(failure, nil, 300)
end
-- A Route may send traffic to what another Service owns.
local kind, name = (failure.message or ""):match('^(%a+) "([^"]+)"')
return vitals.because(vitals.degraded(failure), obj.kind == "Route" and { group = "serving.knative.dev", kind = kind, name = name } or nil)
