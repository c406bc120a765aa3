-- Source: CloudNativePG's SetAsFailed and SetAsUnknown (api/v1). Only a success advances observedGeneration.
local vitals = require("vitals")

local status = obj.status or {}
if status.applied == false then
  return vitals.degraded(vitals.join("Not applied", status.message))
elseif status.applied == nil and (status.message or "") ~= "" then
  return vitals.progressing(status.message)
elseif status.applied == true and not vitals.stale(obj) then
  return vitals.healthy("Applied")
end
-- It is the Cluster's primary that answers, not the operator.
return vitals.because(vitals.waiting(), { group = "postgresql.cnpg.io", kind = "Cluster", name = vitals.get(obj, "spec", "cluster", "name") })
