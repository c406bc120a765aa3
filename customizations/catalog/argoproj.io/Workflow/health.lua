-- Source: Argo Workflows' controller (workflow/controller).
local vitals = require("vitals")

local status = obj.status or {}
local nodes = status.nodes or {}
local summary = vitals.join(status.phase, status.message)

local function inStep(node)
  return vitals.join(node.displayName and "Step " .. node.displayName, node.message)
end

-- The workflow's own message may be empty, or name only the ID of a node.
local function lastFailure(candidates)
  local last
  for _, node in pairs(candidates) do
    local failed = node.type == "Pod" and (node.phase == "Failed" or node.phase == "Error")
    if failed and (not last or (node.finishedAt or "") > (last.finishedAt or "")) then
      last = node
    end
  end
  return last
end

if status.phase == "Succeeded" then
  return { status = "Healthy", message = summary, since = status.finishedAt }
elseif status.phase == "Failed" or status.phase == "Error" then
  local step = lastFailure(nodes)
  if step then
    summary = vitals.join(step.message == status.message and status.phase or summary, inStep(step))
  end
  return { status = "Degraded", message = summary, since = status.finishedAt }
elseif vitals.get(obj, "spec", "suspend") == true then
  return vitals.suspended("The workflow is suspended")
elseif not status.phase then
  return vitals.waiting()
elseif status.phase == "Pending" and (summary:match("Waiting for .* lock") or summary:match("postponed")) then
  return vitals.expected(summary)
end

local spec = status.storedWorkflowTemplateSpec or obj.spec or {}

local function templateOf(node)
  local ref = node.templateRef
  local key = ref and { ref.clusterScope and "cluster" or "namespaced", ref.name or "", ref.template or "" }
    or { node.templateScope or "", node.templateName or "" }
  local stored = vitals.get(status, "storedTemplates", table.concat(key, "/"))
  for _, template in ipairs(not stored and spec.templates or {}) do
    if template.name == node.templateName then
      return template
    end
  end
  return stored
end

-- Retries with a limit end by themselves. Those with none keep the workflow Running for ever.
local function endlessRetry(node)
  local attempts = {}
  for i, id in ipairs(node.children or {}) do
    attempts[i] = nodes[id]
  end
  local strategy = vitals.get(templateOf(node), "retryStrategy") or spec.retryStrategy
    or vitals.get(spec, "templateDefaults", "retryStrategy")
  local last = lastFailure(attempts)
  if #attempts > 5 and last and strategy and not (strategy.limit or vitals.get(strategy, "backoff", "maxDuration")) then
    return vitals.failing({ reason = "RetriedWithoutLimit", message = inStep(last) }, node.startedAt, 600)
  end
end

-- A workflow is Running also when it waits for a person, a timer or a lock, or for a pod that cannot start.
local obstacle, wait, running
for _, node in pairs(nodes) do
  local found
  if node.phase == "Pending" and node.message then
    local reason = node.message:match("exceeded quota") and "ExceededQuota" or node.message:match("^%a+") or ""
    local cause = { reason = reason, message = inStep(node) }
    if reason:match("ImagePull") or reason == "InvalidImageName" or reason == "CreateContainerConfigError" then
      return vitals.degraded(cause)
    elseif reason == "Unschedulable" or reason == "ExceededQuota" then
      found = vitals.failing(cause, node.startedAt, 300)
    elseif vitals.get(node, "synchronizationStatus", "waiting") then
      wait = wait or vitals.expected(inStep(node))
    end
  elseif node.phase == "Running" and node.type == "Pod" then
    running = true
  elseif node.phase == "Running" and node.type == "Retry" then
    found = endlessRetry(node)
  elseif node.phase == "Running" and node.type == "Suspend" then
    local duration = vitals.get(templateOf(node), "suspend", "duration")
    wait = duration and (wait or vitals.expected(vitals.join(inStep(node), "Paused for " .. duration)))
      or vitals.suspended(vitals.join("Suspended at a step", node.displayName))
  end
  if found and vitals.get(obstacle, "status") ~= "Degraded" then
    obstacle = found
  end
end
if obstacle or not running then
  return obstacle or wait or vitals.progressing(summary)
end

-- A controller that runs notices within seconds that a pod has ended.
local ended = ""
for _, pod in ipairs(vitals.owned("Pod")) do
  if not pod.history then
    return vitals.progressing(summary)
  elseif (pod.since or "") > ended then
    ended = pod.since
  end
end
if vitals.passed(ended, 600) then
  local health = vitals.degraded({ reason = "ReconcileOverdue", message = "Still Running, though its last pod ended at " .. ended .. ". Is its controller running?" })
  return vitals.because(health, { group = "apps", kind = "Deployment", namespace = "argo", name = "workflow-controller" })
end
return vitals.progressing(summary)
