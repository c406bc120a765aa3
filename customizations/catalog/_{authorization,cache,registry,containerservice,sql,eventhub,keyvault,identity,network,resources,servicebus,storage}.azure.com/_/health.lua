-- The key lists groups because Karpenter and AKS have kinds under azure.com too.
-- Source: the Ready condition of Azure Service Operator (v2/pkg/genruntime/conditions).
local vitals = require("vitals")

for field, kind in pairs({ secrets = "Secret", secretExpressions = "Secret", configMaps = "ConfigMap", configMapExpressions = "ConfigMap" }) do
  for _, destination in pairs(vitals.get(obj, "spec", "operatorSpec", field) or {}) do
    vitals.makes({ kind = kind, name = destination.name })
  end
end

local ready = vitals.condition(obj, "Ready", "False")
-- These wait for Azure to finish something else, which can take a long time.
local waits = { ParentResourceNotFound = true, ReconciliationBlocked = true, ReconciliationPostponed = true }

if obj.status and not vitals.condition(obj, "Ready") then
  return nil -- another controller's kind: this operator writes Ready first
elseif not ready or vitals.stale(obj, ready) then
  return vitals.ready(obj)
elseif ready.severity == "Error" then
  return vitals.degraded(ready)
elseif ready.severity == "Info" or waits[ready.reason or ""] then
  return vitals.progressing(ready)
end
-- It says that an owner cannot be found until that is ready.
local name, group, kind = (ready.message or ""):match('^Owner "([^,]+), Group/Kind: ([^/]+)/(%w+)"')
return vitals.because(vitals.failing(ready), { group = group, kind = kind, name = name })
