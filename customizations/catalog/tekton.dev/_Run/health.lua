-- Source: the reasons for the Succeeded condition in Tekton Pipelines (pkg/pod/status.go).
local vitals = require("vitals")

local outcome = vitals.condition(obj, "Succeeded")
if (vitals.get(obj, "spec", "status") or ""):match("RunPending$") and (outcome == nil or outcome.status == "Unknown") then
  return vitals.suspended("Held until spec.status is cleared")
elseif not outcome then
  return vitals.waiting()
elseif outcome.status == "True" or outcome.reason == "FailureIgnored" then
  -- FailureIgnored is a task whose pipeline says onError: continue.
  return vitals.healthy(outcome)
end

local function failedPart(kind)
  for _, part in ipairs(vitals.owned(kind)) do
    if part.status == "Degraded" and part.reason ~= "TaskRunCancelled" then
      return part
    end
  end
end

-- A pipeline's condition only counts its tasks, and a task's may leave out what holds up its pod.
local task = failedPart("TaskRun")
if task then
  return { status = "Degraded", reason = task.reason, message = vitals.join("Task " .. task.name, task.message) }
elseif outcome.reason == "ExceededNodeResources" or outcome.reason == "ExceededResourceQuota" then
  local message = vitals.join(outcome.message, vitals.get(failedPart("Pod"), "message"))
  return vitals.failing({ reason = outcome.reason, message = message }, outcome, 300)
elseif outcome.status == "False" or outcome.reason == "PullImageFailed" or outcome.reason == "PipelineRunStopping" then
  -- The last two leave it Unknown, until the run times out or its other tasks end.
  for _, step in ipairs(outcome.reason == "CreateContainerConfigError" and obj.status.steps or {}) do
    if vitals.get(step, "waiting", "reason") == outcome.reason then
      return vitals.degraded(step.waiting)
    end
  end
  return vitals.degraded(outcome)
end

-- The controller ends a run at its timeout, unless that is zero.
local timeout = vitals.seconds(vitals.get(obj, "spec", "timeouts", "pipeline") or vitals.get(obj, "spec", "timeout")) or 0
if timeout > 0 and vitals.passed(obj.status.startTime, timeout + 600) then
  local health = vitals.degraded({ reason = "ReconcileOverdue", message = "It has not ended, though it is past its timeout. Is its controller running?" })
  return vitals.because(health, { group = "apps", kind = "Deployment", namespace = "tekton-pipelines", name = "tekton-pipelines-controller" })
end
return vitals.progressing(outcome)
