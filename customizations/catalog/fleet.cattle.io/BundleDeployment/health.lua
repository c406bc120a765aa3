-- Ready has the reason Error for anything that is not ready yet, so the other conditions tell a failure from a rollout.
-- Source: Fleet's agent (internal/cmd/agent), and the states in internal/cmd/controller/summary.
local vitals = require("vitals")

local spec, status = obj.spec or {}, obj.status or {}
local failure = vitals.condition(obj, "Installed", "False") or vitals.condition(obj, "Deployed", "False")
  or vitals.condition(obj, "Monitored", "False")
local ready = vitals.condition(obj, "Ready")

-- Every other cluster's resources are out of sight.
local labels = vitals.get(obj, "metadata", "labels") or {}
local isLocal = labels["fleet.cattle.io/cluster-namespace"] == "fleet-local" and labels["fleet.cattle.io/cluster"] == "local"
if isLocal then
  for _, resource in ipairs(status.resources or {}) do
    vitals.applies({ group = (resource.apiVersion or ""):match("^(.*)/"), kind = resource.kind, namespace = resource.namespace, name = resource.name })
  end
end

if spec.paused == true then
  return vitals.suspended("The bundle is paused")
elseif spec.offSchedule == true and status.appliedDeploymentID ~= spec.deploymentID then
  return vitals.expected("Waiting for the cluster's schedule to allow the deployment")
elseif failure and (failure.message or ""):find("dependent bundle(s) are not ready", 1, true) then
  local bundles = {}
  for name in (failure.message:match("%[(.*)%]") or ""):gmatch("%S+") do
    bundles[#bundles + 1] = { group = "fleet.cattle.io", kind = "BundleDeployment", name = name }
  end
  return vitals.because(vitals.progressing(failure.message), bundles)
elseif failure then
  return vitals.failing(failure, failure.lastUpdateTime)
elseif not ready or status.appliedDeploymentID ~= spec.deploymentID then
  return vitals.waiting()
elseif ready.status == "True" then
  return vitals.healthy("Every resource is ready")
elseif status.ready then
  return vitals.failing(vitals.join("Changed outside Fleet", ready.message), ready.lastUpdateTime)
end

local why = vitals.join("Not ready", ready.message)
for _, resource in ipairs(status.nonReadyStatus or {}) do
  if vitals.get(resource, "summary", "error") then
    return vitals.because(vitals.failing(why, ready.lastUpdateTime), isLocal and resource or nil)
  end
end
return vitals.because(vitals.progressing(why), isLocal and status.nonReadyStatus or nil)
