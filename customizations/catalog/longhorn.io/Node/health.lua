-- The conditions on packages, kernel modules and multipathd are advice: many working nodes fail them.
-- Source: NodeStatus in longhorn-manager (k8s/pkg/apis/longhorn/v1beta2).
local vitals = require("vitals")

local failure = vitals.condition(obj, "Ready", "False") or vitals.condition(obj, "MountPropagation", "False")
for _, disk in pairs(vitals.get(obj, "status", "diskStatus") or {}) do
  failure = failure or vitals.condition(disk, "Ready", "False")
end

local cordoned = vitals.condition(obj, "Schedulable", "False")
if failure then
  local reason = failure.reason or ""
  local node = (reason:find("^KubernetesNode") or reason:find("^ManagerPod")) and vitals.get(obj, "metadata", "name")
  return vitals.because(vitals.failing(failure), { group = "", kind = "Node", name = node })
elseif cordoned then
  return vitals.suspended(cordoned)
end
return vitals.ready(obj)
