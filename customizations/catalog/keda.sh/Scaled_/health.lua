-- Source: KEDA's scale executor and fallback (pkg/scaling/executor, pkg/fallback). Active only says whether there is work.
local vitals = require("vitals")

local paused, ready = vitals.condition(obj, "Paused", "True"), vitals.condition(obj, "Ready")
if paused then
  return vitals.suspended(paused)
end

-- Ready says that the definition is sound, and stays True when the autoscaler cannot act on it.
local failure = (vitals.get(ready, "status") == "False" or vitals.get(ready, "reason") == "PartialTriggerError") and ready
  or vitals.condition(obj, "Fallback", "True") or vitals.condition(obj, "HPAActive", "False")
if failure then
  -- Its target, its credentials and what its triggers read are often applied along with it.
  local health = vitals.failing(failure, vitals.get(obj, "metadata", "generation") == 1 and obj.metadata.creationTimestamp or "")
  local message, target = failure.message or "", vitals.get(obj, "spec", "scaleTargetRef") or {}
  if message:find("unable to handle the request", 1, true) or message:find("could not find the requested resource", 1, true) then
    local api = message:find("external metric", 1, true) and "v1beta1.external.metrics.k8s.io"
      or message:find("resource metrics API", 1, true) and "v1beta1.metrics.k8s.io"
    health.cause = api and { group = "apiregistration.k8s.io", kind = "APIService", name = api }
  elseif message:find("no metrics returned", 1, true) or message:find("did not receive metrics", 1, true) then
    health.cause = { apiVersion = target.apiVersion or "apps/v1", kind = target.kind or "Deployment", name = target.name }
  end
  return health
end

-- KEDA writes no times, so the count of failures in a row tells a blip from a fault.
local blip
for metric, health in pairs(vitals.get(obj, "status", "health") or {}) do
  if health.status == "Failing" then
    local failures = health.numberOfFailures or 1
    blip = { reason = "TriggerError", message = metric .. " cannot be read; failures in a row: " .. failures }
    if failures > (vitals.get(obj, "spec", "fallback", "failureThreshold") or 3) then
      return vitals.degraded(blip)
    end
  end
end
local health = blip and vitals.progressing(blip) or vitals.ready(obj)
return health.unanswered and vitals.because(health, { group = "apps", kind = "Deployment", namespace = "keda", name = "keda-operator" }) or health
