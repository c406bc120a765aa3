-- Source: the phases and conditions of KubeVirt's VirtualMachineInstance API.
local vitals = require("vitals")

local phase = vitals.get(obj, "status", "phase")
local paused, ready = vitals.condition(obj, "Paused", "True"), vitals.condition(obj, "Ready")
local failure = vitals.condition(obj, "Synchronized", "False")
local unscheduled = vitals.condition(obj, "PodScheduled", "False")
if phase == "Failed" then
  return vitals.degraded(vitals.join(phase, vitals.get(obj, "status", "reason")))
elseif phase == "Succeeded" then
  return vitals.suspended("The guest has shut down")
elseif phase == "Unknown" then
  return vitals.because(vitals.unknown("The node cannot be reached"), { group = "", kind = "Node", name = obj.status.nodeName })
elseif failure then
  return vitals.degraded(failure)
elseif unscheduled then
  return vitals.failing(unscheduled, nil, 300)
elseif paused then
  -- The hypervisor pauses a guest whose disk fails.
  return paused.reason == "PausedIOError" and vitals.degraded(paused) or vitals.suspended(paused)
elseif phase == "Running" and vitals.get(ready, "status") == "True" then
  return vitals.healthy(phase)
end
return phase and vitals.progressing(vitals.join(phase, vitals.get(ready, "message"))) or vitals.waiting()
