-- Source: Argo Events' reconcilers (pkg/reconciler), where an object is ready once all of its conditions are True.
local vitals = require("vitals")

local failure, pending
for _, condition in ipairs(vitals.get(obj, "status", "conditions") or {}) do
  -- Deployed is the last step, so any other failure says more.
  if condition.status == "False" and (not failure or failure.type == "Deployed") then
    failure = condition
  elseif condition.status ~= "True" then
    pending = condition
  end
end
if vitals.get(failure, "reason") == "EventBusNotReady" then
  local bus = { group = "argoproj.io", kind = "EventBus", name = vitals.get(obj, "spec", "eventBusName") or "default" }
  return vitals.because(vitals.degraded(failure), bus)
end
return failure and vitals.degraded(failure) or pending and vitals.progressing(pending) or vitals.ready(obj, "Deployed")
