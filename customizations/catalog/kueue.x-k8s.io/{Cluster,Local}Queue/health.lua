-- Source: the Active condition of Kueue's queues (pkg/controller/core).
local vitals = require("vitals")

local inactive = vitals.condition(obj, "Active", "False")
if not inactive or vitals.stale(obj, inactive) then
  return vitals.ready(obj, "Active")
elseif inactive.reason == "Stopped" or inactive.reason == "ClusterQueueIsInactive" then
  -- A LocalQueue cannot tell whether its ClusterQueue is on hold or broken. The ClusterQueue says which.
  return vitals.suspended(inactive)
end
local checks = {}
for name in ((inactive.message or ""):match("inactive AdmissionCheck%(s%): %[?([^%s%]]+)") or ""):gsub("%.$", ""):gmatch("[^,]+") do
  checks[#checks + 1] = { group = "kueue.x-k8s.io", kind = "AdmissionCheck", name = name }
end
return vitals.because(vitals.failing(inactive), checks)
