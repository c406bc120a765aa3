-- Karpenter and the node classes of its providers.
-- Source: Karpenter's controllers for NodeClaims and NodePools (pkg/controllers).
local vitals = require("vitals")

-- A failed launch leaves Launched at Unknown, with the provider's own reason.
local launched = vitals.condition(obj, "Launched")
if launched and launched.status ~= "True" then
  local untried = launched.status ~= "False" and (launched.reason or "AwaitingReconciliation") == "AwaitingReconciliation"
  local class = vitals.explain(launched):lower():find("nodeclass", 1, true) and vitals.get(obj, "spec", "nodeClassRef")
  return untried and vitals.progressing(launched) or vitals.because(vitals.degraded(launched), class)
end

-- Before 1.0 these steps were False while they were under way.
for _, name in ipairs({ "Registered", "Initialized" }) do
  local step = vitals.condition(obj, name)
  if step and step.status ~= "True" then
    return step.reason == "MultipleNodesFound" and vitals.degraded(step) or vitals.progressing(step)
  end
end

-- A NodePool stays Ready while none of its nodes can join, and a NodeClaim while its node is smaller than was asked.
local failure = vitals.condition(obj, "NodeRegistrationHealthy", "False") or vitals.condition(obj, "ConsistentStateFound", "False")
if failure and not vitals.stale(obj, failure) then
  return vitals.degraded(failure)
end

-- Ready only lists the conditions that are False, so quote one of them.
local unready = vitals.condition(obj, "Ready", "False")
local verdict
for _, condition in ipairs(unready and obj.status.conditions or {}) do
  local part = condition.type and (unready.message or ""):find(condition.type .. "=False", 1, true)
  if part and condition ~= unready and condition.status == "False" and not vitals.stale(obj, condition) then
    if condition.type ~= "NodeClassReady" then
      return vitals.degraded(condition)
    end
    verdict = vitals.because(vitals.failing(condition), vitals.get(obj, "spec", "template", "spec", "nodeClassRef"))
  end
end
return verdict or vitals.ready(obj)
