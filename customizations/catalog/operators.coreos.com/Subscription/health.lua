-- Source: the Subscription API of Operator Lifecycle Manager (pkg/operators/v1alpha1).
local vitals = require("vitals")

local status = obj.status or {}
-- It is up to date as soon as this exists, whether or not the operator starts.
vitals.applies({ group = "operators.coreos.com", kind = "ClusterServiceVersion", name = status.installedCSV })

-- Any catalog that cannot be read stops resolution, not only the Subscription's own.
local function catalog(message)
  local namespace, name = message:match("catalogsource ([^/ ]+)/([^: ]+)")
  if not name then
    name, namespace = message:match("from source ([^/ ]+)/([^: ]+)")
  end
  if not name then
    name, namespace = message:match("from catalog (%S+) in namespace (%S+)")
  end
  return { group = "operators.coreos.com", kind = "CatalogSource", namespace = namespace, name = name }
end

for _, name in ipairs({ "ResolutionFailed", "InstallPlanFailed", "BundleUnpackFailed" }) do
  local failure = vitals.condition(obj, name, "True")
  if failure then
    return vitals.because(vitals.degraded(failure), catalog(failure.message or ""))
  end
end

-- This is routine while the pod of any catalog restarts.
local unhealthy = vitals.condition(obj, "CatalogSourcesUnhealthy", "True")

-- Old install plans are removed, which does no harm once the operator is up to date.
local missing, pending = vitals.condition(obj, "InstallPlanMissing", "True"), vitals.condition(obj, "InstallPlanPending", "True")
if status.state == "UpgradeFailed" or missing and status.state ~= "AtLatestKnown" then
  return vitals.degraded(missing or status.state)
elseif unhealthy then
  return vitals.because(vitals.failing(unhealthy), catalog(unhealthy.message or ""))
elseif status.installedCSV and vitals.get(pending, "reason") == "RequiresApproval" then
  return vitals.healthy(status.installedCSV .. " is installed; an upgrade awaits approval")
elseif pending then
  return vitals.progressing(pending)
elseif status.state == "AtLatestKnown" then
  return vitals.healthy(vitals.join("Up to date", status.installedCSV))
end
return status.state and vitals.progressing(status.state) or vitals.waiting()
