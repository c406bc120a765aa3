-- Source: the condition types of Argo CD's ApplicationSet API.
local vitals = require("vitals")

for _, application in ipairs(vitals.get(obj, "status", "resources") or {}) do
  vitals.applies(application)
end

local failure = vitals.condition(obj, "ErrorOccurred", "True") or vitals.condition(obj, "ParametersGenerated", "False")
  or vitals.condition(obj, "ResourcesUpToDate", "False")
local rollout = vitals.condition(obj, "RolloutProgressing", "True")
if failure and (failure.message or ""):match("references project .* which does not exist") then
  -- The controller looks for the project again only after three minutes.
  return vitals.failing(failure, nil, 300)
elseif failure then
  return vitals.degraded(failure)
elseif rollout then
  return vitals.because(vitals.progressing(rollout), vitals.applied())
end
local clear = vitals.condition(obj, "ResourcesUpToDate", "True") or vitals.condition(obj, "ErrorOccurred", "False")
return clear and vitals.healthy(clear)
  or vitals.because(vitals.waiting(), { group = "apps", kind = "Deployment", name = "argocd-applicationset-controller" })
